window_dependencies = [
  draw,
  common,
  declare_dependency(
    compile_args: [
      '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
      '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
      '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
      '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
    ],
  ),
  cc.find_library('m'),
  dependency('gio-unix-2.0'),
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]
window_sources = files(
  'application.c',
  'dialogs/export-dialog.c',
  'dialogs/second-opinion.c',
  'menus.c',
  'model/exporter.c',
  'model/loader.c',
  'model/places.c',
  'model/player.c',
  'model/rival.c',
  'model/search.c',
  'pages/compare-side.c',
  'pages/compare.c',
  'pages/workspace.c',
  'panels/algorithm.c',
  'panels/finder.c',
  'panels/function-picker.c',
  'panels/notices.c',
  'panels/outline.c',
  'panels/pane.c',
  'panels/transport.c',
  'settings.c',
  'widgets/canvas-input.c',
  'widgets/canvas.c',
  'widgets/drawing.c',
  'widgets/follower.c',
  'widgets/narration.c',
  'widgets/rows.c',
  'widgets/scrollable.c',
  'widgets/scrubber.c',
  'window-actions.c',
  'window-editor.c',
  'window-export.c',
  'window-files.c',
  'window-header.c',
  'window-keys.c',
  'window-loading.c',
  'window-pages.c',
  'window-rules.c',
  'window.c',
)
window_sources += gnome.compile_resources(
  'window-resources',
  'window.gresource.xml',
  c_name: 'ts_window',
)
# Each test program's name, with its sources.
window_tests = {}

subdir('editor')
subdir('gallery')

schema = meson.project_source_root() / 'data' / app_id + '.gschema.xml'
schema_dir = get_option('prefix') / get_option('datadir') / 'glib-2.0' / 'schemas'
install_data(schema, install_dir: schema_dir)
gnome.post_install(glib_compile_schemas: true)

# So that the program runs from the build folder.
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--targetdir=@OUTDIR@', fs.parent(schema)],
)

# Linked whole, because nothing refers to the constructors that register resources.
window = declare_dependency(
  link_whole: static_library(
    'window',
    window_sources,
    c_args: '-DTS_SCHEMA_DIR="@0@"'.format(schema_dir),
    dependencies: window_dependencies,
  ),
  sources: compiled_schema,
  dependencies: window_dependencies,
)

window_driver = declare_dependency(
  link_with: static_library(
    'window-driver',
    'tests/driver.c',
    c_args: '-DTS_BUILT_SCHEMA_DIR="@0@"'.format(meson.current_build_dir()),
    dependencies: window_dependencies,
  ),
  dependencies: window,
)
window_tests += {
  'document': files('tests/fixture.c', 'tests/test-document.c'),
  'walk': files('tests/test-walk.c'),
  'window': files('tests/fixture.c', 'tests/test-window.c'),
}

foreach name, sources : window_tests
  test(
    name,
    executable('test-' + name, sources, dependencies: [window_driver, app_test_support]),
    env: test_environment + {
      'GSK_RENDERER': 'cairo',
      'GTK_A11Y': 'test',
    },
    suite: 'window',
    timeout: 900,
  )
endforeach
