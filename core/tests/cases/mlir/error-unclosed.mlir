!t = vector<[4]x[4]xf32>
func.func @f(%m: memref<?x?xf32>, %i: index, %c: i1) {
  %t = arm_sme.tile_load %m[%i, %i : memref<?x?xf32>, !t
  return
}
