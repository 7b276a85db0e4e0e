// Title: The new range spills itself
// Point: The range that finds ZA full is a candidate too. If it outlasts all the others, it
//   goes to memory and they keep their tiles.
// Try: How early must %new be stored to get a tile?
!half = vector<[8]x[8]xf16>

func.func @spill_newcomer(%H: memref<?x?xf16>, %i: index) {
  %left = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %right = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %new = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %left, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %right, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %new, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
