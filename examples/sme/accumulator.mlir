// Title: An accumulator goes round a loop
// Point: An outer product updates its tile in place, and a branch moves nothing. So the zero,
//   the loop’s argument and each new sum must all share one tile.
// Try: Store %acc after the outer product, inside the loop. Why is the function now rejected?
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @accumulator(%S: memref<?x?xf32>, %a: !row, %i: index, %n: index, %one: index) {
  %zero = arm_sme.zero : !tile
  %sum = scf.for %k = %i to %n step %one iter_args(%acc = %zero) -> (!tile) {
    %next = arm_sme.outerproduct %a, %a acc(%acc) : !row, !row
    scf.yield %next : !tile
  }
  arm_sme.tile_store %sum, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
