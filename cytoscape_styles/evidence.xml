<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<vizmap id="VizMap-cybridge" documentVersion="3.0">
  <!-- Generated from cybridge/views/styles.py. Do not edit. -->
  <visualStyle name="cybridge evidence">
    <network>
      <visualProperty name="NETWORK_BACKGROUND_PAINT" default="#FFFFFF" />
      <visualProperty name="NETWORK_FORCE_HIGH_DETAIL" default="true" />
    </network>
    <node>
      <dependency name="nodeSizeLocked" value="true" />
      <dependency name="nodeCustomGraphicsSizeSync" value="false" />
      <visualProperty name="NODE_FILL_COLOR" default="#B9BEC5" />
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
      <visualProperty name="NODE_BORDER_PAINT" default="#FFFFFF">
        <discreteMapping attributeName="role" attributeType="string">
          <discreteMappingEntry attributeValue="hub" value="#1F2328" />
          <discreteMappingEntry attributeValue="engnet_hub" value="#1F2328" />
          <discreteMappingEntry attributeValue="focus" value="#FF1F1F" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_BORDER_WIDTH" default="1.0">
        <discreteMapping attributeName="role" attributeType="string">
          <discreteMappingEntry attributeValue="hub" value="4.0" />
          <discreteMappingEntry attributeValue="engnet_hub" value="2.0" />
          <discreteMappingEntry attributeValue="focus" value="5.0" />
        </discreteMapping>
      </visualProperty>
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
        <discreteMapping attributeName="evidence" attributeType="string">
          <discreteMappingEntry attributeValue="spearman+kendall+nmi" value="#0072B2" />
          <discreteMappingEntry attributeValue="spearman+kendall" value="#E69F00" />
          <discreteMappingEntry attributeValue="spearman+nmi" value="#009E73" />
          <discreteMappingEntry attributeValue="kendall+nmi" value="#CC79A7" />
          <discreteMappingEntry attributeValue="spearman" value="#56B4E9" />
          <discreteMappingEntry attributeValue="kendall" value="#D55E00" />
          <discreteMappingEntry attributeValue="nmi" value="#484018" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_TRANSPARENCY" default="178">
        <discreteMapping attributeName="span" attributeType="string">
          <discreteMappingEntry attributeValue="between" value="64" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_WIDTH" default="1.0">
        <continuousMapping attributeName="weight" attributeType="float">
          <continuousMappingPoint lesserValue="1.0" equalValue="1.0" greaterValue="1.0" attrValue="0.3" />
          <continuousMappingPoint lesserValue="4.5" equalValue="4.5" greaterValue="4.5" attrValue="1.0" />
        </continuousMapping>
      </visualProperty>
      <visualProperty name="EDGE_LINE_TYPE" default="SOLID">
        <discreteMapping attributeName="kind" attributeType="string">
          <discreteMappingEntry attributeValue="tree" value="SOLID" />
          <discreteMappingEntry attributeValue="hub" value="EQUAL_DASH" />
          <discreteMappingEntry attributeValue="link" value="DOT" />
        </discreteMapping>
      </visualProperty>
    </edge>
  </visualStyle>
</vizmap>
