// Title: Three tiles take turns in two places
// Rules: improved
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>

func.func @improved_split(%H: !mh, %i: index) {
  %a = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %b = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %c = arm_sme.tile_load %H[%i, %i] : !mh, !h
  scf.for %j = %i to %i step %i {
    arm_sme.tile_store %a, %H[%i, %i] : !mh, !h
    arm_sme.tile_store %b, %H[%i, %i] : !mh, !h
  }
  scf.for %j = %i to %i step %i {
    arm_sme.tile_store %b, %H[%i, %i] : !mh, !h
    arm_sme.tile_store %c, %H[%i, %i] : !mh, !h
  }
  return
}
