; Title: A late shape is hoisted
; Point: One load configures all tiles, so every shape must be known before the first of them.
;   %rows needs only an argument, so it can move up.
; Try: Load %rows from memory instead. What does the pass say?
target triple = "x86_64-unknown-linux-gnu"

define void @hoist(i32 %n, ptr %in, ptr %out) #0 {
entry:
  %a = call x86_amx @llvm.x86.tileloadd64.internal(i16 16, i16 64, ptr %in, i64 64)
  %rows = trunc i32 %n to i16
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %a)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %in, i64 64, x86_amx %b)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare x86_amx @llvm.x86.tileloadd64.internal(i16, i16, ptr, i64)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
