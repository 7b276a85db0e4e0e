glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')

core_sources = files(
  'base/arena.c',
  'base/both.c',
  'base/source.c',
  'base/text.c',
  'base/text-set.c',
  'formats/lesson.c',
  'formats/module.c',
  'ir/builder.c',
  'ir/clone.c',
  'ir/dominators.c',
  'ir/edit.c',
  'ir/function.c',
  'ir/graph.c',
  'ir/history.c',
  'ir/liveness.c',
  'ir/loops.c',
  'ir/names.c',
  'ir/op.c',
  'ir/order.c',
  'ir/snapshot.c',
  'passes/options.c',
  'passes/table.c',
  'passes/transform.c',
  'trace/facts.c',
  'trace/lifetimes.c',
  'trace/op-words.c',
  'trace/question.c',
  'trace/ref.c',
  'trace/run.c',
  'trace/sort.c',
  'trace/step.c',
  'trace/timeline.c',
  'trace/transcript.c',
  'trace/words.c',
)

# Each folder adds its files to core_sources, and the names of its test programs to core_tests.
core_tests = []
subdir('formats/llvm')
subdir('formats/mir')
subdir('formats/mlir')
subdir('passes/scan')
subdir('passes/sme')
subdir('passes/amx')
subdir('passes/amx/fast')
subdir('passes/amx/registers')
subdir('passes/amdgpu')

core = declare_dependency(
  link_with: static_library(
    'tilescope-core',
    core_sources,
    dependencies: glib,
    # Otherwise position-independent code may not inline even the functions of its own file.
    gnu_symbol_visibility: 'hidden',
    include_directories: root_include,
  ),
  dependencies: glib,
  include_directories: root_include,
)

subdir('tests')
