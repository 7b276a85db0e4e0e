// Title: A spill with half of ZA free
// Point: Taking the lowest free number puts %left and %right into different halves of ZA. An
//   f16 tile needs a whole half, so it spills.
// Try: Which two f32 tiles would have left room? See what the improved rules choose.
!tile = vector<[4]x[4]xf32>
!half = vector<[8]x[8]xf16>

func.func @fragmentation(%S: memref<?x?xf32>, %H: memref<?x?xf16>, %i: index) {
  %left = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %right = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %wide = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %wide, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %left, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %right, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
