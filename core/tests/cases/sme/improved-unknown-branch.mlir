// Title: A move beside an edge that cannot be split
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_unknown_branch(%S: !ms, %i: index, %go: i1) {
  %a = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %b = arm_sme.tile_load %S[%i, %i] : !ms, !s
  "my.branch"(%go, %a, %b, %b)[^left, ^right, ^right] : (i1, !s, !s, !s) -> ()
^left(%c: !s):
  arm_sme.tile_store %c, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %a, %S[%i, %i] : !ms, !s
  return
^right(%d: !s):
  arm_sme.tile_store %d, %S[%i, %i] : !ms, !s
  return
}
