; Title: The old intrinsics are left alone
; Point: These name their registers, and rely on a configuration that the programmer has loaded.
;   The compiler adds neither a load nor a release.
; Try: The caller reads the sum from tmm0. What would a release do to it?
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
