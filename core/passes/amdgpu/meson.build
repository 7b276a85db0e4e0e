core_sources += files(
  'check.c',
  'cleanup.c',
  'convert.c',
  'draft.c',
  'generate.c',
  'improved.c',
  'pass.c',
  'sequences.c',
  'sinks.c',
  'traffic.c',
  'types.c',
  'webs.c',
  'wording.c',
)
core_tests += ['amdgpu']
