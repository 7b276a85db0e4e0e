// The constructs of scf in generic form.
#loop_unroll = #llvm.loop_unroll<disable = true>
#loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?x?xf32>, vector<[4]xf32>, index, i32, i1) -> (), sym_name = "loops"}> ({
  ^bb0(%arg6: memref<?x?xf32>, %arg7: vector<[4]xf32>, %arg8: index, %arg9: i32, %arg10: i1):
    %13 = "arm_sme.zero"() : () -> vector<[4]x[4]xf32>
    %14:2 = "scf.for"(%arg9, %arg9, %arg9, %13, %arg8) <{unsignedCmp}> ({
    ^bb0(%arg16: i32, %arg17: vector<[4]x[4]xf32>, %arg18: index):
      %19 = "arm_sme.outerproduct"(%arg7, %arg7, %arg17) <{kind = #arm_sme.kind<add>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 1>}> : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32>
      "scf.yield"(%19, %arg18) : (vector<[4]x[4]xf32>, index) -> ()
    }) {dropped, loop_annotation = #loop_annotation} : (i32, i32, i32, vector<[4]x[4]xf32>, index) -> (vector<[4]x[4]xf32>, index)
    %15 = "scf.while"(%14#0) ({
    ^bb0(%arg15: vector<[4]x[4]xf32>):
      "scf.condition"(%arg10, %arg15) : (i1, vector<[4]x[4]xf32>) -> ()
    }, {
    ^bb0(%arg14: vector<[4]x[4]xf32>):
      %18 = "arm_sme.outerproduct"(%arg7, %arg7, %arg14) <{kind = #arm_sme.kind<add>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 1>}> : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32>
      "scf.yield"(%18) : (vector<[4]x[4]xf32>) -> ()
    }) {dropped} : (vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32>
    %16 = "scf.while"(%15) ({
    ^bb0(%arg13: vector<[4]x[4]xf32>):
      %17 = "arm_sme.outerproduct"(%arg7, %arg7, %arg13) <{kind = #arm_sme.kind<add>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 1>}> : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32>
      "scf.condition"(%arg10, %17) : (i1, vector<[4]x[4]xf32>) -> ()
    }, {
    ^bb0(%arg12: vector<[4]x[4]xf32>):
      "scf.yield"(%arg12) : (vector<[4]x[4]xf32>) -> ()
    }) : (vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32>
    "scf.for"(%arg8, %arg8, %arg8) ({
    ^bb0(%arg11: index):
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    "arm_sme.tile_store"(%16, %arg6, %14#1, %arg8) <{layout = #arm_sme.layout<horizontal>, operandSegmentSizes = array<i32: 1, 1, 2, 0>}> : (vector<[4]x[4]xf32>, memref<?x?xf32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (memref<?x?xf32>, vector<[4]xf32>, index, i1) -> (), sym_name = "choices"}> ({
  ^bb0(%arg2: memref<?x?xf32>, %arg3: vector<[4]xf32>, %arg4: index, %arg5: i1):
    %1 = "arith.constant"() <{value = true}> : () -> i1
    %2 = "arith.xori"(%arg5, %1) : (i1, i1) -> i1
    %3 = "arm_sme.tile_load"(%arg2, %arg4, %arg4) <{layout = #arm_sme.layout<horizontal>, operandSegmentSizes = array<i32: 1, 2, 0, 0>}> : (memref<?x?xf32>, index, index) -> vector<[4]x[4]xf32>
    %4:2 = "scf.if"(%2) ({
      %12:2 = "test.pair"() : () -> (index, index)
      "scf.if"(%arg5) ({
        "scf.yield"() : () -> ()
      }, {
      }) : (i1) -> ()
      "scf.yield"(%3, %12#1) : (vector<[4]x[4]xf32>, index) -> ()
    }, {
      %10:2 = "test.pair"() : () -> (index, index)
      %11 = "arm_sme.outerproduct"(%arg3, %arg3, %3) <{kind = #arm_sme.kind<add>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 1>}> : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32>
      "scf.yield"(%11, %10#0) : (vector<[4]x[4]xf32>, index) -> ()
    }) : (i1) -> (vector<[4]x[4]xf32>, index)
    "scf.if"(%2) ({
      "scf.yield"() : () -> ()
    }, {
      "scf.yield"() : () -> ()
    }) : (i1) -> ()
    %5 = "scf.index_switch"(%4#1) <{cases = array<i64: 2, -5>}> ({
      "scf.yield"(%4#0) : (vector<[4]x[4]xf32>) -> ()
    }, {
      "scf.yield"(%4#0) : (vector<[4]x[4]xf32>) -> ()
    }, {
      %9 = "arm_sme.outerproduct"(%arg3, %arg3, %4#0) <{kind = #arm_sme.kind<add>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 1>}> : (vector<[4]xf32>, vector<[4]xf32>, vector<[4]x[4]xf32>) -> vector<[4]x[4]xf32>
      "scf.yield"(%9) : (vector<[4]x[4]xf32>) -> ()
    }) : (index) -> vector<[4]x[4]xf32>
    %6 = "scf.execute_region"() ({
      "cf.br"()[^bb2] : () -> ()
    ^bb1(%7: vector<[4]x[4]xf32>):  // pred: ^bb2
      "test.use"(%8) : (index) -> ()
      "scf.yield"(%7) : (vector<[4]x[4]xf32>) -> ()
    ^bb2:  // pred: ^bb0
      %8 = "arith.addi"(%arg4, %arg4) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
      "cf.cond_br"(%arg5, %5)[^bb1, ^bb3] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1, vector<[4]x[4]xf32>) -> ()
    ^bb3:  // pred: ^bb2
      "scf.yield"(%5) : (vector<[4]x[4]xf32>) -> ()
    }) : () -> vector<[4]x[4]xf32>
    "arm_sme.tile_store"(%6, %arg2, %arg4, %arg4) <{layout = #arm_sme.layout<horizontal>, operandSegmentSizes = array<i32: 1, 1, 2, 0>}> : (vector<[4]x[4]xf32>, memref<?x?xf32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
  "func.func"() <{function_type = (index, i1) -> index, sym_name = "no_tiles"}> ({
  ^bb0(%arg0: index, %arg1: i1):
    %0 = "scf.if"(%arg1) ({
      "scf.yield"(%arg0) : (index) -> ()
    }, {
      "scf.yield"(%arg0) : (index) -> ()
    }) : (i1) -> index
    "func.return"(%0) : (index) -> ()
  }) : () -> ()
}) : () -> ()
