; New names avoid those of the input, and keep their quotes.
define void @f(ptr %p) {
entry:
  %v = load <4 x i8>, ptr %p
  %v.bc = load <4 x i8>, ptr %p
  %0 = load <4 x i8>, ptr %p
  %_0 = load <4 x i8>, ptr %p
  %"a b" = load <4 x i8>, ptr %p
  br label %v.un

v.un:
  store <4 x i8> %v, ptr %p
  store <4 x i8> %v.bc, ptr %p
  store <4 x i8> %0, ptr %p
  store <4 x i8> %_0, ptr %p
  store <4 x i8> %"a b", ptr %p
  br label %last

last:
  store <4 x i8> %v, ptr %p
  ret void
}
