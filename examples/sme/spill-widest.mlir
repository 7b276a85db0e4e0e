// Title: A wide tile makes room for a narrow one
// Point: Among the candidates, a wider range is preferred to a narrower one: spilling it frees
//   more of ZA.
// Try: Store %left last of all. Is %wide still the victim?
!tile = vector<[4]x[4]xf32>
!half = vector<[8]x[8]xf16>

func.func @spill_widest(%S: memref<?x?xf32>, %H: memref<?x?xf16>, %i: index) {
  %wide = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %left = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %right = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %new = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %new, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %left, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %right, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %wide, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
