// Title: Unreachable blocks and arguments that nobody reads
// Rules: improved
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @improved_unreachable(%S: !ms, %i: index, %v: vector<[4]xf32>, %go: i1) {
  %a = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %z = arm_sme.zero : !s
  cf.br ^join(%a, %a : !s, !s)
^orphan(%o: !s):
  %u = arm_sme.outerproduct %v, %v acc(%a) : vector<[4]xf32>, vector<[4]xf32>
  arm_sme.tile_store %z, %S[%i, %i] : !ms, !s
  cf.cond_br %go, ^orphan(%u : !s), ^join(%o, %z : !s, !s)
^join(%read: !s, %unread: !s):
  arm_sme.tile_store %read, %S[%i, %i] : !ms, !s
  return
}
