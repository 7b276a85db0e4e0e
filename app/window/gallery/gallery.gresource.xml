<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tilescope/Tilescope/gallery">
    <file>gallery.css</file>
    <file>gallery.ui</file>
    <file>pass-page.ui</file>
  </gresource>
</gresources>
