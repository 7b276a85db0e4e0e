// Braces with nothing or one word in them are a region if the operation names its arguments.
omp.private {type = private} @p : i32
func.func @f(%i: index, %p: !llvm.ptr) -> vector<[4]x[4]xf32> {
  affine.for %k = 0 to 4 {
  }
  affine.parallel (%k, %l) = (0, 0) to (4, 4) {}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i)
             threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) {
    gpu.terminator
  }
  affine.for %j loc("a.mlir":1:2) = 0 to 4 {
  }
  omp.wsloop private(@p %p -> %q : !llvm.ptr) {
    omp.loop_nest (%n) : index = (%i) to (%i) step (%i) {
      omp.yield
    }
  }
  %t = arm_sme.zero {my.mark} : vector<[4]x[4]xf32>
  return %t : vector<[4]x[4]xf32>
}
