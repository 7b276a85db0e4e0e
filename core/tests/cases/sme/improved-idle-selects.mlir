// Title: Selects that choose nothing, in a function that LLVM rejects
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_idle_selects(%S: !ms, %i: index, %go: i1, %v: vector<[4]xf32>) {
  %a = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %b = arm_sme.outerproduct %v, %v acc(%a) : vector<[4]xf32>, vector<[4]xf32>
  %z = arm_sme.zero : !s
  affine.for %j = 0 to 4 {
    %first = arith.select %go, %a, %z : !s
    %unread = arith.select %go, %first, %b : !s
    %same = arith.select %go, %b, %b : !s
    arm_sme.tile_store %same, %S[%i, %i] : !ms, !s
  }
  arm_sme.tile_store %a, %S[%i, %i] : !ms, !s
  return
}
