; Title: What if calls were ignored?
; Point: Without a reload, the second tile runs under whatever configuration the callee left
;   behind. The checker shows the path.
; Try: Turn reloading back on, and compare the two.
; Set: reload=off
target triple = "x86_64-unknown-linux-gnu"

define void @forgetful(ptr %out) #0 {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %a)
  call void @other_kernel()
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %b)
  ret void
}

declare void @other_kernel()
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
