; Title: Padding
; Point: Three bytes do not fill a word and five do not fill two, so a shuffle adds lanes of
;   padding before the bitcast.
; Try: Which shuffle mask would a <6 x i8> get?

target triple = "amdgcn-amd-amdhsa"

define void @padding(ptr %in, ptr %out) #0 {
entry:
  %rgb = load <3 x i8>, ptr %in
  %five = load <5 x i8>, ptr %in
  br label %next

next:
  store <3 x i8> %rgb, ptr %out
  store <5 x i8> %five, ptr %out
  ret void
}

attributes #0 = { "target-cpu"="gfx906" }
