; Title: One dominating load, and a reload
; Set: sink=off
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  call void @work()
  br label %work
work:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %r = add i16 %m, 1
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)
  call void @work()
  %d = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  ret void
}
