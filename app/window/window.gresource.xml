<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tilescope/Tilescope">
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/tilescope/Tilescope/window">
    <file>menus.ui</file>
    <file>window.ui</file>
    <file>dialogs/about.ui</file>
    <file>dialogs/export-dialog.ui</file>
    <file>dialogs/second-opinion.ui</file>
    <file>dialogs/shortcuts.ui</file>
    <file>dialogs/what-if.ui</file>
    <file>editor/document-bar.ui</file>
    <file>editor/editor.ui</file>
    <file>editor/find-bar.ui</file>
    <file>gallery/gallery.css</file>
    <file>gallery/gallery.ui</file>
    <file>gallery/pass-page.ui</file>
    <file>pages/compare-side.ui</file>
    <file>pages/compare.ui</file>
    <file>pages/workspace.ui</file>
    <file>panels/algorithm.ui</file>
    <file>panels/finder.ui</file>
    <file>panels/function-picker.ui</file>
    <file>panels/notices.ui</file>
    <file>panels/outline.ui</file>
    <file>panels/pane.ui</file>
    <file>panels/transport.ui</file>
  </gresource>
</gresources>
