draw_sources += files('lanes.c', 'primer.c', 'sketch.c', 'tmm.c', 'za.c')
