// Title: The busiest tile is spilled
// Point: LLVM chooses its victim by where ranges end, never by how often they are used. Here
//   the tile that the loop uses goes to memory, and two idle ones stay in ZA.
// Try: Compare with the improved rules. Which range do they spill?
!half = vector<[8]x[8]xf16>

func.func @spill_in_loop(%H: memref<?x?xf16>, %i: index, %go: i1) {
  %idle = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %also_idle = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %busy = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  cf.br ^loop
^loop:
  arm_sme.tile_store %busy, %H[%i, %i] : memref<?x?xf16>, !half
  cf.cond_br %go, ^loop, ^exit
^exit:
  arm_sme.tile_store %idle, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %also_idle, %H[%i, %i] : memref<?x?xf16>, !half
  arm_sme.tile_store %busy, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
