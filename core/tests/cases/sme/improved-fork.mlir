// Title: An update gets a copy, and a dead one does not
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_fork(%S: !ms, %i: index, %v: vector<[4]xf32>) {
  %t = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %same = arm_sme.copy_tile %t : !s
  %u = arm_sme.outerproduct %v, %v acc(%same) : vector<[4]xf32>, vector<[4]xf32>
  %dead = arm_sme.outerproduct %v, %v acc(%u) : vector<[4]xf32>, vector<[4]xf32>
  arm_sme.tile_store %u, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %t, %S[%i, %i] : !ms, !s
  return
}
