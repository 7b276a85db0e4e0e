// Title: A hole is not lent out
// Rules: llvm22
// Set: fill-holes=off
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>

func.func @no_hole_filling(%H: !mh, %i: index, %go: i1) {
  %kept = arm_sme.tile_load %H[%i, %i] : !mh, !h
  cf.cond_br %go, ^uses, ^other
^other:
  %a = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %b = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %a, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %b, %H[%i, %i] : !mh, !h
  return
^uses:
  arm_sme.tile_store %kept, %H[%i, %i] : !mh, !h
  return
}
