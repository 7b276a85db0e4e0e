// Title: A select that cannot become a branch
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_select_in_region(%S: !ms, %i: index, %go: i1) {
  %a = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %b = arm_sme.tile_load %S[%i, %i] : !ms, !s
  affine.for %j = 0 to 4 {
    %r = arith.select %go, %a, %b : !s
    arm_sme.tile_store %r, %S[%i, %i] : !ms, !s
  }
  return
}
