; Title: What LLVM aborts on
; Rules: improved
target triple = "amdgcn-amd-amdhsa"

define void @f(ptr %p) personality ptr @handler {
entry:
  %early = load <4 x i8>, ptr %p
  %late = invoke <4 x i8> @make()
          to label %done unwind label %failed

done:
  store <4 x i8> %late, ptr %p
  ret void

failed:
  %error = landingpad { ptr, i32 }
          cleanup
  store <4 x i8> %early, ptr %p
  resume { ptr, i32 } %error
}

declare <4 x i8> @make()
declare i32 @handler(...)
