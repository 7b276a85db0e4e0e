; Title: <4 x i16> on two processors
; Point: gfx700 gives each 16-bit lane a register, so packing halves the count. gfx906 keeps
;   them in pairs anyway.
; Try: Open the second function, or choose another processor.

target triple = "amdgcn-amd-amdhsa"

define void @on_gfx700(ptr %in, ptr %out) "target-cpu"="gfx700" {
entry:
  %samples = load <4 x i16>, ptr %in
  br label %next

next:
  store <4 x i16> %samples, ptr %out
  ret void
}

define void @on_gfx906(ptr %in, ptr %out) "target-cpu"="gfx906" {
entry:
  %samples = load <4 x i16>, ptr %in
  br label %next

next:
  store <4 x i16> %samples, ptr %out
  ret void
}
