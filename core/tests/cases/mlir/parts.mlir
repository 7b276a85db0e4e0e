// RUN: mlir-opt %s --split-input-file
!t = vector<[4]x[4]xf32>
module {
  func.func @same(%m: memref<?x?xf32>, %i: index) {
    %t = arm_sme.zero : !t
    arm_sme.tile_store %t, %m[%i, %i] : memref<?x?xf32>, !t
    return
  }
}

// -----

// The names of MLIR 19.
!t = vector<[8]x[8]xf16>
func.func @same(%v: vector<[8]xf16>, %i: index) -> vector<[8]xf16> {
  %t = arm_sme.get_tile : !t
  %u = arm_sme.move_vector_to_tile_slice %v, %t, %i : vector<[8]xf16> into !t
  %r = arm_sme.move_tile_slice_to_vector %u[%i] : vector<[8]xf16> from !t
  return %r : vector<[8]xf16>
}
