// Title: Rejected for an operation that nobody needs
// Point: Nothing uses %dead, and the pass would erase it. But it does that last, so %dead keeps
//   %old alive and the function is rejected.
// Try: Delete the line that defines %dead.
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @dead_use(%S: memref<?x?xf32>, %a: !row, %i: index) {
  %old = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %new = arm_sme.outerproduct %a, %a acc(%old) : !row, !row
  %dead = arm_sme.outerproduct %a, %a acc(%old) : !row, !row
  arm_sme.tile_store %new, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
