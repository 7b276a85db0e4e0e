; Title: One definition at a time
; Set: phi-webs=off
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr %p, i1 %c) "target-cpu"="gfx906" {
entry:
  %start = load <5 x i8>, ptr %p
  %other = load <2 x i8>, ptr %p
  br label %loop

loop:
  %a = phi <5 x i8> [ %start, %entry ], [ %next, %loop ]
  %stuck = phi <2 x i8> [ poison, %entry ], [ %other, %loop ]
  %next = mul <5 x i8> %a, %a
  br i1 %c, label %loop, label %exit

exit:
  %b = phi <5 x i8> [ %a, %loop ]
  store <5 x i8> %b, ptr %p
  store <2 x i8> %stuck, ptr %p
  ret void
}
