core_test_support = declare_dependency(
  link_with: static_library('core-test-support', 'support.c', dependencies: glib,
                            include_directories: root_include),
  dependencies: core,
)

foreach name : ['cases'] + core_tests
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: core_test_support),
    env: test_environment,
    protocol: 'tap',
    suite: 'core',
    timeout: 300,
  )
endforeach
