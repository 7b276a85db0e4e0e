core_sources += files('check.c', 'memory.c', 'pass.c', 'phis.c', 'walk.c', 'words.c')
core_tests += ['amx-fast']
