define void @f(ptr %p, i1 %c) {
entry:
  br i1 %c, label %a, label %b
a:
  br label %b
b:
  %v = phi i32 [ 0, %a ]
  ret void
}
