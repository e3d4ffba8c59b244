<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<vizmap id="VizMap-cybridge" documentVersion="3.0">
  <!-- Generated from cybridge/views/styles.py. Do not edit. -->
  <visualStyle name="cybridge modules">
    <network>
      <visualProperty name="NETWORK_BACKGROUND_PAINT" default="#FFFFFF" />
      <visualProperty name="NETWORK_FORCE_HIGH_DETAIL" default="true" />
    </network>
    <node>
      <dependency name="nodeSizeLocked" value="true" />
      <dependency name="nodeCustomGraphicsSizeSync" value="false" />
      <visualProperty name="NODE_FILL_COLOR" default="#C4C4C4">
        <discreteMapping attributeName="module" attributeType="integer">
          <discreteMappingEntry attributeValue="1" value="#0072B2" />
          <discreteMappingEntry attributeValue="2" value="#E69F00" />
          <discreteMappingEntry attributeValue="3" value="#009E73" />
          <discreteMappingEntry attributeValue="4" value="#CC79A7" />
          <discreteMappingEntry attributeValue="5" value="#56B4E9" />
          <discreteMappingEntry attributeValue="6" value="#D55E00" />
          <discreteMappingEntry attributeValue="7" value="#F0E442" />
          <discreteMappingEntry attributeValue="8" value="#484018" />
          <discreteMappingEntry attributeValue="9" value="#A0F078" />
          <discreteMappingEntry attributeValue="10" value="#800070" />
          <discreteMappingEntry attributeValue="11" value="#2830A0" />
          <discreteMappingEntry attributeValue="12" value="#B0A058" />
          <discreteMappingEntry attributeValue="13" value="#9880F8" />
          <discreteMappingEntry attributeValue="14" value="#00F8A8" />
          <discreteMappingEntry attributeValue="15" value="#704050" />
          <discreteMappingEntry attributeValue="16" value="#B05048" />
          <discreteMappingEntry attributeValue="17" value="#884808" />
          <discreteMappingEntry attributeValue="18" value="#90E8F8" />
          <discreteMappingEntry attributeValue="19" value="#F87890" />
          <discreteMappingEntry attributeValue="20" value="#806090" />
          <discreteMappingEntry attributeValue="21" value="#F0B888" />
          <discreteMappingEntry attributeValue="22" value="#F878E0" />
          <discreteMappingEntry attributeValue="23" value="#709828" />
          <discreteMappingEntry attributeValue="24" value="#B80078" />
          <discreteMappingEntry attributeValue="25" value="#A00028" />
          <discreteMappingEntry attributeValue="26" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="27" value="#A8D040" />
          <discreteMappingEntry attributeValue="28" value="#007038" />
          <discreteMappingEntry attributeValue="29" value="#F04868" />
          <discreteMappingEntry attributeValue="30" value="#B060D0" />
          <discreteMappingEntry attributeValue="31" value="#78B098" />
          <discreteMappingEntry attributeValue="32" value="#683090" />
          <discreteMappingEntry attributeValue="33" value="#907030" />
          <discreteMappingEntry attributeValue="34" value="#B0B850" />
          <discreteMappingEntry attributeValue="35" value="#702858" />
          <discreteMappingEntry attributeValue="36" value="#7888C0" />
          <discreteMappingEntry attributeValue="37" value="#7050C8" />
          <discreteMappingEntry attributeValue="38" value="#801038" />
          <discreteMappingEntry attributeValue="39" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="40" value="#30D078" />
          <discreteMappingEntry attributeValue="41" value="#0072B2" />
          <discreteMappingEntry attributeValue="42" value="#E69F00" />
          <discreteMappingEntry attributeValue="43" value="#009E73" />
          <discreteMappingEntry attributeValue="44" value="#CC79A7" />
          <discreteMappingEntry attributeValue="45" value="#56B4E9" />
          <discreteMappingEntry attributeValue="46" value="#D55E00" />
          <discreteMappingEntry attributeValue="47" value="#F0E442" />
          <discreteMappingEntry attributeValue="48" value="#484018" />
          <discreteMappingEntry attributeValue="49" value="#A0F078" />
          <discreteMappingEntry attributeValue="50" value="#800070" />
          <discreteMappingEntry attributeValue="51" value="#2830A0" />
          <discreteMappingEntry attributeValue="52" value="#B0A058" />
          <discreteMappingEntry attributeValue="53" value="#9880F8" />
          <discreteMappingEntry attributeValue="54" value="#00F8A8" />
          <discreteMappingEntry attributeValue="55" value="#704050" />
          <discreteMappingEntry attributeValue="56" value="#B05048" />
          <discreteMappingEntry attributeValue="57" value="#884808" />
          <discreteMappingEntry attributeValue="58" value="#90E8F8" />
          <discreteMappingEntry attributeValue="59" value="#F87890" />
          <discreteMappingEntry attributeValue="60" value="#806090" />
          <discreteMappingEntry attributeValue="61" value="#F0B888" />
          <discreteMappingEntry attributeValue="62" value="#F878E0" />
          <discreteMappingEntry attributeValue="63" value="#709828" />
          <discreteMappingEntry attributeValue="64" value="#B80078" />
          <discreteMappingEntry attributeValue="65" value="#A00028" />
          <discreteMappingEntry attributeValue="66" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="67" value="#A8D040" />
          <discreteMappingEntry attributeValue="68" value="#007038" />
          <discreteMappingEntry attributeValue="69" value="#F04868" />
          <discreteMappingEntry attributeValue="70" value="#B060D0" />
          <discreteMappingEntry attributeValue="71" value="#78B098" />
          <discreteMappingEntry attributeValue="72" value="#683090" />
          <discreteMappingEntry attributeValue="73" value="#907030" />
          <discreteMappingEntry attributeValue="74" value="#B0B850" />
          <discreteMappingEntry attributeValue="75" value="#702858" />
          <discreteMappingEntry attributeValue="76" value="#7888C0" />
          <discreteMappingEntry attributeValue="77" value="#7050C8" />
          <discreteMappingEntry attributeValue="78" value="#801038" />
          <discreteMappingEntry attributeValue="79" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="80" value="#30D078" />
          <discreteMappingEntry attributeValue="81" value="#0072B2" />
          <discreteMappingEntry attributeValue="82" value="#E69F00" />
          <discreteMappingEntry attributeValue="83" value="#009E73" />
          <discreteMappingEntry attributeValue="84" value="#CC79A7" />
          <discreteMappingEntry attributeValue="85" value="#56B4E9" />
          <discreteMappingEntry attributeValue="86" value="#D55E00" />
          <discreteMappingEntry attributeValue="87" value="#F0E442" />
          <discreteMappingEntry attributeValue="88" value="#484018" />
          <discreteMappingEntry attributeValue="89" value="#A0F078" />
          <discreteMappingEntry attributeValue="90" value="#800070" />
          <discreteMappingEntry attributeValue="91" value="#2830A0" />
          <discreteMappingEntry attributeValue="92" value="#B0A058" />
          <discreteMappingEntry attributeValue="93" value="#9880F8" />
          <discreteMappingEntry attributeValue="94" value="#00F8A8" />
          <discreteMappingEntry attributeValue="95" value="#704050" />
          <discreteMappingEntry attributeValue="96" value="#B05048" />
          <discreteMappingEntry attributeValue="97" value="#884808" />
          <discreteMappingEntry attributeValue="98" value="#90E8F8" />
          <discreteMappingEntry attributeValue="99" value="#F87890" />
          <discreteMappingEntry attributeValue="100" value="#806090" />
          <discreteMappingEntry attributeValue="101" value="#F0B888" />
          <discreteMappingEntry attributeValue="102" value="#F878E0" />
          <discreteMappingEntry attributeValue="103" value="#709828" />
          <discreteMappingEntry attributeValue="104" value="#B80078" />
          <discreteMappingEntry attributeValue="105" value="#A00028" />
          <discreteMappingEntry attributeValue="106" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="107" value="#A8D040" />
          <discreteMappingEntry attributeValue="108" value="#007038" />
          <discreteMappingEntry attributeValue="109" value="#F04868" />
          <discreteMappingEntry attributeValue="110" value="#B060D0" />
          <discreteMappingEntry attributeValue="111" value="#78B098" />
          <discreteMappingEntry attributeValue="112" value="#683090" />
          <discreteMappingEntry attributeValue="113" value="#907030" />
          <discreteMappingEntry attributeValue="114" value="#B0B850" />
          <discreteMappingEntry attributeValue="115" value="#702858" />
          <discreteMappingEntry attributeValue="116" value="#7888C0" />
          <discreteMappingEntry attributeValue="117" value="#7050C8" />
          <discreteMappingEntry attributeValue="118" value="#801038" />
          <discreteMappingEntry attributeValue="119" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="120" value="#30D078" />
          <discreteMappingEntry attributeValue="121" value="#0072B2" />
          <discreteMappingEntry attributeValue="122" value="#E69F00" />
          <discreteMappingEntry attributeValue="123" value="#009E73" />
          <discreteMappingEntry attributeValue="124" value="#CC79A7" />
          <discreteMappingEntry attributeValue="125" value="#56B4E9" />
          <discreteMappingEntry attributeValue="126" value="#D55E00" />
          <discreteMappingEntry attributeValue="127" value="#F0E442" />
          <discreteMappingEntry attributeValue="128" value="#484018" />
          <discreteMappingEntry attributeValue="129" value="#A0F078" />
          <discreteMappingEntry attributeValue="130" value="#800070" />
          <discreteMappingEntry attributeValue="131" value="#2830A0" />
          <discreteMappingEntry attributeValue="132" value="#B0A058" />
          <discreteMappingEntry attributeValue="133" value="#9880F8" />
          <discreteMappingEntry attributeValue="134" value="#00F8A8" />
          <discreteMappingEntry attributeValue="135" value="#704050" />
          <discreteMappingEntry attributeValue="136" value="#B05048" />
          <discreteMappingEntry attributeValue="137" value="#884808" />
          <discreteMappingEntry attributeValue="138" value="#90E8F8" />
          <discreteMappingEntry attributeValue="139" value="#F87890" />
          <discreteMappingEntry attributeValue="140" value="#806090" />
          <discreteMappingEntry attributeValue="141" value="#F0B888" />
          <discreteMappingEntry attributeValue="142" value="#F878E0" />
          <discreteMappingEntry attributeValue="143" value="#709828" />
          <discreteMappingEntry attributeValue="144" value="#B80078" />
          <discreteMappingEntry attributeValue="145" value="#A00028" />
          <discreteMappingEntry attributeValue="146" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="147" value="#A8D040" />
          <discreteMappingEntry attributeValue="148" value="#007038" />
          <discreteMappingEntry attributeValue="149" value="#F04868" />
          <discreteMappingEntry attributeValue="150" value="#B060D0" />
          <discreteMappingEntry attributeValue="151" value="#78B098" />
          <discreteMappingEntry attributeValue="152" value="#683090" />
          <discreteMappingEntry attributeValue="153" value="#907030" />
          <discreteMappingEntry attributeValue="154" value="#B0B850" />
          <discreteMappingEntry attributeValue="155" value="#702858" />
          <discreteMappingEntry attributeValue="156" value="#7888C0" />
          <discreteMappingEntry attributeValue="157" value="#7050C8" />
          <discreteMappingEntry attributeValue="158" value="#801038" />
          <discreteMappingEntry attributeValue="159" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="160" value="#30D078" />
          <discreteMappingEntry attributeValue="161" value="#0072B2" />
          <discreteMappingEntry attributeValue="162" value="#E69F00" />
          <discreteMappingEntry attributeValue="163" value="#009E73" />
          <discreteMappingEntry attributeValue="164" value="#CC79A7" />
          <discreteMappingEntry attributeValue="165" value="#56B4E9" />
          <discreteMappingEntry attributeValue="166" value="#D55E00" />
          <discreteMappingEntry attributeValue="167" value="#F0E442" />
          <discreteMappingEntry attributeValue="168" value="#484018" />
          <discreteMappingEntry attributeValue="169" value="#A0F078" />
          <discreteMappingEntry attributeValue="170" value="#800070" />
          <discreteMappingEntry attributeValue="171" value="#2830A0" />
          <discreteMappingEntry attributeValue="172" value="#B0A058" />
          <discreteMappingEntry attributeValue="173" value="#9880F8" />
          <discreteMappingEntry attributeValue="174" value="#00F8A8" />
          <discreteMappingEntry attributeValue="175" value="#704050" />
          <discreteMappingEntry attributeValue="176" value="#B05048" />
          <discreteMappingEntry attributeValue="177" value="#884808" />
          <discreteMappingEntry attributeValue="178" value="#90E8F8" />
          <discreteMappingEntry attributeValue="179" value="#F87890" />
          <discreteMappingEntry attributeValue="180" value="#806090" />
          <discreteMappingEntry attributeValue="181" value="#F0B888" />
          <discreteMappingEntry attributeValue="182" value="#F878E0" />
          <discreteMappingEntry attributeValue="183" value="#709828" />
          <discreteMappingEntry attributeValue="184" value="#B80078" />
          <discreteMappingEntry attributeValue="185" value="#A00028" />
          <discreteMappingEntry attributeValue="186" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="187" value="#A8D040" />
          <discreteMappingEntry attributeValue="188" value="#007038" />
          <discreteMappingEntry attributeValue="189" value="#F04868" />
          <discreteMappingEntry attributeValue="190" value="#B060D0" />
          <discreteMappingEntry attributeValue="191" value="#78B098" />
          <discreteMappingEntry attributeValue="192" value="#683090" />
          <discreteMappingEntry attributeValue="193" value="#907030" />
          <discreteMappingEntry attributeValue="194" value="#B0B850" />
          <discreteMappingEntry attributeValue="195" value="#702858" />
          <discreteMappingEntry attributeValue="196" value="#7888C0" />
          <discreteMappingEntry attributeValue="197" value="#7050C8" />
          <discreteMappingEntry attributeValue="198" value="#801038" />
          <discreteMappingEntry attributeValue="199" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="200" value="#30D078" />
          <discreteMappingEntry attributeValue="201" value="#0072B2" />
          <discreteMappingEntry attributeValue="202" value="#E69F00" />
          <discreteMappingEntry attributeValue="203" value="#009E73" />
          <discreteMappingEntry attributeValue="204" value="#CC79A7" />
          <discreteMappingEntry attributeValue="205" value="#56B4E9" />
          <discreteMappingEntry attributeValue="206" value="#D55E00" />
          <discreteMappingEntry attributeValue="207" value="#F0E442" />
          <discreteMappingEntry attributeValue="208" value="#484018" />
          <discreteMappingEntry attributeValue="209" value="#A0F078" />
          <discreteMappingEntry attributeValue="210" value="#800070" />
          <discreteMappingEntry attributeValue="211" value="#2830A0" />
          <discreteMappingEntry attributeValue="212" value="#B0A058" />
          <discreteMappingEntry attributeValue="213" value="#9880F8" />
          <discreteMappingEntry attributeValue="214" value="#00F8A8" />
          <discreteMappingEntry attributeValue="215" value="#704050" />
          <discreteMappingEntry attributeValue="216" value="#B05048" />
          <discreteMappingEntry attributeValue="217" value="#884808" />
          <discreteMappingEntry attributeValue="218" value="#90E8F8" />
          <discreteMappingEntry attributeValue="219" value="#F87890" />
          <discreteMappingEntry attributeValue="220" value="#806090" />
          <discreteMappingEntry attributeValue="221" value="#F0B888" />
          <discreteMappingEntry attributeValue="222" value="#F878E0" />
          <discreteMappingEntry attributeValue="223" value="#709828" />
          <discreteMappingEntry attributeValue="224" value="#B80078" />
          <discreteMappingEntry attributeValue="225" value="#A00028" />
          <discreteMappingEntry attributeValue="226" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="227" value="#A8D040" />
          <discreteMappingEntry attributeValue="228" value="#007038" />
          <discreteMappingEntry attributeValue="229" value="#F04868" />
          <discreteMappingEntry attributeValue="230" value="#B060D0" />
          <discreteMappingEntry attributeValue="231" value="#78B098" />
          <discreteMappingEntry attributeValue="232" value="#683090" />
          <discreteMappingEntry attributeValue="233" value="#907030" />
          <discreteMappingEntry attributeValue="234" value="#B0B850" />
          <discreteMappingEntry attributeValue="235" value="#702858" />
          <discreteMappingEntry attributeValue="236" value="#7888C0" />
          <discreteMappingEntry attributeValue="237" value="#7050C8" />
          <discreteMappingEntry attributeValue="238" value="#801038" />
          <discreteMappingEntry attributeValue="239" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="240" value="#30D078" />
          <discreteMappingEntry attributeValue="241" value="#0072B2" />
          <discreteMappingEntry attributeValue="242" value="#E69F00" />
          <discreteMappingEntry attributeValue="243" value="#009E73" />
          <discreteMappingEntry attributeValue="244" value="#CC79A7" />
          <discreteMappingEntry attributeValue="245" value="#56B4E9" />
          <discreteMappingEntry attributeValue="246" value="#D55E00" />
          <discreteMappingEntry attributeValue="247" value="#F0E442" />
          <discreteMappingEntry attributeValue="248" value="#484018" />
          <discreteMappingEntry attributeValue="249" value="#A0F078" />
          <discreteMappingEntry attributeValue="250" value="#800070" />
          <discreteMappingEntry attributeValue="251" value="#2830A0" />
          <discreteMappingEntry attributeValue="252" value="#B0A058" />
          <discreteMappingEntry attributeValue="253" value="#9880F8" />
          <discreteMappingEntry attributeValue="254" value="#00F8A8" />
          <discreteMappingEntry attributeValue="255" value="#704050" />
          <discreteMappingEntry attributeValue="256" value="#B05048" />
          <discreteMappingEntry attributeValue="257" value="#884808" />
          <discreteMappingEntry attributeValue="258" value="#90E8F8" />
          <discreteMappingEntry attributeValue="259" value="#F87890" />
          <discreteMappingEntry attributeValue="260" value="#806090" />
          <discreteMappingEntry attributeValue="261" value="#F0B888" />
          <discreteMappingEntry attributeValue="262" value="#F878E0" />
          <discreteMappingEntry attributeValue="263" value="#709828" />
          <discreteMappingEntry attributeValue="264" value="#B80078" />
          <discreteMappingEntry attributeValue="265" value="#A00028" />
          <discreteMappingEntry attributeValue="266" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="267" value="#A8D040" />
          <discreteMappingEntry attributeValue="268" value="#007038" />
          <discreteMappingEntry attributeValue="269" value="#F04868" />
          <discreteMappingEntry attributeValue="270" value="#B060D0" />
          <discreteMappingEntry attributeValue="271" value="#78B098" />
          <discreteMappingEntry attributeValue="272" value="#683090" />
          <discreteMappingEntry attributeValue="273" value="#907030" />
          <discreteMappingEntry attributeValue="274" value="#B0B850" />
          <discreteMappingEntry attributeValue="275" value="#702858" />
          <discreteMappingEntry attributeValue="276" value="#7888C0" />
          <discreteMappingEntry attributeValue="277" value="#7050C8" />
          <discreteMappingEntry attributeValue="278" value="#801038" />
          <discreteMappingEntry attributeValue="279" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="280" value="#30D078" />
          <discreteMappingEntry attributeValue="281" value="#0072B2" />
          <discreteMappingEntry attributeValue="282" value="#E69F00" />
          <discreteMappingEntry attributeValue="283" value="#009E73" />
          <discreteMappingEntry attributeValue="284" value="#CC79A7" />
          <discreteMappingEntry attributeValue="285" value="#56B4E9" />
          <discreteMappingEntry attributeValue="286" value="#D55E00" />
          <discreteMappingEntry attributeValue="287" value="#F0E442" />
          <discreteMappingEntry attributeValue="288" value="#484018" />
          <discreteMappingEntry attributeValue="289" value="#A0F078" />
          <discreteMappingEntry attributeValue="290" value="#800070" />
          <discreteMappingEntry attributeValue="291" value="#2830A0" />
          <discreteMappingEntry attributeValue="292" value="#B0A058" />
          <discreteMappingEntry attributeValue="293" value="#9880F8" />
          <discreteMappingEntry attributeValue="294" value="#00F8A8" />
          <discreteMappingEntry attributeValue="295" value="#704050" />
          <discreteMappingEntry attributeValue="296" value="#B05048" />
          <discreteMappingEntry attributeValue="297" value="#884808" />
          <discreteMappingEntry attributeValue="298" value="#90E8F8" />
          <discreteMappingEntry attributeValue="299" value="#F87890" />
          <discreteMappingEntry attributeValue="300" value="#806090" />
          <discreteMappingEntry attributeValue="301" value="#F0B888" />
          <discreteMappingEntry attributeValue="302" value="#F878E0" />
          <discreteMappingEntry attributeValue="303" value="#709828" />
          <discreteMappingEntry attributeValue="304" value="#B80078" />
          <discreteMappingEntry attributeValue="305" value="#A00028" />
          <discreteMappingEntry attributeValue="306" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="307" value="#A8D040" />
          <discreteMappingEntry attributeValue="308" value="#007038" />
          <discreteMappingEntry attributeValue="309" value="#F04868" />
          <discreteMappingEntry attributeValue="310" value="#B060D0" />
          <discreteMappingEntry attributeValue="311" value="#78B098" />
          <discreteMappingEntry attributeValue="312" value="#683090" />
          <discreteMappingEntry attributeValue="313" value="#907030" />
          <discreteMappingEntry attributeValue="314" value="#B0B850" />
          <discreteMappingEntry attributeValue="315" value="#702858" />
          <discreteMappingEntry attributeValue="316" value="#7888C0" />
          <discreteMappingEntry attributeValue="317" value="#7050C8" />
          <discreteMappingEntry attributeValue="318" value="#801038" />
          <discreteMappingEntry attributeValue="319" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="320" value="#30D078" />
          <discreteMappingEntry attributeValue="321" value="#0072B2" />
          <discreteMappingEntry attributeValue="322" value="#E69F00" />
          <discreteMappingEntry attributeValue="323" value="#009E73" />
          <discreteMappingEntry attributeValue="324" value="#CC79A7" />
          <discreteMappingEntry attributeValue="325" value="#56B4E9" />
          <discreteMappingEntry attributeValue="326" value="#D55E00" />
          <discreteMappingEntry attributeValue="327" value="#F0E442" />
          <discreteMappingEntry attributeValue="328" value="#484018" />
          <discreteMappingEntry attributeValue="329" value="#A0F078" />
          <discreteMappingEntry attributeValue="330" value="#800070" />
          <discreteMappingEntry attributeValue="331" value="#2830A0" />
          <discreteMappingEntry attributeValue="332" value="#B0A058" />
          <discreteMappingEntry attributeValue="333" value="#9880F8" />
          <discreteMappingEntry attributeValue="334" value="#00F8A8" />
          <discreteMappingEntry attributeValue="335" value="#704050" />
          <discreteMappingEntry attributeValue="336" value="#B05048" />
          <discreteMappingEntry attributeValue="337" value="#884808" />
          <discreteMappingEntry attributeValue="338" value="#90E8F8" />
          <discreteMappingEntry attributeValue="339" value="#F87890" />
          <discreteMappingEntry attributeValue="340" value="#806090" />
          <discreteMappingEntry attributeValue="341" value="#F0B888" />
          <discreteMappingEntry attributeValue="342" value="#F878E0" />
          <discreteMappingEntry attributeValue="343" value="#709828" />
          <discreteMappingEntry attributeValue="344" value="#B80078" />
          <discreteMappingEntry attributeValue="345" value="#A00028" />
          <discreteMappingEntry attributeValue="346" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="347" value="#A8D040" />
          <discreteMappingEntry attributeValue="348" value="#007038" />
          <discreteMappingEntry attributeValue="349" value="#F04868" />
          <discreteMappingEntry attributeValue="350" value="#B060D0" />
          <discreteMappingEntry attributeValue="351" value="#78B098" />
          <discreteMappingEntry attributeValue="352" value="#683090" />
          <discreteMappingEntry attributeValue="353" value="#907030" />
          <discreteMappingEntry attributeValue="354" value="#B0B850" />
          <discreteMappingEntry attributeValue="355" value="#702858" />
          <discreteMappingEntry attributeValue="356" value="#7888C0" />
          <discreteMappingEntry attributeValue="357" value="#7050C8" />
          <discreteMappingEntry attributeValue="358" value="#801038" />
          <discreteMappingEntry attributeValue="359" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="360" value="#30D078" />
          <discreteMappingEntry attributeValue="361" value="#0072B2" />
          <discreteMappingEntry attributeValue="362" value="#E69F00" />
          <discreteMappingEntry attributeValue="363" value="#009E73" />
          <discreteMappingEntry attributeValue="364" value="#CC79A7" />
          <discreteMappingEntry attributeValue="365" value="#56B4E9" />
          <discreteMappingEntry attributeValue="366" value="#D55E00" />
          <discreteMappingEntry attributeValue="367" value="#F0E442" />
          <discreteMappingEntry attributeValue="368" value="#484018" />
          <discreteMappingEntry attributeValue="369" value="#A0F078" />
          <discreteMappingEntry attributeValue="370" value="#800070" />
          <discreteMappingEntry attributeValue="371" value="#2830A0" />
          <discreteMappingEntry attributeValue="372" value="#B0A058" />
          <discreteMappingEntry attributeValue="373" value="#9880F8" />
          <discreteMappingEntry attributeValue="374" value="#00F8A8" />
          <discreteMappingEntry attributeValue="375" value="#704050" />
          <discreteMappingEntry attributeValue="376" value="#B05048" />
          <discreteMappingEntry attributeValue="377" value="#884808" />
          <discreteMappingEntry attributeValue="378" value="#90E8F8" />
          <discreteMappingEntry attributeValue="379" value="#F87890" />
          <discreteMappingEntry attributeValue="380" value="#806090" />
          <discreteMappingEntry attributeValue="381" value="#F0B888" />
          <discreteMappingEntry attributeValue="382" value="#F878E0" />
          <discreteMappingEntry attributeValue="383" value="#709828" />
          <discreteMappingEntry attributeValue="384" value="#B80078" />
          <discreteMappingEntry attributeValue="385" value="#A00028" />
          <discreteMappingEntry attributeValue="386" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="387" value="#A8D040" />
          <discreteMappingEntry attributeValue="388" value="#007038" />
          <discreteMappingEntry attributeValue="389" value="#F04868" />
          <discreteMappingEntry attributeValue="390" value="#B060D0" />
          <discreteMappingEntry attributeValue="391" value="#78B098" />
          <discreteMappingEntry attributeValue="392" value="#683090" />
          <discreteMappingEntry attributeValue="393" value="#907030" />
          <discreteMappingEntry attributeValue="394" value="#B0B850" />
          <discreteMappingEntry attributeValue="395" value="#702858" />
          <discreteMappingEntry attributeValue="396" value="#7888C0" />
          <discreteMappingEntry attributeValue="397" value="#7050C8" />
          <discreteMappingEntry attributeValue="398" value="#801038" />
          <discreteMappingEntry attributeValue="399" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="400" value="#30D078" />
        </discreteMapping>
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
