core_test_support = declare_dependency(
  link_with: static_library(
    'core-test-support',
    'random-function.c',
    'support.c',
    dependencies: glib,
    include_directories: root_include,
    build_by_default: false,
  ),
  dependencies: core,
)

foreach name : ['cases', 'ir', 'properties', 'source', 'trace'] + core_tests
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: core_test_support),
    env: test_environment,
    args: '--keep-going',
    protocol: 'tap',
    suite: 'core',
    timeout: 600,
  )
endforeach

if get_option('fuzzing')
  executable('fuzz', 'fuzz.c', dependencies: core, link_args: '-fsanitize=fuzzer')
else
  static_library('fuzz', 'fuzz.c', dependencies: core) # So that it is always compiled and linted.
endif
