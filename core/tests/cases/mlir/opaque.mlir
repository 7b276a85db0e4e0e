// Operations of other dialects that give tiles, or have regions.
!t = vector<[4]x[4]xf32>
!v = vector<[4]xf32>
func.func private @make() -> !t
func.func @results(%m: memref<?x?xf32>, %box: memref<2x!t>, %i: index, %x: f32, %v: !v) {
  %0 = arith.constant dense<1.0> : !t
  %1 = call @make() : () -> !t
  %2 = vector.transfer_read %m[%i, %i], %x {in_bounds = [true, true]} : memref<?x?xf32>, !t
  %3 = vector.broadcast %x : f32 to !t
  %4 = ub.poison : !t
  %5 = vector.outerproduct %v, %v : !v, !v
  %6 = memref.load %box[%i] : memref<2x!t>
  %mask = arith.cmpf olt, %0, %1 : !t
  %7 = arith.select %mask, %2, %3 : vector<[4]x[4]xi1>, !t
  %8 = vector.mask %mask { vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, !t } : vector<[4]x[4]xi1> -> !t
  "test.use"(%4, %5, %6, %7) : (!t, !t, !t, !t) -> ()
  %last = arm_sme.outerproduct %v, %v acc(%8) : !v, !v
  arm_sme.tile_store %last, %m[%i, %i] : memref<?x?xf32>, !t
  return
}

#id = affine_map<(d0, d1) -> (d0, d1)>
func.func @regions(%m: memref<?x?xf32>, %i: index, %x: f32) {
  %t = arm_sme.tile_load %m[%i, %i] : memref<?x?xf32>, !t
  linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%m : memref<?x?xf32>) {
  ^bb0(%out: f32):
    %0 = arith.addf %out, %x : f32
    linalg.yield %0 : f32
  }
  linalg.map ins(%m : memref<?x?xf32>) outs(%m : memref<?x?xf32>) (%in: f32, %out: f32) {
    linalg.yield %in : f32
  }
  %sum = affine.for %k = 0 to %i iter_args(%s = %x) -> f32 {
    arm_sme.tile_store %t, %m[%k, %i] : memref<?x?xf32>, !t
    %0 = arith.addf %s, %x : f32
    affine.yield %0 : f32
  }
  affine.parallel (%a, %b) = (0, 0) to (4, 4) {
    affine.store %sum, %m[%a, %b] : memref<?x?xf32>
  }
  return
}
