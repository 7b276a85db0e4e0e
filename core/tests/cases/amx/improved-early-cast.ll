; Title: A cast waits for its shape
; Rules: improved
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  %v = load <256 x i32>, ptr %p
  %a = bitcast <256 x i32> %v to x86_amx
  %r = load i16, ptr %p
  call void @llvm.x86.tilestored64.internal(i16 %r, i16 64, ptr %p, i64 64, x86_amx %a)
  ret void
}
