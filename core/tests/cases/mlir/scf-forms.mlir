// Every construct of scf, with tiles carried through it.
!t = vector<[4]x[4]xf32>
#unroll = #llvm.loop_unroll<disable = true>
#loop_annotation = #llvm.loop_annotation<unroll = #unroll>
func.func @loops(%m: memref<?x?xf32>, %v: vector<[4]xf32>, %i: index, %n: i32, %go: i1) {
  %z = arm_sme.zero : !t
  // This comment belongs to the loop.
  %r:2 = scf.for unsigned %k = %n to %n step %n iter_args(%a = %z, %j = %i) -> (!t, index) : i32 {
    %0 = arm_sme.outerproduct %v, %v acc(%a) : vector<[4]xf32>, vector<[4]xf32>
    scf.yield %0, %j : !t, index // So does this one.
  } {dropped, loop_annotation = #loop_annotation}
  %w = scf.while (%x = %r#0) : (!t) -> !t {
    scf.condition(%go) %x : !t
  } do {
  ^bb0(%y: !t):
    %0 = arm_sme.outerproduct %v, %v acc(%y) : vector<[4]xf32>, vector<[4]xf32>
    scf.yield %0 : !t
  } attributes {dropped}
  %d = scf.while (%x = %w) : (!t) -> !t {
    %0 = arm_sme.outerproduct %v, %v acc(%x) : vector<[4]xf32>, vector<[4]xf32>
    scf.condition(%go) %0 : !t
  } do {
  ^bb0(%y: !t):
    scf.yield %y : !t
  }
  scf.for %k = %i to %i step %i {}
  arm_sme.tile_store %d, %m[%r#1, %i] : memref<?x?xf32>, !t
  return
}

func.func @choices(%m: memref<?x?xf32>, %v: vector<[4]xf32>, %i: index, %go: i1) {
  %true = arith.constant true
  %stop = arith.xori %go, %true : i1
  %t = arm_sme.tile_load %m[%i, %i] : memref<?x?xf32>, !t
  %r:2 = scf.if %stop -> (!t, index) {
    %p:2 = "test.pair"() : () -> (index, index)
    scf.if %go { scf.yield }
    scf.yield %t, %p#1 : !t, index
  } else {
    %p:2 = "test.pair"() : () -> (index, index)
    %u = arm_sme.outerproduct %v, %v acc(%t) : vector<[4]xf32>, vector<[4]xf32>
    scf.yield %u, %p#0 : !t, index
  }
  scf.if %stop {} else {}
  %s = scf.index_switch %r#1 -> !t
  case 2 {
    scf.yield %r#0 : !t
  }
  case -5 {
    %u = arm_sme.outerproduct %v, %v acc(%r#0) : vector<[4]xf32>, vector<[4]xf32>
    scf.yield %u : !t
  }
  default {
    scf.yield %r#0 : !t
  }
  %e = scf.execute_region -> !t {
    cf.br ^first
  ^last(%x: !t):
    "test.use"(%late) : (index) -> ()
    scf.yield %x : !t
  ^first:
    %late = arith.addi %i, %i : index
    cf.cond_br %go, ^last(%s : !t), ^early
  ^early:
    scf.yield %s : !t
  }
  arm_sme.tile_store %e, %m[%i, %i] : memref<?x?xf32>, !t
  return
}

func.func @no_tiles(%i: index, %go: i1) -> index {
  %r = scf.if %go -> index { scf.yield %i : index } else { scf.yield %i : index }
  return %r : index
}
