; Title: Nine shapes, eight registers
; Point: A register keeps one shape for the whole function. These tiles are never live together,
;   and still the ninth finds no register.
; Try: Give the last tile 8 rows. Which register does it take?
target triple = "x86_64-unknown-linux-gnu"

define void @nine_shapes(ptr %out) #0 {
entry:
  %t1 = call x86_amx @llvm.x86.tilezero.internal(i16 1, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 1, i16 64, ptr %out, i64 64, x86_amx %t1)
  %t2 = call x86_amx @llvm.x86.tilezero.internal(i16 2, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 2, i16 64, ptr %out, i64 64, x86_amx %t2)
  %t3 = call x86_amx @llvm.x86.tilezero.internal(i16 3, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 3, i16 64, ptr %out, i64 64, x86_amx %t3)
  %t4 = call x86_amx @llvm.x86.tilezero.internal(i16 4, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 4, i16 64, ptr %out, i64 64, x86_amx %t4)
  %t5 = call x86_amx @llvm.x86.tilezero.internal(i16 5, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 5, i16 64, ptr %out, i64 64, x86_amx %t5)
  %t6 = call x86_amx @llvm.x86.tilezero.internal(i16 6, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 6, i16 64, ptr %out, i64 64, x86_amx %t6)
  %t7 = call x86_amx @llvm.x86.tilezero.internal(i16 7, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 7, i16 64, ptr %out, i64 64, x86_amx %t7)
  %t8 = call x86_amx @llvm.x86.tilezero.internal(i16 8, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 8, i16 64, ptr %out, i64 64, x86_amx %t8)
  %t9 = call x86_amx @llvm.x86.tilezero.internal(i16 9, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 9, i16 64, ptr %out, i64 64, x86_amx %t9)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
