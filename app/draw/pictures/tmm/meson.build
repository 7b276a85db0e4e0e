draw_sources += files('block.c', 'status.c', 'tmm.c')
