<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tilescope/Tilescope">
    <file>icons/scalable/apps/org.tilescope.Tilescope.svg</file>
    <file alias="icons/scalable/apps/org.tilescope.Tilescope-symbolic.svg">icons/symbolic/apps/org.tilescope.Tilescope-symbolic.svg</file>
    <file>syntax/tilescope-llvm.lang</file>
    <file>syntax/tilescope-mir.lang</file>
    <file>syntax/tilescope-mlir.lang</file>
  </gresource>
</gresources>
