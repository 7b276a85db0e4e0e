define void @f(ptr %p, i1 %c) {
entry:
  %v = load i32, ptr %p
  %"v" = load i32, ptr %p
  ret void
}
