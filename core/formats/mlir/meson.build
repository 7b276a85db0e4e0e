core_sources += files(
  'abridge.c',
  'attributes.c',
  'body.c',
  'build.c',
  'lexer.c',
  'line.c',
  'names.c',
  'op.c',
  'print.c',
  'read.c',
  'regions.c',
  'results.c',
  'types.c',
  'verify.c',
)
core_tests += ['mlir']
