define void @f(ptr %p) #0 {
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %rows = load i16, ptr %p
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  ret void
}

attributes #0 = { noinline optnone }
