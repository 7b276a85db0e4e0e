; Title: A shape from an invoke, and tiles in its landing pad
; Rules: improved
define void @f(i16 %m, i1 %c, ptr %p) personality ptr @personality {
entry:
  %r = invoke i16 @measure() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  resume { ptr, i32 } %e
done:
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %r, i16 64)
  ret void
}
