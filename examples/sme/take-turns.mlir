// Title: Three tiles take turns in two places
// Point: Each loop uses only two of the three f16 tiles. The improved rules move a tile between
//   the loops, so that neither loop touches memory.
// Try: Compare with LLVM’s rules. Which loop pays for the spill there?
// Rules: improved
!half = vector<[8]x[8]xf16>

func.func @take_turns(%H: memref<?x?xf16>, %i: index, %n: index, %one: index) {
  %early = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %shared = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %late = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  scf.for %j = %i to %n step %one {
    arm_sme.tile_store %early, %H[%i, %i] : memref<?x?xf16>, !half
    arm_sme.tile_store %shared, %H[%i, %i] : memref<?x?xf16>, !half
  }
  scf.for %k = %i to %n step %one {
    arm_sme.tile_store %shared, %H[%i, %i] : memref<?x?xf16>, !half
    arm_sme.tile_store %late, %H[%i, %i] : memref<?x?xf16>, !half
  }
  return
}
