core_sources += files(
  'abridge.c',
  'aggregates.c',
  'build.c',
  'instructions.c',
  'intrinsics.c',
  'lexer.c',
  'names.c',
  'printer.c',
  'queries.c',
  'reader.c',
  'types.c',
)
core_tests += ['llvm']
