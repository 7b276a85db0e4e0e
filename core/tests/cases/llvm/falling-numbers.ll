define void @f(ptr %p, i1 %c) {
entry:
  %5 = load i32, ptr %p
  %3 = load i32, ptr %p
  ret void
}
