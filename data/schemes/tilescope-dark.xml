<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="tilescope-dark" name="Tilescope, dark" version="1.0">
  <style name="text" foreground="#ececef" background="#1e1e21"/>
  <style name="line-numbers" foreground="#7c7c85" background="#1e1e21"/>
  <style name="current-line-number" foreground="#ececef" background="#1e1e21" bold="true"/>
  <style name="bracket-match" background="#48484f" bold="true"/>
  <style name="search-match" foreground="#ececef" background="#6b5712"/>

  <style name="def:comment" foreground="#9c9ca5"/>
  <style name="def:note" foreground="#9c9ca5" bold="true"/>
  <style name="def:preprocessor" foreground="#9c9ca5"/>
  <style name="def:identifier" foreground="#6cb8f2"/>
  <style name="def:function" foreground="#cfa2f2"/>
  <style name="def:heading" foreground="#cfa2f2" bold="true"/>
  <style name="def:type" foreground="#55cfa8"/>
  <style name="def:string" foreground="#e2c178"/>
  <style name="def:decimal" foreground="#e2c178"/>
  <style name="def:keyword" bold="true"/>
  <style name="def:builtin" foreground="#ffa45e" bold="true"/>
</style-scheme>
