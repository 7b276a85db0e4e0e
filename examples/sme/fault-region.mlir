// Title: LLVM misses the tiles inside a region
// Point: Only scf is lowered to blocks, and the allocator does not look into other regions. It
//   accepts this function and leaves %inner without a tile.
// Try: Write the loop as scf.for.
!tile = vector<[4]x[4]xf32>

func.func @fault_region(%S: memref<?x?xf32>, %i: index, %n: index) {
  affine.for %k = 0 to %n {
    %inner = arm_sme.tile_load %S[%i, %i] : memref<?x?xf32>, !tile
    arm_sme.tile_store %inner, %S[%i, %i] : memref<?x?xf32>, !tile
  }
  return
}
