// Title: A swap with ZA full goes through memory
// Rules: improved
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>

func.func @improved_swap(%H: !mh, %i: index, %go: i1) {
  %x = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %y = arm_sme.tile_load %H[%i, %i] : !mh, !h
  cf.br ^loop(%x, %y : !h, !h)
^loop(%front: !h, %back: !h):
  arm_sme.tile_store %front, %H[%i, %i] : !mh, !h
  cf.cond_br %go, ^loop(%back, %front : !h, !h), ^exit
^exit:
  return
}
