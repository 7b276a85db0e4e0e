; Title: An argument blocks a web
; Point: LLVM packs only the results of instructions, so a phi that takes an argument stays
;   split.
; Try: Where do the improved rules pack %fallback?

target triple = "amdgcn-amd-amdhsa"

define void @argument(ptr %update, ptr %out, i1 %stale, <4 x i8> %fallback) #0 {
entry:
  br i1 %stale, label %refresh, label %join

refresh:
  %new = load <4 x i8>, ptr %update
  br label %join

join:
  %pixels = phi <4 x i8> [ %fallback, %entry ], [ %new, %refresh ]
  store <4 x i8> %pixels, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
