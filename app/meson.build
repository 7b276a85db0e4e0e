# Each folder adds the names of its test programs that need no display.
app_tests = []

subdir('common')
subdir('draw')
subdir('cli')

cli = executable('tilescope-cli', cli_sources, dependencies: cli_dependencies, install: true)

subdir('tests')
subdir('window')

gui = executable('tilescope', 'window/main.c', dependencies: window, install: true)

# All that gets installed, and none of the tests.
alias_target('programs', [cli, gui, desktop_file, metainfo] + translations)

subdir('bench')
