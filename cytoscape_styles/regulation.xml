<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<vizmap id="VizMap-cybridge" documentVersion="3.0">
  <!-- Generated from cybridge/views/styles.py. Do not edit. -->
  <visualStyle name="cybridge regulation">
    <network>
      <visualProperty name="NETWORK_BACKGROUND_PAINT" default="#FFFFFF" />
      <visualProperty name="NETWORK_FORCE_HIGH_DETAIL" default="true" />
    </network>
    <node>
      <dependency name="nodeSizeLocked" value="true" />
      <dependency name="nodeCustomGraphicsSizeSync" value="false" />
      <visualProperty name="NODE_FILL_COLOR" default="#FFFFFF">
        <continuousMapping attributeName="log2_fold_change" attributeType="float">
          <continuousMappingPoint lesserValue="#2166AC" equalValue="#2166AC" greaterValue="#2166AC" attrValue="-2.0" />
          <continuousMappingPoint lesserValue="#EDEDED" equalValue="#EDEDED" greaterValue="#EDEDED" attrValue="0.0" />
          <continuousMappingPoint lesserValue="#B2182B" equalValue="#B2182B" greaterValue="#B2182B" attrValue="2.0" />
        </continuousMapping>
      </visualProperty>
      <visualProperty name="NODE_TRANSPARENCY" default="255" />
      <visualProperty name="NODE_SIZE" default="22.0">
        <continuousMapping attributeName="degree" attributeType="float">
          <continuousMappingPoint lesserValue="22.0" equalValue="22.0" greaterValue="22.0" attrValue="1.0" />
          <continuousMappingPoint lesserValue="29.0" equalValue="29.0" greaterValue="29.0" attrValue="4.0" />
          <continuousMappingPoint lesserValue="36.0" equalValue="36.0" greaterValue="36.0" attrValue="12.0" />
          <continuousMappingPoint lesserValue="42.0" equalValue="42.0" greaterValue="42.0" attrValue="40.0" />
        </continuousMapping>
      </visualProperty>
      <visualProperty name="NODE_SHAPE" default="ELLIPSE">
        <discreteMapping attributeName="role" attributeType="string">
          <discreteMappingEntry attributeValue="hub" value="DIAMOND" />
          <discreteMappingEntry attributeValue="engnet_hub" value="DIAMOND" />
          <discreteMappingEntry attributeValue="focus" value="RECTANGLE" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_BORDER_PAINT" default="#8F97A1" />
      <visualProperty name="NODE_BORDER_WIDTH" default="1.0" />
      <visualProperty name="NODE_LABEL" default="">
        <passthroughMapping attributeName="label" attributeType="string" />
      </visualProperty>
      <visualProperty name="NODE_LABEL_COLOR" default="#1F2328" />
      <visualProperty name="NODE_LABEL_FONT_SIZE" default="11">
        <passthroughMapping attributeName="label_size" attributeType="integer" />
      </visualProperty>
      <visualProperty name="NODE_LABEL_WIDTH" default="10000.0" />
      <visualProperty name="NODE_LABEL_POSITION" default="S,N,c,0.00,2.00" />
      <visualProperty name="NODE_Z_LOCATION" default="0.0">
        <passthroughMapping attributeName="layer" attributeType="float" />
      </visualProperty>
    </node>
    <edge>
      <visualProperty name="EDGE_STROKE_UNSELECTED_PAINT" default="#8F97A1">
        <discreteMapping attributeName="sign" attributeType="string">
          <discreteMappingEntry attributeValue="positive" value="#8F97A1" />
          <discreteMappingEntry attributeValue="negative" value="#C2378F" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_TRANSPARENCY" default="204">
        <discreteMapping attributeName="emphasis" attributeType="string">
          <discreteMappingEntry attributeValue="faint" value="51" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_WIDTH" default="1.0">
        <continuousMapping attributeName="weight" attributeType="float">
          <continuousMappingPoint lesserValue="1.0" equalValue="1.0" greaterValue="1.0" attrValue="0.3" />
          <continuousMappingPoint lesserValue="4.5" equalValue="4.5" greaterValue="4.5" attrValue="1.0" />
        </continuousMapping>
      </visualProperty>
      <visualProperty name="EDGE_LINE_TYPE" default="SOLID">
        <discreteMapping attributeName="line" attributeType="string">
          <discreteMappingEntry attributeValue="negative" value="EQUAL_DASH" />
          <discreteMappingEntry attributeValue="link" value="DOT" />
        </discreteMapping>
      </visualProperty>
    </edge>
  </visualStyle>
</vizmap>
