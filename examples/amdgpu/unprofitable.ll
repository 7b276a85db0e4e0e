; Title: An unprofitable value
; Point: LLVM packs a vector only if it reaches a sink. A store is one, but a mul works lane
;   by lane and ends the search.
; Try: How many registers cross the edge under the improved rules?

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
