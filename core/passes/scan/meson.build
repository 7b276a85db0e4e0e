core_sources += files(
  'coalesce.c',
  'intervals.c',
  'number.c',
  'ranges.c',
  'scan-steps.c',
  'scan.c',
)
core_tests += ['scan']
