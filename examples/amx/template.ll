; A tile's first two arguments are its shape: its rows, and its bytes per row.
target triple = "x86_64-unknown-linux-gnu"

define void @mine(i16 %rows, ptr %in, ptr %out) #0 {
entry:
  %t = call x86_amx @llvm.x86.tileloadd64.internal(i16 %rows, i16 64, ptr %in, i64 64)
  call void @work()
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %out, i64 64, x86_amx %t)
  ret void
}

declare void @work()
declare x86_amx @llvm.x86.tileloadd64.internal(i16, i16, ptr, i64)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
