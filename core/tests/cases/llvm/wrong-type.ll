define void @f(ptr %p, i1 %c) {
entry:
  %v = load <4 x i8>, ptr %p
  store <8 x i8> %v, ptr %p
  ret void
}
