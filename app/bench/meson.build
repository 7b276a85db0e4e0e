executable('bench-cli', 'bench-cli.c', dependencies: common)
