define void @range_into_phi(ptr %p, i1 %again) {
entry:
  %zero = call x86_amx @llvm.x86.tilezero.internal(i16 8, i16 32)
  br label %loop
loop:
  %tile = phi x86_amx [ %zero, %entry ], [ %tile, %loop ]
  call void @llvm.x86.tilestored64.internal(i16 8, i16 32, ptr %p, i64 64, x86_amx %tile)
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
