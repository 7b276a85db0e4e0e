; Title: A shape chosen from two constants
; Point: Each path must write its own number of rows into the configuration block. LLVM 22 writes
;   only one of them, for both paths.
; Try: Replace the phi by a select. What changes?
target triple = "x86_64-unknown-linux-gnu"

define void @two_sizes(i1 %big, ptr %out) #0 {
entry:
  br i1 %big, label %large, label %small
large:
  br label %join
small:
  br label %join
join:
  %rows = phi i16 [ 16, %large ], [ 4, %small ]
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %out, i64 64, x86_amx %t)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
