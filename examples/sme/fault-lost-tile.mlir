// Title: LLVM loses a tile
// Point: LLVM releases a tile by flipping its bits, so releasing it twice marks it as used
//   again. %whole then spills although ZA is empty.
// Try: Which two releases flip the bits of ZA0.S?
!tile = vector<[4]x[4]xf32>
!bytes = vector<[16]x[16]xi8>

func.func @fault_lost_tile(%S: memref<?x?xf32>, %B: memref<?x?xi8>, %i: index, %go: i1) {
  %first = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.br ^loop(%first : !tile)
^loop(%carried: !tile):
  arm_sme.tile_store %carried, %S[%i, %i] : memref<?x?xf32>, !tile
  %guest = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %long = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %guest, %S[%i, %i] : memref<?x?xf32>, !tile
  %next = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %long, %S[%i, %i] : memref<?x?xf32>, !tile
  cf.cond_br %go, ^loop(%next : !tile), ^exit
^exit:
  %whole = arm_sme.tile_load %B[%i, %i] : memref<?x?xi8>, !bytes
  arm_sme.tile_store %whole, %B[%i, %i] : memref<?x?xi8>, !bytes
  return
}
