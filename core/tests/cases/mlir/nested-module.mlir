// LLVM does not allocate the functions of a nested module.
module {
  module {
    func.func @inner(%m: memref<?x?xf32>, %i: index) {
      %t = arm_sme.zero : vector<[4]x[4]xf32>
      arm_sme.tile_store %t, %m[%i, %i] : memref<?x?xf32>, vector<[4]x[4]xf32>
      return
    }
  }
}
