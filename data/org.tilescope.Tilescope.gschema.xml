<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.tilescope.Tilescope" path="/org/tilescope/Tilescope/">
    <key name="width" type="i">
      <range min="320" max="16384"/>
      <default>1440</default>
    </key>
    <key name="height" type="i">
      <range min="240" max="16384"/>
      <default>860</default>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
    </key>
    <key name="theme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
    </key>
    <key name="text-size" type="i">
      <range min="70" max="200"/>
      <default>100</default>
      <summary>In per cent of the system's</summary>
    </key>
    <key name="pace" type="u">
      <range min="10" max="60000"/>
      <default>2000</default>
      <summary>Milliseconds for each step while playing</summary>
    </key>
    <key name="show-sidebar" type="b">
      <default>true</default>
    </key>
    <key name="show-ranges" type="b">
      <default>true</default>
    </key>
    <key name="show-cfg" type="b">
      <default>true</default>
    </key>
    <key name="show-tiles" type="b">
      <default>true</default>
    </key>
    <key name="show-lesson" type="b">
      <default>true</default>
    </key>
  </schema>
</schemalist>
