// Title: No tile is released
// Rules: llvm22
// Set: liveness=off
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>

func.func @no_liveness(%H: !mh, %i: index) {
  %t0 = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %t0, %H[%i, %i] : !mh, !h
  %t1 = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %t1, %H[%i, %i] : !mh, !h
  %t2 = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %t2, %H[%i, %i] : !mh, !h
  return
}
