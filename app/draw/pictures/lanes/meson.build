draw_sources += files('lanes.c')
