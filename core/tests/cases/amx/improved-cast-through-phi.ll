; Title: A cast whose shape comes later, through phis
; Rules: improved
define void @bitcasts(i1 %c, i16 %m, <256 x i32> %v, ptr %p) {
entry:
  %a = bitcast <256 x i32> %v to x86_amx
  br i1 %c, label %other, label %join
other:
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %m, i16 64)
  br label %join
join:
  %t = phi x86_amx [ %a, %entry ], [ %b, %other ]
  br label %loop
loop:
  %acc = phi x86_amx [ %t, %join ], [ %sum, %loop ]
  %rows = load i16, ptr %p
  %sum = call x86_amx @llvm.x86.tdpbssd.internal(i16 %rows, i16 64, i16 64, x86_amx %acc, x86_amx %t, x86_amx %t)
  br i1 %c, label %loop, label %exit
exit:
  ret void
}

define void @intrinsics(i1 %c, <225 x i32> %v, ptr %p) {
  %1 = call x86_amx @llvm.x86.cast.vector.to.tile.v225i32(<225 x i32> zeroinitializer)
  br i1 %c, label %2, label %4
2:
  %3 = call x86_amx @llvm.x86.cast.vector.to.tile.v225i32(<225 x i32> %v)
  br label %4
4:
  %5 = phi x86_amx [ %1, %0 ], [ %3, %2 ]
  %6 = load i16, ptr %p
  call void @llvm.x86.tilestored64.internal(i16 %6, i16 60, ptr %p, i64 64, x86_amx %5)
  ret void
}

define void @two_users(i1 %c, <256 x i32> %v, ptr %p) {
entry:
  %a = bitcast <256 x i32> %v to x86_amx
  br i1 %c, label %left, label %right
left:
  %few = load i16, ptr %p
  call void @llvm.x86.tilestored64.internal(i16 %few, i16 64, ptr %p, i64 64, x86_amx %a)
  ret void
right:
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %p, i64 64, x86_amx %a)
  ret void
}
