define void @f(ptr %p, i1 %c) {
entry:
  br label %nowhere
}
