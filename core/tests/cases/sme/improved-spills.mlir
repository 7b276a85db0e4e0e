// Title: Spills go by use count and loop depth
// Rules: improved
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>

func.func @improved_spills(%H: !mh, %i: index) {
  %idle = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %used = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %busy = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %once = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %once, %H[%i, %i] : !mh, !h
  scf.for %j = %i to %i step %i {
    arm_sme.tile_store %busy, %H[%i, %i] : !mh, !h
  }
  arm_sme.tile_store %used, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %used, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %idle, %H[%i, %i] : !mh, !h
  return
}
