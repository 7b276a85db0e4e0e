; Title: What if one load had to dominate all?
; Point: The first design put a single load above all tile code. Two branches could then not
;   compute a shape each.
; Try: Turn sinking back on. How many loads does it take?
; Set: sink=off
target triple = "x86_64-unknown-linux-gnu"

define void @two_shapes(i1 %wide, i16 %m, ptr %out) #0 {
entry:
  br i1 %wide, label %double, label %halve
double:
  %more = shl i16 %m, 1
  %a = call x86_amx @llvm.x86.tilezero.internal(i16 %more, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %more, i16 64, ptr %out, i64 64, x86_amx %a)
  ret void
halve:
  %less = lshr i16 %m, 1
  %b = call x86_amx @llvm.x86.tilezero.internal(i16 %less, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %less, i16 64, ptr %out, i64 64, x86_amx %b)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
