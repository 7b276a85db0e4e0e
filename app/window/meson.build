window_dependencies = [
  draw,
  common,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]
window_sources = []
# Each test program's name, with its sources.
window_tests = {}

subdir('editor')
subdir('gallery')

# Linked whole, because nothing refers to the constructors that register resources.
window = declare_dependency(
  link_whole: static_library('window', window_sources, dependencies: window_dependencies),
  dependencies: window_dependencies,
)

foreach name, sources : window_tests
  test(
    name,
    executable('test-' + name, sources, dependencies: window),
    env: test_environment + {'GSK_RENDERER': 'cairo', 'GTK_A11Y': 'none'},
    suite: 'window',
    timeout: 300,
  )
endforeach
