; Title: The comments of an earlier run are replaced
define void @f(ptr %p) {
entry:
  ; ldtilecfg
  ; The shape was a constant at first.
  %rows = load i16, ptr %p
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @work()
  ; ldtilecfg
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %p, i64 64, x86_amx %t)
  ; tilerelease
  ret void
}
