; Title: Rejected: a shape in a later block
; Point: LLVM never hoists a shape out of its block, so no block that follows tile code may define
;   one. A loop's remainder often does.
; Try: Move %rest to the entry block, and compare with the improved rules.
target triple = "x86_64-unknown-linux-gnu"

define void @remainder(i16 %m, i1 %uneven, ptr %out) #0 {
entry:
  %full = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %full)
  br i1 %uneven, label %tail, label %exit
tail:
  %rest = and i16 %m, 15
  %part = call x86_amx @llvm.x86.tilezero.internal(i16 %rest, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %rest, i16 64, ptr %out, i64 64, x86_amx %part)
  br label %exit
exit:
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
