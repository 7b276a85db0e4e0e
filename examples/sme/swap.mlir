// Title: Two tiles trade places
// Point: Each time round the loop, %front and %back change roles. No fixed choice of tiles can
//   do that without moves, so LLVM rejects the function.
// Try: Switch to the improved rules. How many moves does a swap take?
!tile = vector<[4]x[4]xf32>

func.func @swap(%S: memref<?x?xf32>, %i: index, %n: index, %one: index) {
  %x = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %y = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %p, %q = scf.for %k = %i to %n step %one
      iter_args(%front = %x, %back = %y) -> (!tile, !tile) {
    arm_sme.tile_store %front, %S[%i, %i] : memref<?x?xf32>, !tile
    scf.yield %back, %front : !tile, !tile
  }
  return
}
