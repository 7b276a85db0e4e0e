; Title: A call ends the configuration
; Point: The callee may load a configuration of its own, so tile code after a call needs a reload.
;   A tile that lives across the call waits in memory.
; Try: Move the call below the last store. How many loads are left?
target triple = "x86_64-unknown-linux-gnu"

define void @reload(ptr %in, ptr %out) #0 {
entry:
  %kept = call x86_amx @llvm.x86.tileloadd64.internal(i16 16, i16 64, ptr %in, i64 64)
  call void @log()
  %fresh = call x86_amx @llvm.x86.tilezero.internal(i16 8, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 8, i16 64, ptr %in, i64 64, x86_amx %fresh)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %kept)
  ret void
}

declare void @log()
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare x86_amx @llvm.x86.tileloadd64.internal(i16, i16, ptr, i64)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
