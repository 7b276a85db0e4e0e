// What else the files of LLVM's test suite hold is passed over.
llvm.mlir.global internal constant @text("{ \" %s\0A")
memref.global "private" @table : memref<2xf32> = dense<[1.0e-3, -2.5]>
func.func @main(%m: memref<?x?xf32>, %i: index, %x: f32, %c: i1) attributes {arm_streaming} {
  %t = arm_sme.zero : vector<[4]x[4]xf32>
  vector.print str "}"
  vector.print punctuation <comma>
  cf.assert %c, "a.b"
  %root = llvm.call_intrinsic "llvm.sqrt"(%x) : (f32) -> f32
  arm_sme.tile_store %t, %m[%i, %i] : memref<?x?xf32>, vector<[4]x[4]xf32>
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:2 = transform.structured.tile_using_for %f tile_sizes [[4], [4]]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct"
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}
