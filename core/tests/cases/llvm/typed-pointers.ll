; RUN: opt -mtriple=amdgcn-- -mcpu=gfx700 -S %s
define void @old(<2 x i16> addrspace(1)* %0, i1 %1) {
  %3 = load <2 x i16>, <2 x i16> addrspace(1)* %0, align 4
  br i1 %1, label %4, label %5

4:                                                ; preds = %2
  br label %5

5:                                                ; preds = %4, %2
  ; the merged value
  %6 = phi <2 x i16> [ %3, %2 ], [ zeroinitializer, %4 ] ; to be replaced
  call void @llvm.dbg.value(metadata <2 x i16> %6, metadata !1, metadata !DIExpression()), !dbg !2
  br label %7

7:                                                ; preds = %5
  br label %8

8:                                                ; preds = %7
  store <2 x i16> %6, <2 x i16> addrspace(1)* %0, align 4, !dbg !3
  ret void
}
