; Title: A chain leaves its loop, and a loaded shape gets a second load
; Rules: improved
define void @f(i16 %m, i1 %c, ptr %p) {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  br label %loop
loop:
  %q = lshr i16 %m, 2
  %r = add i16 %q, 1
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)
  %s = load i16, ptr %p
  br i1 %c, label %loop, label %done
done:
  %d = call x86_amx @llvm.x86.tilezero.internal(i16 %s, i16 64)
  ret void
}
