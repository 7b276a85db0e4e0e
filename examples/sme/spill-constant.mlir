// Title: A constant is spilled first
// Point: A zero can be made again wherever an update starts from it. So it is the cheapest
//   victim, even though it does not end last.
// Try: Turn %zero into a tile_load. Which range is spilled then?
!half = vector<[8]x[8]xf16>

func.func @spill_constant(%H: memref<?x?xf16>, %i: index) {
  %zero = arm_sme.zero : !half
  %late = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %new = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %new, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %zero, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %late, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
