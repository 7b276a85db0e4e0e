// Title: Copies run on both edges
// Rules: llvm22
// Set: split-branches=off
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @no_splitting(%S: !ms, %i: index, %v: vector<[4]xf32>, %go: i1) {
  %first = arm_sme.tile_load %S[%i, %i] : !ms, !s
  cf.br ^loop(%first : !s)
^loop(%acc: !s):
  %next = arm_sme.outerproduct %v, %v acc(%acc) : vector<[4]xf32>, vector<[4]xf32>
  cf.cond_br %go, ^loop(%next : !s), ^exit
^exit:
  arm_sme.tile_store %next, %S[%i, %i] : !ms, !s
  return
}
