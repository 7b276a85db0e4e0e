; Title: My vectors
; Point: A small vector that leaves its block is packed if it reaches a store.

target triple = "amdgcn-amd-amdhsa"

define void @example(ptr %in, ptr %update, ptr %out, i1 %stale) #0 {
entry:
  %old = load <4 x i8>, ptr %in
  br i1 %stale, label %refresh, label %join

refresh:
  %new = load <4 x i8>, ptr %update
  br label %join

join:
  %pixels = phi <4 x i8> [ %old, %entry ], [ %new, %refresh ]
  store <4 x i8> %pixels, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
