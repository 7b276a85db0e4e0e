project(
  'tilescope',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.tilescope.Tilescope'
root_include = include_directories('.')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Tilescope"',
  '-DGETTEXT_PACKAGE="tilescope"',
  '-DTS_APP_ID="@0@"'.format(app_id),
  '-DTS_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-fno-semantic-interposition',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

# Programs under test find their files through GLib's g_test_build_filename().
test_environment = {
  'G_DEBUG': 'fatal-warnings,gc-friendly',
  'G_SLICE': 'always-malloc',
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_TEST_SRCDIR': meson.project_source_root(),
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': 'C',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

subdir('core')
if get_option('programs')
  subdir('po')
  subdir('data')
  subdir('examples')
  subdir('app')
  install_subdir('docs', install_dir: get_option('datadir') / 'doc/tilescope', strip_directory: true)
endif
