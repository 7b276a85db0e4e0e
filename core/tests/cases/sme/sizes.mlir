// Title: Tiles of three sizes, a hole and a loop
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>
!d = vector<[2]x[2]xf64>
!md = memref<?x?xf64>

func.func @sizes(%S: !ms, %H: !mh, %D: !md, %i: index, %v: vector<[4]xf32>, %go: i1) {
  %w = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %z = arm_sme.zero : !s
  cf.br ^loop(%z : !s)
^loop(%acc: !s):
  cf.cond_br %go, ^body, ^exit
^body:
  %next = arm_sme.outerproduct %v, %v acc(%acc) : vector<[4]xf32>, vector<[4]xf32>
  %d = arm_sme.zero : !d
  arm_sme.tile_store %d, %D[%i, %i] : !md, !d
  cf.br ^loop(%next : !s)
^exit:
  arm_sme.tile_store %acc, %S[%i, %i] : !ms, !s
  %late = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %w, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %late, %H[%i, %i] : !mh, !h
  return
}
