define void @f() {
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 16)
  ret void
}
