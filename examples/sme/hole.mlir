// Title: A live range with a hole
// Point: Between the store of %carried and the load of %next, their tile holds nothing of
//   value. A short range can borrow it.
// Try: Move the store of %guest below the load of %next. Can it still borrow the tile?
!tile = vector<[4]x[4]xf32>

func.func @hole(%S: memref<?x?xf32>, %i: index, %go: i1) {
  %first = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.br ^loop(%first : !tile)
^loop(%carried: !tile):
  arm_sme.tile_store %carried, %S[%i, %i] : memref<?x?xf32>, !tile
  %guest = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %guest, %S[%i, %i] : memref<?x?xf32>, !tile
  %next = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.cond_br %go, ^loop(%next : !tile), ^exit
^exit:
  return
}
