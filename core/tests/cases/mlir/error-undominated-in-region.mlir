!t = vector<[4]x[4]xf32>
func.func @f(%m: memref<?x?xf32>, %i: index, %c: i1) {
  scf.execute_region {
    cf.cond_br %c, ^a, ^b
  ^a:
    %t = arm_sme.zero : !t
    cf.br ^b
  ^b:
    arm_sme.tile_store %t, %m[%i, %i] : memref<?x?xf32>, !t
    scf.yield
  }
  return
}
