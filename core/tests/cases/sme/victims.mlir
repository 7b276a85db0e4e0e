// Title: Each kind of victim
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>

func.func @victims(%S: !ms, %H: !mh, %i: index) {
  %constant = arm_sme.zero : !h
  %long = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %a = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %b = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %longest = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %a, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %b, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %long, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %constant, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %longest, %H[%i, %i] : !mh, !h
  %left = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %right = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %wide = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %wide, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %left, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %right, %S[%i, %i] : !ms, !s
  return
}
