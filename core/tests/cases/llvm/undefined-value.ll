define void @f(ptr %p, i1 %c) {
entry:
  store i32 %missing, ptr %p
  ret void
}
