window_sources += files('figure.c', 'gallery.c', 'pass-page.c', 'thumbnail.c')
window_sources += gnome.compile_resources(
  'gallery-resources',
  'gallery.gresource.xml',
  c_name: 'ts_gallery',
)
