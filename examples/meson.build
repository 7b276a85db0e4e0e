fs = import('fs')

lessons = []
templates = []
foreach pass : ['sme', 'amx', 'amx-fast', 'amdgpu']
  subdir(pass)
  foreach suffix : ['mlir', 'll', 'mir']
    if fs.is_file(pass / 'template.' + suffix)
      templates += pass / 'template.' + suffix
    endif
  endforeach
endforeach

listing = {
  'INDEX': '\n'.join(lessons),
  'FILES': '</file>\n    <file>'.join(['index'] + lessons + templates),
}
example_resources = gnome.compile_resources(
  'example-resources',
  configure_file(input: 'examples.gresource.xml.in', output: '@BASENAME@', configuration: listing),
  dependencies: configure_file(input: 'index.in', output: '@BASENAME@', configuration: listing),
  c_name: 'ts_examples',
)
