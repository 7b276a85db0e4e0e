; Title: A shape whose source is late
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %q = lshr i16 %m, 2
  %r = add i16 %q, 1
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)
  ret void
}
