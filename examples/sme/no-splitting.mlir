// Title: What if branches were not split?
// Point: Without a block on each edge, both copies of %next stand before the branch and are
//   live together. They need two tiles and a move, so the function is rejected.
// Try: Turn splitting back on, and compare the two runs.
// Set: split-branches=off
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @no_splitting(%S: memref<?x?xf32>, %a: !row, %i: index, %go: i1) {
  %start = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.br ^loop(%start : !tile)
^loop(%acc: !tile):
  %next = arm_sme.outerproduct %a, %a acc(%acc) : !row, !row
  cf.cond_br %go, ^loop(%next : !tile), ^exit(%next : !tile)
^exit(%sum: !tile):
  arm_sme.tile_store %sum, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
