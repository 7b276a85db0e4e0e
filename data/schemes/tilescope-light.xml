<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="tilescope-light" name="Tilescope, light" version="1.0">
  <style name="text" foreground="#1d1d20" background="#ffffff"/>
  <style name="line-numbers" foreground="#8b8b92" background="#ffffff"/>
  <style name="current-line-number" foreground="#1d1d20" background="#ffffff" bold="true"/>
  <style name="bracket-match" background="#dcdce2" bold="true"/>
  <style name="search-match" foreground="#1d1d20" background="#ffe38a"/>

  <style name="def:comment" foreground="#68686f"/>
  <style name="def:note" foreground="#68686f" bold="true"/>
  <style name="def:preprocessor" foreground="#68686f"/>
  <style name="def:identifier" foreground="#0062a3"/>
  <style name="def:function" foreground="#8347b0"/>
  <style name="def:heading" foreground="#8347b0" bold="true"/>
  <style name="def:type" foreground="#00745a"/>
  <style name="def:string" foreground="#8a5a00"/>
  <style name="def:decimal" foreground="#8a5a00"/>
  <style name="def:keyword" bold="true"/>
  <style name="def:builtin" foreground="#b84a00" bold="true"/>
</style-scheme>
