// Title: A tile is reused once its range has ended
// Point: A value needs its tile only from its definition to its last use. Here five values fit
//   into two tiles.
// Try: Move the store of %first to the end. How many tiles does the function need then?
!tile = vector<[4]x[4]xf32>

func.func @reuse(%S: memref<?x?xf32>, %i: index) {
  %first = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %second = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %first, %S[%i, %i] : memref<?x?xf32>, !tile
  %third = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %second, %S[%i, %i] : memref<?x?xf32>, !tile
  %fourth = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %third, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %fourth, %S[%i, %i] : memref<?x?xf32>, !tile
  %fifth = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %fifth, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
