datadir = get_option('datadir')

desktop_file = i18n.merge_file(
  type: 'desktop',
  input: app_id + '.desktop.in',
  output: '@BASENAME@',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: '@BASENAME@',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: datadir / 'metainfo',
)
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_man('tilescope.1', 'tilescope-cli.1')
foreach program : ['tilescope', 'tilescope-cli']
  install_data(
    'completion.bash',
    rename: program,
    install_dir: datadir / 'bash-completion/completions',
  )
endforeach

# Each cache is refreshed only where its tool is installed.
gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)

desktop_file_validate = find_program('desktop-file-validate', required: false, disabler: true)
test('desktop-file', desktop_file_validate, args: desktop_file, suite: 'data')
appstreamcli = find_program('appstreamcli', required: false, disabler: true)
test('metainfo', appstreamcli, args: ['validate', '--no-net', metainfo], suite: 'data')
