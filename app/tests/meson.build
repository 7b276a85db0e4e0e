foreach name : app_tests
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      dependencies: [draw, json_glib, core_test_support],
    ),
    depends: cli,
    env: test_environment,
    protocol: 'tap',
    suite: 'app',
    timeout: 300,
  )
endforeach
