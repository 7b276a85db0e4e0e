// Title: LLVM gives one tile to two live values
// Point: %guest borrows the tile of a parked range. That tile is then reserved and released
//   again for the sake of %long, which marks it as free while %guest is still in it.
// Try: At which step does the mask of used tiles stop being true?
!tile = vector<[4]x[4]xf32>

func.func @fault_reserved_tile(%S: memref<?x?xf32>, %i: index, %go: i1) {
  %first = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  cf.br ^loop(%first : !tile)
^loop(%carried: !tile):
  arm_sme.tile_store %carried, %S[%i, %i] : memref<?x?xf32>, !tile
  %guest = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %long = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %intruder = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %guest, %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %intruder, %S[%i, %i] : memref<?x?xf32>, !tile
  %next = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %long, %S[%i, %i] : memref<?x?xf32>, !tile
  cf.cond_br %go, ^loop(%next : !tile), ^exit
^exit:
  return
}
