; Title: Only a variable length makes a call
define void @f(i64 %n, ptr %p) {
entry:
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 64, i1 false)
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 %n, i1 false)
  %d = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  ret void
}
