; Title: A blocked matrix product
; Point: Four accumulators and three operands fit the eight registers. The shapes do not change,
;   so one load serves the whole loop.
; Try: Add a call to the loop. What happens to the accumulators?
target triple = "x86_64-unknown-linux-gnu"

define void @gemm(i16 %m, i64 %depth, ptr %a0, ptr %a1, ptr %b0, ptr %b1, ptr %c) #0 {
entry:
  %z00 = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %z01 = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  %z10 = call x86_amx @llvm.x86.tilezero.internal(i16 %m, i16 64)
  %z11 = call x86_amx @llvm.x86.tilezero.internal(i16 %m, i16 64)
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %k.next, %loop ]
  %c00 = phi x86_amx [ %z00, %entry ], [ %d00, %loop ]
  %c01 = phi x86_amx [ %z01, %entry ], [ %d01, %loop ]
  %c10 = phi x86_amx [ %z10, %entry ], [ %d10, %loop ]
  %c11 = phi x86_amx [ %z11, %entry ], [ %d11, %loop ]
  %pa0 = getelementptr i8, ptr %a0, i64 %k
  %pa1 = getelementptr i8, ptr %a1, i64 %k
  %pb0 = getelementptr i8, ptr %b0, i64 %k
  %pb1 = getelementptr i8, ptr %b1, i64 %k
  %upper = call x86_amx @llvm.x86.tileloadd64.internal(i16 16, i16 64, ptr %pa0, i64 64)
  %lower = call x86_amx @llvm.x86.tileloadd64.internal(i16 %m, i16 64, ptr %pa1, i64 64)
  %left = call x86_amx @llvm.x86.tileloadd64.internal(i16 16, i16 64, ptr %pb0, i64 64)
  %d00 = call x86_amx @llvm.x86.tdpbssd.internal(i16 16, i16 64, i16 64, x86_amx %c00, x86_amx %upper, x86_amx %left)
  %d10 = call x86_amx @llvm.x86.tdpbssd.internal(i16 %m, i16 64, i16 64, x86_amx %c10, x86_amx %lower, x86_amx %left)
  %right = call x86_amx @llvm.x86.tileloadd64.internal(i16 16, i16 64, ptr %pb1, i64 64)
  %d01 = call x86_amx @llvm.x86.tdpbssd.internal(i16 16, i16 64, i16 64, x86_amx %c01, x86_amx %upper, x86_amx %right)
  %d11 = call x86_amx @llvm.x86.tdpbssd.internal(i16 %m, i16 64, i16 64, x86_amx %c11, x86_amx %lower, x86_amx %right)
  %k.next = add i64 %k, 1024
  %more = icmp ult i64 %k.next, %depth
  br i1 %more, label %loop, label %exit
exit:
  %p01 = getelementptr i8, ptr %c, i64 1024
  %p10 = getelementptr i8, ptr %c, i64 2048
  %p11 = getelementptr i8, ptr %c, i64 3072
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %c, i64 64, x86_amx %d00)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %p01, i64 64, x86_amx %d01)
  call void @llvm.x86.tilestored64.internal(i16 %m, i16 64, ptr %p10, i64 64, x86_amx %d10)
  call void @llvm.x86.tilestored64.internal(i16 %m, i16 64, ptr %p11, i64 64, x86_amx %d11)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare x86_amx @llvm.x86.tileloadd64.internal(i16, i16, ptr, i64)
declare x86_amx @llvm.x86.tdpbssd.internal(i16, i16, i16, x86_amx, x86_amx, x86_amx)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
