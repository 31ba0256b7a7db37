<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Many programs have files named .dat, so these are known by their first bytes. -->
  <mime-type type="application/x-chips-challenge-dat">
    <comment>Chip's Challenge level set</comment>
    <icon name="chipwright"/>
    <glob pattern="*.ccl"/>
    <magic>
      <match type="little32" offset="0" value="0x0002aaac"/>
      <match type="little32" offset="0" value="0x0102aaac"/>
      <match type="little32" offset="0" value="0x0003aaac"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-chips-challenge-c2m">
    <comment>Chip's Challenge 2 level</comment>
    <icon name="chipwright"/>
    <glob pattern="*.c2m"/>
    <magic><match type="string" offset="0" value="CC2M"/></magic>
  </mime-type>
  <mime-type type="text/x-chips-challenge-c2g">
    <comment>Chip's Challenge 2 level set</comment>
    <sub-class-of type="text/plain"/>
    <icon name="chipwright"/>
    <glob pattern="*.c2g"/>
  </mime-type>
  <mime-type type="text/x-tile-world-dac">
    <comment>Tile World level set</comment>
    <sub-class-of type="text/plain"/>
    <icon name="chipwright"/>
    <glob pattern="*.dac"/>
  </mime-type>
  <mime-type type="text/x-chipwright-pack">
    <comment>chipwright text pack</comment>
    <sub-class-of type="text/plain"/>
    <icon name="chipwright"/>
    <glob pattern="*.cwpack"/>
  </mime-type>
</mime-info>
