; Title: A loop-carried value
; Point: The sum goes round the loop as one word. It is unpacked at the top of each turn and
;   packed again after the add.
; Try: Change the add to a mul, or the processor to gfx1100. Which sink is left?

target triple = "amdgcn-amd-amdhsa"

define void @total(ptr %in, ptr %out, i1 %more) #0 {
entry:
  br label %loop

loop:
  %sum = phi <4 x i8> [ zeroinitializer, %entry ], [ %next, %loop ]
  %item = load <4 x i8>, ptr %in
  %next = add <4 x i8> %sum, %item
  br i1 %more, label %loop, label %exit

exit:
  store <4 x i8> %next, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
