; Title: Loads sink below the shapes
; Point: A load after either call would come before %rows is known. Both candidates sink down the
;   edges, and meet in one load below the shape.
; Try: Make %rows a constant. How many loads are there now?
target triple = "x86_64-unknown-linux-gnu"

define void @sink(i1 %ok, ptr %size, ptr %out) #0 {
entry:
  br i1 %ok, label %left, label %right
left:
  call void @prepare()
  br label %join
right:
  call void @repair()
  br label %join
join:
  %rows = load i16, ptr %size
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %out, i64 64, x86_amx %t)
  ret void
}

declare void @prepare()
declare void @repair()
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
