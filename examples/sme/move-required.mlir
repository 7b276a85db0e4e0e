// Title: A move that cannot be made
// Point: An outer product overwrites its accumulator, but %old is needed again afterwards. That
//   takes a move to a second tile, and LLVM never inserts one.
// Try: Reorder two lines so that LLVM accepts the function.
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @move_required(%S: memref<?x?xf32>, %a: !row, %i: index) {
  %old = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %new = arm_sme.outerproduct %a, %a acc(%old) : !row, !row
  arm_sme.tile_store %old, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %new, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
