// Title: What if tiles were never released?
// Point: MLIR’s first allocator gave each new value a tile for good. Five values, used one
//   after another, then do not fit into four tiles.
// Try: Turn “Release tiles” back on. How many tiles are needed?
// Set: liveness=off
!tile = vector<[4]x[4]xf32>

func.func @no_liveness(%S: memref<?x?xf32>, %i: index) {
  %first = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %first, %S[%i, %i] : memref<?x?xf32>, !tile
  %second = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %second, %S[%i, %i] : memref<?x?xf32>, !tile
  %third = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %third, %S[%i, %i] : memref<?x?xf32>, !tile
  %fourth = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %fourth, %S[%i, %i] : memref<?x?xf32>, !tile
  %fifth = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %fifth, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
