# Each folder adds the names of its test programs that need no display.
app_tests = []

subdir('common')
subdir('draw')
subdir('cli')

# See cli/hand-over.c.
cli_draw = executable(
  'tilescope-cli-draw',
  cli_drawing_sources,
  dependencies: [cli_common, draw],
  install: true,
)
cli = executable(
  'tilescope-cli',
  'cli/hand-over.c',
  dependencies: cli_common,
  link_depends: cli_draw,
  install: true,
)

subdir('tests')
subdir('window')

gui = executable('tilescope', 'window/main.c', dependencies: window, install: true)

# All that gets installed, and none of the tests.
alias_target('programs', [cli, gui, desktop_file, metainfo] + translations)

subdir('bench')
