window_sources += files('figure.c', 'gallery.c', 'pass-page.c', 'thumbnail.c')
