// Title: Flipping bits loses a tile
// Rules: llvm22
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>
!b = vector<[16]x[16]xi8>
!mb = memref<?x?xi8>

func.func @lost_tile(%S: !ms, %B: !mb, %i: index, %go: i1) {
  %first = arm_sme.tile_load %S[%i, %i] : !ms, !s
  cf.br ^loop(%first : !s)
^loop(%carried: !s):
  arm_sme.tile_store %carried, %S[%i, %i] : !ms, !s
  %brief = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %outlasting = arm_sme.tile_load %S[%i, %i] : !ms, !s
  arm_sme.tile_store %brief, %S[%i, %i] : !ms, !s
  %next = arm_sme.tile_load %S[%i, %i] : !ms, !s
  arm_sme.tile_store %outlasting, %S[%i, %i] : !ms, !s
  cf.cond_br %go, ^loop(%next : !s), ^exit
^exit:
  %whole = arm_sme.tile_load %B[%i, %i] : !mb, !b
  arm_sme.tile_store %whole, %B[%i, %i] : !mb, !b
  return
}
