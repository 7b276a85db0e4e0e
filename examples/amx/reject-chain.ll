; Title: Rejected: a shape that needs another value
; Point: LLVM hoists only the shape itself. %rows reads %quarter, which would stay behind, so the
;   function is rejected.
; Try: Move only %quarter to the top. Is that enough?
target triple = "x86_64-unknown-linux-gnu"

define void @chain(i32 %k, ptr %out) #0 {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %quarter = lshr i32 %k, 2
  %rows = trunc i32 %quarter to i16
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %a)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %out, i64 64, x86_amx %b)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
