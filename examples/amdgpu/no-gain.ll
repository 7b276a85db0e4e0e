; Title: Packing that saves nothing
; Point: A <1 x i8> takes one register either way, yet LLVM spends four instructions on it.
; Try: What do the improved rules do?

target triple = "amdgcn-amd-amdhsa"

define void @no_gain(ptr %in, ptr %out) #0 {
entry:
  %flag = load <1 x i8>, ptr %in
  br label %next

next:
  store <1 x i8> %flag, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
