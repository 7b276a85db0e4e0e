core_sources += files(
  'abridge.c',
  'body.c',
  'build.c',
  'features.c',
  'instruction.c',
  'mir.c',
  'opcodes.c',
  'operands.c',
  'print.c',
  'summary.c',
  'virtuals.c',
  'yaml.c',
)
core_tests += ['mir']
