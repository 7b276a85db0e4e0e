; Title: Eight registers, or two
; Point: A <8 x i8> that leaves its block takes one register per lane. Two bitcasts let it
;   travel in two.
; Try: Move the store up into the entry block. Is anything packed now?

target triple = "amdgcn-amd-amdhsa"

define void @one_edge(ptr %in, ptr %out) #0 {
entry:
  %pixels = load <8 x i8>, ptr %in
  br label %next

next:
  store <8 x i8> %pixels, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
