<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-waypaint-level">
    <comment>Waypaint level</comment>
    <sub-class-of type="application/json"/>
    <icon name="waypaint"/>
    <glob pattern="*.waylevel"/>
  </mime-type>
</mime-info>
