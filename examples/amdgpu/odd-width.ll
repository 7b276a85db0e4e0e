; Title: Lanes that do not fit
; Point: No whole number of 7-bit lanes fills a word, so the padding shuffle cannot work and
;   LLVM aborts.
; Try: How do the improved rules pad it?

target triple = "amdgcn-amd-amdhsa"

define void @odd_width(ptr %in, ptr %out) #0 {
entry:
  %ascii = load <4 x i7>, ptr %in
  br label %next

next:
  store <4 x i7> %ascii, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
