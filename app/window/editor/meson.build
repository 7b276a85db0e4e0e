window_dependencies += dependency('gtksourceview-5', version: '>= 5.6')
window_sources += files(
  'buffer.c',
  'compile.c',
  'contents.c',
  'document-bar.c',
  'document-file.c',
  'document-save.c',
  'document.c',
  'draft.c',
  'editor.c',
  'encoding.c',
  'find-bar.c',
  'source-view.c',
)
window_sources += data_resources
