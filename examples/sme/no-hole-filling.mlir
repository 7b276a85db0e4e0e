// Title: What if holes were not filled?
// Point: If a range kept its tile through its holes, %guest could not borrow it. With only two
//   f16 tiles, that costs a spill.
// Try: Turn hole filling back on. Which tile does %guest get?
// Set: fill-holes=off
!half = vector<[8]x[8]xf16>

func.func @no_hole_filling(%H: memref<?x?xf16>, %i: index, %go: i1) {
  %kept = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %first = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  cf.br ^loop(%first : !half)
^loop(%carried: !half):
  arm_sme.tile_store %carried, %H[%i, %i] : memref<?x?xf16>, !half
  %guest = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %guest, %H[%i, %i] : memref<?x?xf16>, !half
  %next = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  cf.cond_br %go, ^loop(%next : !half), ^exit
^exit:
  arm_sme.tile_store %kept, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
