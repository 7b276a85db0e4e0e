// Title: An update of a tile that stays live
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @move_required(%S: !ms, %i: index, %v: vector<[4]xf32>) {
  %t = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %u = arm_sme.outerproduct %v, %v acc(%t) : vector<[4]xf32>, vector<[4]xf32>
  arm_sme.tile_store %u, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %t, %S[%i, %i] : !ms, !s
  return
}
