// Title: A foreign loop reads and updates tiles from outside
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_region(%S: !ms, %i: index, %v: vector<[4]xf32>, %given: !s, %other: !s) {
  %kept = arm_sme.tile_load %S[%i, %i] : !ms, !s
  affine.for %j = 0 to 4 {
    %u = arm_sme.outerproduct %v, %v acc(%kept) : vector<[4]xf32>, vector<[4]xf32>
    arm_sme.tile_store %u, %S[%i, %i] : !ms, !s
    %inner = arm_sme.tile_load %S[%i, %i] : !ms, !s
    arm_sme.tile_store %inner, %S[%i, %i] : !ms, !s
  }
  arm_sme.tile_store %given, %S[%i, %i] : !ms, !s
  "test.use"(%other) : (!s) -> ()
  return
}
