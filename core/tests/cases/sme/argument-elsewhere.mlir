// Title: Without merging, an argument and its operand part
// Rules: llvm22
// Set: coalesce=off
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @argument_elsewhere(%S: !ms, %i: index) {
  %x = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %y = arm_sme.tile_load %S[%i, %i] : !ms, !s
  cf.br ^next(%y, %x : !s, !s)
^next(%a: !s, %b: !s):
  arm_sme.tile_store %a, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %b, %S[%i, %i] : !ms, !s
  return
}
