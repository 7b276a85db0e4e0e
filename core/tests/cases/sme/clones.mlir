// Title: A shared zero is cloned, and what is dead goes last
!s = vector<[4]x[4]xf32>
!ms = memref<?x?xf32>

func.func @clones(%S: !ms, %i: index, %v: vector<[4]xf32>) {
  %z = arm_sme.zero : !s
  %a = arm_sme.outerproduct %v, %v acc(%z) : vector<[4]xf32>, vector<[4]xf32>
  %b = arm_sme.outerproduct %v, %v acc(%z) : vector<[4]xf32>, vector<[4]xf32>
  %dead = arm_sme.tile_load %S[%i, %i] : !ms, !s
  %deader = arm_sme.outerproduct %v, %v acc(%dead) : vector<[4]xf32>, vector<[4]xf32>
  arm_sme.tile_store %a, %S[%i, %i] : !ms, !s
  arm_sme.tile_store %b, %S[%i, %i] : !ms, !s
  return
}
