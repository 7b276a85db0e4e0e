; Title: What if any use of a tile meant a release?
; Point: LLVM once released the tiles in every function that named one. A helper like this then
;   erased the sum that its caller was waiting for.
; Try: Turn the switch back on. What tells the two kinds of function apart?
; Set: managed-release=off
target triple = "x86_64-unknown-linux-gnu"

define void @by_hand(ptr %in) #0 {
entry:
  call void @llvm.x86.tileloadd64(i8 1, ptr %in, i64 64)
  call void @llvm.x86.tdpbssd(i8 0, i8 1, i8 2)
  ret void
}

declare void @llvm.x86.tileloadd64(i8, ptr, i64)
declare void @llvm.x86.tdpbssd(i8, i8, i8)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
