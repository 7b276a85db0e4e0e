// Title: A range steps aside, and nothing spills
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>
!h = vector<[8]x[8]xf16>
!mh = memref<?x?xf16>

func.func @improved_shift(%S: !ms, %H: !mh, %i: index) {
  %early = arm_sme.tile_load %H[%i, %i] : !mh, !h
  %a = arm_sme.tile_load %S[%i, %i] : !ms, !s
  arm_sme.tile_store %early, %H[%i, %i] : !mh, !h
  %between = arm_sme.tile_load %S[%i, %i] : !ms, !s
  arm_sme.tile_store %a, %S[%i, %i] : !ms, !s
  %b = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %c = arm_sme.tile_load %S[%i, %i] : !ms, !s
  arm_sme.tile_store %between, %S[%i, %i] : !ms, !s
  %late = arm_sme.tile_load %H[%i, %i] : !mh, !h
  arm_sme.tile_store %late, %H[%i, %i] : !mh, !h
  arm_sme.tile_store %b, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %c, %S[%i, %i] : !ms, !s
  return
}
