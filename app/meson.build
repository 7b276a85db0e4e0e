# Each folder adds the names of its test programs that need no display.
app_tests = []

subdir('common')
subdir('draw')
subdir('cli')

cli = executable('tilescope-cli', cli_sources, dependencies: cli_dependencies, install: true)

subdir('window')

executable('tilescope', 'window/main.c', dependencies: window, install: true)

subdir('tests')
subdir('bench')
