// Title: An unknown branch that passes two tiles to one block
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_unknown_choice(%S: !ms, %i: index, %go: i1) {
  %a = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %b = arm_sme.tile_load %S[%i, %i] : !ms, !s
  "my.branch"(%go, %a, %b)[^join, ^join] : (i1, !s, !s) -> ()
^join(%c: !s):
  arm_sme.tile_store %c, %S[%i, %i] : !ms, !s
  return
}
