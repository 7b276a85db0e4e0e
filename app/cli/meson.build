cli_sources = files(
  'compare.c',
  'examples.c',
  'export.c',
  'generate.c',
  'input.c',
  'json.c',
  'main.c',
  'output.c',
  'picture.c',
  'run.c',
  'steps.c',
)
json_glib = dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')
cli_dependencies = [draw, json_glib, dependency('gio-unix-2.0', include_type: 'system')]
