// Title: A select and a switch
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_choices(%S: !ms, %i: index, %go: i1, %k: i32) {
  %a = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %b = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %z = arm_sme.zero : !s
  %r = arith.select %go, %a, %b : !s
  cf.switch %k : i32, [default: ^join(%r : !s), 1: ^join(%z : !s), 2: ^join(%a : !s), 3: ^exit]
^join(%t: !s):
  arm_sme.tile_store %t, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %a, %S[%i, %i] : !ms, !s
  cf.br ^exit
^exit:
  return
}
