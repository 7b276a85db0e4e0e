// Title: A matrix product on 2×2 tiles
// Point: Four f32 accumulators fill ZA exactly. Each row and each column that is loaded then
//   feeds two outer products.
// Try: Add a fifth accumulator. Which one goes to memory?
!tile = vector<[4]x[4]xf32>
!row = vector<[4]xf32>

func.func @matmul(%A: memref<?x?xf32>, %B: memref<?x?xf32>, %C: memref<?x?xf32>, %i: index,
                  %j: index, %n: index, %one: index) {
  %zero = arm_sme.zero : !tile
  %nw, %ne, %sw, %se = scf.for %k = %i to %n step %one
      iter_args(%c00 = %zero, %c01 = %zero, %c10 = %zero, %c11 = %zero)
      -> (!tile, !tile, !tile, !tile) {
    %a0 = vector.load %A[%k, %i] : memref<?x?xf32>, !row
    %a1 = vector.load %A[%k, %j] : memref<?x?xf32>, !row
    %b0 = vector.load %B[%k, %i] : memref<?x?xf32>, !row
    %b1 = vector.load %B[%k, %j] : memref<?x?xf32>, !row
    %d00 = arm_sme.outerproduct %a0, %b0 acc(%c00) : !row, !row
    %d01 = arm_sme.outerproduct %a0, %b1 acc(%c01) : !row, !row
    %d10 = arm_sme.outerproduct %a1, %b0 acc(%c10) : !row, !row
    %d11 = arm_sme.outerproduct %a1, %b1 acc(%c11) : !row, !row
    scf.yield %d00, %d01, %d10, %d11 : !tile, !tile, !tile, !tile
  }
  arm_sme.tile_store %nw, %C[%i, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %ne, %C[%i, %j] : memref<?x?xf32>, !tile
  arm_sme.tile_store %sw, %C[%j, %i] : memref<?x?xf32>, !tile
  arm_sme.tile_store %se, %C[%j, %j] : memref<?x?xf32>, !tile
  return
}
