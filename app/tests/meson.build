app_test_support = declare_dependency(
  link_with: static_library('app-test-support', 'support.c', dependencies: draw),
  dependencies: [draw, json_glib, core_test_support],
)

foreach name : ['cli', 'export', 'reference', 'scene'] + app_tests
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: app_test_support),
    depends: [cli, translations],
    env: test_environment,
    args: '--keep-going',
    protocol: 'tap',
    suite: 'app',
    timeout: 600,
  )
endforeach
