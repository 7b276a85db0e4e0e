// Line breaks mean nothing: operations may share a line or take several.
!element = f32
!tile = vector<[4]x[4]x!element>
!again = !tile
#set = affine_set<(d0) : (d0 - 10 >= 0)>
module @outer attributes {my.note = "a } in a string", my.set = #set} {
  func.func private @consume(!tile)
  func.func @"odd name"(%m: memref<?x?xf32> {llvm.noalias}, %i: index, %c: i1, %k: i64) { %a = arm_sme.zero {} : !again %b
    =
    arm_sme.tile_load %m[%i,  // A comment inside an operation.
                         %i] {kept, tile_id = 9 : i32} : memref<?x?xf32>, vector< [4] x [4] x f32 > loc("x.mlir":1:2)
    call @consume(%b) : (!tile) -> () cf.cond_br %c weights([1, 9]), ^entry(%a : !tile), ^done {kept}
  ^entry(%t: !tile): arm_sme.get_tile : !tile
    arm_sme.tile_store %t, %m[%i, %i] : memref<?x?xf32>, !tile cf.switch %k : i64, [
      default: ^done,
      7: ^done
    ]
  ^done: return }
}
{-# dialect_resources: { builtin: { blob: "0x0100000001" } } #-}
