!t = vector<[4]x[4]xf32>
func.func @f(%m: memref<?x?xf32>, %i: index, %c: i1) {
  %t = arm_sme.zero : vector<[8]x[8]xf16>
  arm_sme.tile_store %t, %m[%i, %i] : memref<?x?xf32>, !t
  return
}
