; Title: A call without a reload
; Set: reload=off
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @work()
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %p, i64 64, x86_amx %a)
  ret void
}
