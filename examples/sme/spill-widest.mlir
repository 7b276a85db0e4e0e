// Title: A wide tile makes room for a narrow one
// Point: Spilling a wider range frees more of ZA. So %wide is the victim here, although %left
//   ends later.
// Try: Store %right last of all. Is %wide still the victim?
!tile = vector<[4]x[4]xf32>
!half = vector<[8]x[8]xf16>

func.func @spill_widest(%S: memref<?x?xf32>, %H: memref<?x?xf16>, %i: index) {
  %left = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %wide = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %right = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %new = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %new, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %right, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %wide, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %left, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
