<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-mlir">
    <comment>MLIR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mlir"/>
  </mime-type>
  <mime-type type="text/x-llvm">
    <comment>LLVM IR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.ll"/>
  </mime-type>
  <mime-type type="text/x-llvm-mir">
    <comment>LLVM MIR</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mir"/>
  </mime-type>
</mime-info>
