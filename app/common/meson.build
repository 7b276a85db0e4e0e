common_dependencies = [core, dependency('gio-2.0', include_type: 'system')]

common = declare_dependency(
  link_with: static_library(
    'common',
    'examples.c',
    'files.c',
    'language.c',
    'reference.c',
    'request.c',
    'tools.c',
    example_resources,
    c_args: [
      '-DTS_PROGRAM_DIR="@0@"'.format(get_option('prefix') / get_option('bindir')),
      '-DTS_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
    ],
    dependencies: common_dependencies,
  ),
  dependencies: common_dependencies,
)
