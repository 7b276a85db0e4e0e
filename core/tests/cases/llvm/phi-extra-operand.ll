define void @f(i32 %x) {
entry:
  br label %next
next:
  %p = phi i32 [ %x, %entry ], i32 %x
  ret void
}
