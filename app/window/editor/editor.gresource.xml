<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tilescope/Tilescope/editor">
    <file>document-bar.ui</file>
    <file>editor.ui</file>
    <file>find-bar.ui</file>
  </gresource>
</gresources>
