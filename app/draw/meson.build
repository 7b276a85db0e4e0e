draw_dependencies = [
  common,
  cc.find_library('m', required: false),
  dependency('cairo-pdf', version: '>= 1.16', include_type: 'system'),
  dependency('libgvc', version: '>= 2.42', include_type: 'system'),
  dependency('pangocairo', version: '>= 1.50', include_type: 'system'),
]

draw_sources = files(
  'export/export.c',
  'export/html.c',
  'export/pages.c',
  'export/worksheet.c',
  'pictures/table.c',
  'scene/fonts.c',
  'scene/hit.c',
  'scene/paint.c',
  'scene/scene.c',
  'scene/svg.c',
  'scene/text.c',
  'scene/theme.c',
)
draw_sources += gnome.compile_resources(
  'player-resources',
  'export/player.gresource.xml',
  source_dir: 'export',
  c_name: 'ts_player',
)

subdir('pictures/lanes')
subdir('pictures/tmm')
subdir('pictures/za')
subdir('primers')
subdir('views')

draw = declare_dependency(
  link_with: static_library('draw', draw_sources, dependencies: draw_dependencies),
  dependencies: draw_dependencies,
)
