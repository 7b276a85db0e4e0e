// Title: A zero that is kept in memory
// Point: A range is spilled for its whole life, and only updates get clones. So both stores
//   read %zero from memory, although a tile is free at each of them.
// Try: Compare with the improved rules. What do they add?
!half = vector<[8]x[8]xf16>

func.func @constant_in_memory(%H: memref<?x?xf16>, %i: index) {
  %zero = arm_sme.zero : !half
  arm_sme.tile_store %zero, %H[%i, %i] : memref<?x?xf16>, !half
  %left = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %right = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %left, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %right, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %zero, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
