// Title: LLVM forgets the tiles that a switch passes
// Point: Only cf.br ties its operands to the block’s arguments. After a cf.switch, the argument
//   gets a tile of its own, and nothing moves the value there.
// Try: Store %other last. The result is now right, but only by luck: why?
!tile = vector<[4]x[4]xf32>

func.func @fault_switch(%S: memref<?x?xf32>, %i: index, %mode: i32) {
  %other = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  %passed = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %other, %S[%i, %i] : memref<?x?xf32>, !tile
  cf.switch %mode : i32, [default: ^skip, 1: ^use(%passed : !tile)]
^use(%received: !tile):
  arm_sme.tile_store %received, %S[%i, %i] : memref<?x?xf32>, !tile
  return
^skip:
  return
}
