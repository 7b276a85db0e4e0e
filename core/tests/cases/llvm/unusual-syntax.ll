target triple = "amdgcn-amd-amdhsa"

%v = type { i32, [2 x <2 x i8>] }

define void @"a name"(ptr byval(%v) %p, ptr %callee, i32, ...) prefix { i32 } { i32 1 } {
  %v = load %v, ptr %p ; a value and a type of one name
  %"x; y" = extractvalue %v %v, 1, 1
  call <4 x i8> %callee(ptr align 4 getelementptr inbounds (i8, ptr @g, i64 1),
                        float 1.0e+00) [ "tag"(i32 %0) ]
  switch i32 %0, label %3 [
    i32 7, label %"the end"
  ]
  br label %"the end"
"the end": store <2 x i8> %"x; y", ptr %p store <4 x i8> %2, ptr %p
  ret void }

@g = external global i8
