; Title: One configuration at the entry
; Point: No tile instruction may run before ldtilecfg has told the hardware each tile's shape.
;   Here the shapes are known from the start, so one load at the top will do.
; Try: Compute %rows from an i32 with trunc. Where does the load go now?
target triple = "x86_64-unknown-linux-gnu"

define void @multiply(i16 %rows, ptr %pa, ptr %pb, ptr %pc) #0 {
entry:
  %a = call x86_amx @llvm.x86.tileloadd64.internal(i16 %rows, i16 64, ptr %pa, i64 64)
  %b = call x86_amx @llvm.x86.tileloadd64.internal(i16 16, i16 64, ptr %pb, i64 64)
  %c = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  %d = call x86_amx @llvm.x86.tdpbssd.internal(i16 %rows, i16 64, i16 64, x86_amx %c, x86_amx %a, x86_amx %b)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %pc, i64 64, x86_amx %d)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare x86_amx @llvm.x86.tileloadd64.internal(i16, i16, ptr, i64)
declare x86_amx @llvm.x86.tdpbssd.internal(i16, i16, i16, x86_amx, x86_amx, x86_amx)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
