; Title: A blocked web
; Point: One poison entry keeps a whole web split, and with it the values that flow into it.
; Try: Replace poison by zeroinitializer, or choose the improved rules.

target triple = "amdgcn-amd-amdhsa"

define void @blocked(ptr %update, ptr %out, i1 %stale) #0 {
entry:
  br i1 %stale, label %refresh, label %join

refresh:
  %new = load <8 x i8>, ptr %update
  br label %join

join:
  %pixels = phi <8 x i8> [ poison, %entry ], [ %new, %refresh ]
  store <8 x i8> %pixels, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
