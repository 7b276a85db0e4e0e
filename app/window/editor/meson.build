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
window_sources += gnome.compile_resources(
  'editor-resources',
  'editor.gresource.xml',
  c_name: 'ts_editor',
)
window_sources += data_resources
