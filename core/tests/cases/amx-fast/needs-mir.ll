; Title: LLVM IR
; Pass: amx-fast
define void @f(ptr %p) {
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %p, i64 64, x86_amx %t)
  ret void
}
