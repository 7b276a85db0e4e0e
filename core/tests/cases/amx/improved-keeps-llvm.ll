; Title: LLVM hoists a division within its block, which is cheaper
; Rules: improved
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %r = udiv i16 64, %m
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)
  ret void
}
