data_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'ts_data')

install_subdir('icons', install_dir: get_option('datadir') / 'icons' / 'hicolor', strip_directory: true)

subdir('desktop')
