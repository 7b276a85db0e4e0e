; Title: Positions are current in LLVM IR
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %r = add i16 %m, 1
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)
  %s = add i16 %r, 1
  %d = call x86_amx @llvm.x86.tilezero.internal(i16 %s, i16 64)
  %t = add i16 %s, 1
  %e = call x86_amx @llvm.x86.tilezero.internal(i16 %t, i16 64)
  ret void
}
