// Branches in generic form keep their weights, cases and attributes when they are rewritten.
!t = vector<[4]x[4]xf32>
func.func @branches(%c: i1, %k: i16) {
  %t = "arm_sme.zero"() : () -> !t
  "cf.cond_br"(%c, %t, %k)[^a, ^b] <{branch_weights = array<i32: 3, 4>, operandSegmentSizes = array<i32: 1, 1, 1>}> {kept = 1 : i8} : (i1, !t, i16) -> ()
^a(%x: !t):
  "test.use"(%x) : (!t) -> ()
  "func.return"() : () -> ()
^b(%j: i16):
  %u = "arm_sme.zero"() : () -> !t
  %w = "arm_sme.get_tile"() : () -> !t
  "cf.switch"(%j, %u, %w, %u)[^c, ^c, ^c] <{case_operand_segments = array<i32: 1, 1>, case_values = dense<[7, -2]> : vector<2xi16>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (i16, !t, !t, !t) -> ()
^c(%y: !t):
  "test.use"(%y) : (!t) -> ()
  "func.return"() : () -> ()
}
