; Title: A compiled dot4 kernel
; Point: The dot product instruction wants four bytes in one register. Packing keeps the
;   weights that way all round the loop.
; Try: Which instruction is the sink, and what does the search look through to reach it?

; From clang-22 --target=amdgcn-amd-amdhsa -mcpu=gfx906 -O2 -fno-unroll-loops, without metadata:
;
;   char4 w = *weights;
;   for (int i = 0; i < n; i++) {
;     sum = __builtin_amdgcn_sdot4(as_int(w), as_int(inputs[i]), sum, 0);
;     w = w.yzwx;
;   }

target triple = "amdgcn-amd-amdhsa"

define hidden i32 @dot4(ptr noundef readonly captures(none) %weights, ptr noundef readonly captures(none) %inputs, i32 noundef %n) local_unnamed_addr #0 {
entry:
  %cmp5 = icmp sgt i32 %n, 0
  br i1 %cmp5, label %for.body.preheader, label %for.cond.cleanup

for.body.preheader:
  %0 = load <4 x i8>, ptr %weights, align 4
  br label %for.body

for.cond.cleanup:
  %sum.0.lcssa = phi i32 [ 0, %entry ], [ %3, %for.body ]
  ret i32 %sum.0.lcssa

for.body:
  %i.08 = phi i32 [ %inc, %for.body ], [ 0, %for.body.preheader ]
  %sum.07 = phi i32 [ %3, %for.body ], [ 0, %for.body.preheader ]
  %w.06 = phi <4 x i8> [ %4, %for.body ], [ %0, %for.body.preheader ]
  %1 = bitcast <4 x i8> %w.06 to i32
  %idxprom = zext nneg i32 %i.08 to i64
  %arrayidx = getelementptr inbounds nuw <4 x i8>, ptr %inputs, i64 %idxprom
  %2 = load i32, ptr %arrayidx, align 4
  %3 = tail call i32 @llvm.amdgcn.sdot4(i32 %1, i32 %2, i32 %sum.07, i1 false)
  %4 = shufflevector <4 x i8> %w.06, <4 x i8> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %inc = add nuw nsw i32 %i.08, 1
  %exitcond.not = icmp eq i32 %inc, %n
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body
}

declare i32 @llvm.amdgcn.sdot4(i32, i32, i32, i1 immarg)

attributes #0 = { "target-cpu"="gfx906" }
