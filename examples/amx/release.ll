; Title: Every exit releases the tiles
; Point: tilerelease tells the system that the 8 KiB of tiles need not be saved any more. It goes
;   before every return, even one that no tile code leads to.
; Try: End %failed with a return. Does it get a release?
target triple = "x86_64-unknown-linux-gnu"

define i32 @exits(i32 %mode, ptr %out) #0 {
entry:
  switch i32 %mode, label %failed [ i32 0, label %idle
                                    i32 1, label %busy ]
idle:
  ret i32 0
busy:
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 16, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 16, i16 64, ptr %out, i64 64, x86_amx %t)
  ret i32 1
failed:
  call void @abort()
  unreachable
}

declare void @abort()
declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
