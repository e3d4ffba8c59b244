<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<vizmap id="VizMap-cybridge" documentVersion="3.0">
  <!-- Generated from cybridge/views/styles.py. Do not edit. -->
  <visualStyle name="cybridge positions">
    <network>
      <visualProperty name="NETWORK_BACKGROUND_PAINT" default="#FFFFFF" />
      <visualProperty name="NETWORK_FORCE_HIGH_DETAIL" default="true" />
    </network>
    <node>
      <dependency name="nodeSizeLocked" value="true" />
      <dependency name="nodeCustomGraphicsSizeSync" value="false" />
      <visualProperty name="NODE_X_LOCATION" default="0.0">
        <passthroughMapping attributeName="x" attributeType="float" />
      </visualProperty>
      <visualProperty name="NODE_Y_LOCATION" default="0.0">
        <passthroughMapping attributeName="y" attributeType="float" />
      </visualProperty>
    </node>
    <edge />
  </visualStyle>
</vizmap>
