executable('bench-cli', 'bench-cli.c', 'shapes.c', dependencies: common)
if is_variable('window_driver')
  executable('bench-window', 'bench-window.c', dependencies: window_driver)
endif
