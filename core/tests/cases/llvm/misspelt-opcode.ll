define void @f(ptr %p, i1 %c) {
entry:
  %v = load i32, ptr %p
  stor i32 %v, ptr %p
  ret void
}
