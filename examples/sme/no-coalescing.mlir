// Title: What if ranges were not coalesced?
// Point: Without merging, each value chooses its tile alone. %new takes the lowest free one,
//   which is not the tile of %old that it has to update in place.
// Try: Store %other last. Why does the function now pass, even without coalescing?
// Set: coalesce=off
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @no_coalescing(%S: memref<?x?xf32>, %a: !row, %i: index) {
  %other = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %old = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %other, %S[%i, %i] : memref<?x?xf32>, !tile
  %new = arm_sme.outerproduct %a, %a acc(%old) : !row, !row
  arm_sme.tile_store %new, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
