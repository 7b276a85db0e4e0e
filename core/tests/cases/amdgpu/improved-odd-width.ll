; Title: Odd widths, an argument and a constant
; Rules: improved
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr %p, i1 %c, <5 x i7> %given) {
entry:
  %four = load <4 x i7>, ptr %p
  br i1 %c, label %side, label %join

side:
  br label %join

join:
  %five = phi <5 x i7> [ %given, %entry ], [ <i7 1, i7 undef, i7 -1, i7 0, i7 17>, %side ]
  store <4 x i7> %four, ptr %p
  store <5 x i7> %five, ptr %p
  ret void
}
