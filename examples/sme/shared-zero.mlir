// Title: One zero starts two accumulators
// Point: Both accumulators start from %zero, but they cannot share its tile. A zero is cheap to
//   make again, so the allocator clones it.
// Try: Replace the zero by a tile_load. Why can that not be cloned?
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @shared_zero(%S: memref<?x?xf32>, %a: !row, %i: index) {
  %zero = arm_sme.zero : !tile
  %left = arm_sme.outerproduct %a, %a acc(%zero) : !row, !row
  %right = arm_sme.outerproduct %a, %a acc(%zero) : !row, !row
  arm_sme.tile_store %left, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %right, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
