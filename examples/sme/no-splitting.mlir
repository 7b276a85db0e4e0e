// Title: What if branches were not split?
// Point: Without a block on each edge, there is no place for the clone of %zero that only the
//   true edge needs.
// Try: Turn splitting back on, and compare the two runs.
// Set: split-branches=off
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @no_splitting(%S: memref<?x?xf32>, %a: !row, %i: index, %go: i1) {
  %zero = arm_sme.zero : !tile
  %loaded = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.cond_br %go, ^join(%zero : !tile), ^join(%loaded : !tile)
^join(%start: !tile):
  %sum = arm_sme.outerproduct %a, %a acc(%start) : !row, !row
  arm_sme.tile_store %sum, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
