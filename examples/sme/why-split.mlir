// Title: Why conditional branches are split
// Point: The copy for one edge must not run when the other edge is taken. Splitting gives each
//   edge a block of its own to hold its copies.
// Try: In which block does the clone of %zero end up? What would it destroy above the branch?
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @why_split(%S: memref<?x?xf32>, %a: !row, %i: index, %go: i1) {
  %zero = arm_sme.zero : !tile
  %loaded = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.cond_br %go, ^join(%zero : !tile), ^join(%loaded : !tile)
^join(%start: !tile):
  %sum = arm_sme.outerproduct %a, %a acc(%start) : !row, !row
  arm_sme.tile_store %sum, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
