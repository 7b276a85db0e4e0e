; Title: What if there were no webs?
; Point: Taken one definition at a time, %first is unpacked only to be packed again for the
;   next phi.
; Try: Turn the phi webs back on. How many conversions are saved?
; Set: phi-webs=off

target triple = "amdgcn-amd-amdhsa"

define void @chain(ptr %in, ptr %out, i1 %c, i1 %d) #0 {
entry:
  %a = load <4 x i8>, ptr %in
  br i1 %c, label %retry, label %middle

retry:
  %b = load <4 x i8>, ptr %in
  br label %middle

middle:
  %first = phi <4 x i8> [ %a, %entry ], [ %b, %retry ]
  br i1 %d, label %again, label %exit

again:
  %e = load <4 x i8>, ptr %in
  br label %exit

exit:
  %second = phi <4 x i8> [ %first, %middle ], [ %e, %again ]
  store <4 x i8> %second, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
