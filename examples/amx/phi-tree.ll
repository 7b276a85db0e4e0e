; Title: Shapes are traced through phis
; Point: A phi computes nothing, so the pass looks through it to the values that arrive. Each of
;   those is a shape definition, and a load must follow it.
; Try: Replace %loaded by a constant. Which blocks are still shape blocks?
target triple = "x86_64-unknown-linux-gnu"

define void @phi_tree(i1 %big, i1 %known, i32 %n, ptr %size, ptr %out) #0 {
entry:
  br i1 %big, label %choose, label %join
choose:
  br i1 %known, label %cut, label %ask
cut:
  %short = trunc i32 %n to i16
  br label %chosen
ask:
  %loaded = load i16, ptr %size
  br label %chosen
chosen:
  %inner = phi i16 [ %short, %cut ], [ %loaded, %ask ]
  br label %join
join:
  %rows = phi i16 [ %inner, %chosen ], [ 4, %entry ]
  %t = call x86_amx @llvm.x86.tilezero.internal(i16 %rows, i16 64)
  call void @llvm.x86.tilestored64.internal(i16 %rows, i16 64, ptr %out, i64 64, x86_amx %t)
  ret void
}

declare x86_amx @llvm.x86.tilezero.internal(i16, i16)
declare void @llvm.x86.tilestored64.internal(i16, i16, ptr, i64, x86_amx)

attributes #0 = { "target-features"="+amx-tile,+amx-int8,+avx512f" }
