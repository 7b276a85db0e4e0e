; Title: What if everything were packed?
; Point: Without the search for sinks %scaled is packed too. That saves registers on the
;   edge, but the mul must take its lanes apart again.
; Try: When are six registers worth the extra instructions?
; Set: profitability=off

target triple = "amdgcn-amd-amdhsa"

define void @unprofitable(ptr %in, ptr %out) #0 {
entry:
  %kept = load <8 x i8>, ptr %in
  %scaled = load <8 x i8>, ptr %in
  br label %next

next:
  store <8 x i8> %kept, ptr %out
  %square = mul <8 x i8> %scaled, %scaled
  store <8 x i8> %square, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
