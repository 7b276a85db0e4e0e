// Title: The range that ends last is spilled
// Point: There are only two f16 tiles, and three values are live at once. Spilling the one that
//   ends last frees a tile for the longest time.
// Try: Store %late first. Which range is spilled now?
!half = vector<[8]x[8]xf16>

func.func @spill_longest(%H: memref<?x?xf16>, %i: index) {
  %late = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %soon = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %new = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %soon, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %new, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %late, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
