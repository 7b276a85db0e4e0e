; Title: Rejected: a shape loaded too late
; Point: The tile store may change the memory that %rows is loaded from, so the load cannot move
;   above it, and LLVM gives up.
; Try: Move the load of %rows to the top. Or switch to the improved rules: what do they add?
target triple = "x86_64-unknown-linux-gnu"

define void @late_load(ptr %size, ptr %out) #0 {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %a)
  %rows = load i16, ptr %size
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %out, i64 64, x86_amx %b)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
