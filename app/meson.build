# Each folder adds the names of its test programs that need no display.
app_tests = []

subdir('common')
subdir('draw')
subdir('cli')

cli = executable('tilescope-cli', cli_sources, dependencies: cli_dependencies, install: true)

if is_variable('data_resources') and fs.exists('window/editor/meson.build') and fs.exists('window/gallery/meson.build')
  subdir('window')
  executable('tilescope', 'window/main.c', dependencies: window, install: true)
endif

subdir('tests')
subdir('bench')
