core_sources += files('generate.c')
core_sources += files('check-homes.c', 'check-paths.c', 'check-values.c', 'check-words.c', 'check.c')
core_sources += files('lower-words.c', 'lower.c')
core_sources += files(
  'allocate-steps.c',
  'allocate.c',
  'copy.c',
  'cost.c',
  'edit.c',
  'pass.c',
  'ranges.c',
  'rewrite.c',
  'search.c',
  'split.c',
  'za.c',
)
core_sources += files(
  'improved/improved.c',
  'improved/isolate.c',
  'improved/loops.c',
  'improved/merge.c',
  'improved/moves.c',
  'improved/place-steps.c',
  'improved/place.c',
  'improved/prepare.c',
  'improved/timetable.c',
)
core_tests += ['sme-improved']
