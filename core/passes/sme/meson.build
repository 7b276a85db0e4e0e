core_sources += files('za.c')
core_sources += files()
