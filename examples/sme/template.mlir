// Tiles are the values of a type like vector<[4]x[4]xf32>. Add some, and see where they go.
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @kernel(%S: memref<?x?xf32>, %a: !row, %i: index) {
  %start = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %sum = arm_sme.outerproduct %a, %a acc(%start) : !row, !row
  arm_sme.tile_store %sum, %S[%i, %i] : memref<?x?xf32>, !tile
  return
}
