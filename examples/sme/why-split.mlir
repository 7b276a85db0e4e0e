// Title: Why conditional branches are split
// Point: Each edge needs its own copy of %next. With a block on each edge, the two copies are
//   never live together, so both can stay in the tile of %next.
// Try: Store %next in ^exit, and remove the argument %sum. Is the branch still split?
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @why_split(%S: memref<?x?xf32>, %a: !row, %i: index, %go: i1) {
  %start = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.br ^loop(%start : !tile)
^loop(%acc: !tile):
  %next = arm_sme.outerproduct %a, %a acc(%acc) : !row, !row
  cf.cond_br %go, ^loop(%next : !tile), ^exit(%next : !tile)
^exit(%sum: !tile):
  arm_sme.tile_store %sum, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
