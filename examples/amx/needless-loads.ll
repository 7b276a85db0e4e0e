; Title: Loads that nothing needs
; Point: LLVM configures at the entry and after the call, although the loop's tile code runs only
;   in some rounds. The improved rules load only where it pays.
; Try: Compare with the improved rules. How many loads remain?
target triple = "x86_64-unknown-linux-gnu"

define void @sometimes(ptr %flag, ptr %out) #0 {
entry:
  br label %loop
loop:
  %wanted = load volatile i1, ptr %flag
  br i1 %wanted, label %tiles, label %latch
tiles:
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %t)
  br label %latch
latch:
  call void @poll()
  %again = load volatile i1, ptr %flag
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

declare void @poll()
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
