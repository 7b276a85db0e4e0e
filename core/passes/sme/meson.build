core_sources += files('lower-words.c', 'lower.c')
core_sources += files('za.c')
core_sources += files()
