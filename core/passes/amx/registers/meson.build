core_sources += files(
  'assign.c',
  'fill.c',
  'local.c',
  'ranges.c',
  'registers.c',
  'release.c',
  'shapes.c',
)
core_tests += ['amx-registers']
