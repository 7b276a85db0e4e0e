; Title: Old phis that will not die
; Point: The old phi is its own user, so LLVM never deletes it, and both forms of the value
;   go round the loop.
; Try: Is the result better or worse than the input? And under the improved rules?

target triple = "amdgcn-amd-amdhsa"

define void @cycle(ptr %in, ptr %out, i1 %more) #0 {
entry:
  %start = load <8 x i8>, ptr %in
  br label %loop

loop:
  %held = phi <8 x i8> [ %start, %entry ], [ %held, %loop ]
  store <8 x i8> %held, ptr %out
  br i1 %more, label %loop, label %exit

exit:
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
