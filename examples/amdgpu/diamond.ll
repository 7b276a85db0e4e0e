; Title: A diamond
; Point: Both values that meet in a phi are packed where they are defined, and a new phi
;   merges the words.
; Try: How many registers cross each edge before and after?

target triple = "amdgcn-amd-amdhsa"

define void @diamond(ptr %a, ptr %b, ptr %out, i1 %day) #0 {
entry:
  br i1 %day, label %left, label %right

left:
  %light = load <8 x i8>, ptr %a
  br label %join

right:
  %dark = load <8 x i8>, ptr %b
  br label %join

join:
  %pixels = phi <8 x i8> [ %light, %left ], [ %dark, %right ]
  store <8 x i8> %pixels, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
