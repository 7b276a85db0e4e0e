; Title: A shape that changes in a loop
; Point: A phi with a back edge has a new value in every round, so it is itself the shape
;   definition, and the load lands inside the loop.
; Try: Give the tile 16 rows in every round. Where does the load go?
target triple = "x86_64-unknown-linux-gnu"

define void @shrink(ptr %out) #0 {
entry:
  br label %loop
loop:
  %rows = phi i16 [ 16, %entry ], [ %fewer, %loop ]
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %out, i64 64, x86_amx %t)
  %fewer = sub i16 %rows, 4
  %again = icmp sgt i16 %fewer, 0
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
