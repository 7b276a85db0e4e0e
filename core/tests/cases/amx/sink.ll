; Title: Each branch gets its own load
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  br i1 %c, label %left, label %right
left:
  %r = load i16, ptr %p
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)
  br label %join
right:
  call void @work()
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 8, i16 64)
  br label %join
join:
  ret void
}
