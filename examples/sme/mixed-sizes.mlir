// Title: Tiles of different sizes share ZA
// Point: ZA is one array that can be cut into tiles of five sizes. A tile is free only if no
//   larger or smaller tile that overlaps it is in use.
// Try: Make %d an f32 tile. Which tile does it take now?
!tile = vector<[4]x[4]xf32>
!half = vector<[8]x[8]xf16>
!double = vector<[2]x[2]xf64>
!row = vector<[4]xf32>

func.func @mixed(%S: memref<?x?xf32>, %H: memref<?x?xf16>, %D: memref<?x?xf64>, %a: !row,
                 %i: index) {
  %w = arm_sme.tile_load %H[%i, %i] : memref<?x?xf16>, !half
  %z = arm_sme.zero : !tile
  cf.br ^loop(%z : !tile)
^loop(%acc: !tile):
  %go = "test.more"() : () -> i1
  cf.cond_br %go, ^body, ^exit
^body:
  %next = arm_sme.outerproduct %a, %a acc(%acc) : !row, !row
  %d = arm_sme.zero : !double
  arm_sme.tile_store %d, %D[%i, %i] : memref<?x?xf64>, !double
  cf.br ^loop(%next : !tile)
^exit:
  arm_sme.tile_store %acc, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %w, %H[%i, %i] : memref<?x?xf16>, !half
  return
}
