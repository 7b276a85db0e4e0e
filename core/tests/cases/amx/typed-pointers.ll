; Title: Typed pointers and bitcasts
define void @f(i16 %m, i8* %p, <256 x i32>* %q) {
entry:
  %v = load <256 x i32>, <256 x i32>* %q
  %r = add i16 %m, 1
  %a = bitcast <256 x i32> %v to x86_amx
  call void @llvm.x86.tilestored64.internal(i16 %r, i16 64, i8* %p, i64 64, x86_amx %a)
  ret void
}
