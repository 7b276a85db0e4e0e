target triple = "amdgcn-amd-amdhsa"

define void @f(ptr %0) {
  %02 = load <4 x i8>, ptr %00
  br label %05
5:
  store <4 x i8> %2, ptr %0
  ret void
}
