json_glib = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
cli_dependencies = [common, json_glib, dependency('gio-unix-2.0', include_type: 'system')]
cli_common = declare_dependency(
  link_whole: static_library(
    'cli',
    'examples.c',
    'generate.c',
    'heap.c',
    'input.c',
    'json.c',
    'main.c',
    'output.c',
    'run.c',
    'steps.c',
    dependencies: cli_dependencies,
  ),
  dependencies: cli_dependencies,
)
cli_drawing_sources = files('compare.c', 'export.c', 'picture.c')
