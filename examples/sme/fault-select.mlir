// Title: LLVM ignores a select of tiles
// Point: No instruction chooses between two tiles, and LLVM does not notice. The store reads
//   the same tile whatever %go says.
// Try: Go on to the improved rules. What becomes of the select?
!tile = vector<[4]x[4]xf32>

func.func @fault_select(%S: memref<?x?xf32>, %i: index, %go: i1) {
  %left = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %right = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %chosen = arith.select %go, %left, %right : !tile
  arm_sme.tile_store %chosen, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
