draw_sources += files('state.c', 'za.c')
