<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<vizmap id="VizMap-cybridge" documentVersion="3.0">
  <!-- Generated from cybridge/views/styles.py. Do not edit. -->
  <visualStyle name="cybridge groups">
    <network>
      <visualProperty name="NETWORK_BACKGROUND_PAINT" default="#FFFFFF" />
      <visualProperty name="NETWORK_FORCE_HIGH_DETAIL" default="true" />
    </network>
    <node>
      <dependency name="nodeSizeLocked" value="true" />
      <dependency name="nodeCustomGraphicsSizeSync" value="false" />
      <visualProperty name="NODE_FILL_COLOR" default="#C4C4C4">
        <discreteMapping attributeName="group" attributeType="integer">
          <discreteMappingEntry attributeValue="1" value="#A0F078" />
          <discreteMappingEntry attributeValue="2" value="#800070" />
          <discreteMappingEntry attributeValue="3" value="#2830A0" />
          <discreteMappingEntry attributeValue="4" value="#B0A058" />
          <discreteMappingEntry attributeValue="5" value="#9880F8" />
          <discreteMappingEntry attributeValue="6" value="#00F8A8" />
          <discreteMappingEntry attributeValue="7" value="#704050" />
          <discreteMappingEntry attributeValue="8" value="#B05048" />
          <discreteMappingEntry attributeValue="9" value="#884808" />
          <discreteMappingEntry attributeValue="10" value="#90E8F8" />
          <discreteMappingEntry attributeValue="11" value="#F87890" />
          <discreteMappingEntry attributeValue="12" value="#806090" />
          <discreteMappingEntry attributeValue="13" value="#F0B888" />
          <discreteMappingEntry attributeValue="14" value="#F878E0" />
          <discreteMappingEntry attributeValue="15" value="#709828" />
          <discreteMappingEntry attributeValue="16" value="#B80078" />
          <discreteMappingEntry attributeValue="17" value="#A00028" />
          <discreteMappingEntry attributeValue="18" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="19" value="#A8D040" />
          <discreteMappingEntry attributeValue="20" value="#007038" />
          <discreteMappingEntry attributeValue="21" value="#F04868" />
          <discreteMappingEntry attributeValue="22" value="#B060D0" />
          <discreteMappingEntry attributeValue="23" value="#78B098" />
          <discreteMappingEntry attributeValue="24" value="#683090" />
          <discreteMappingEntry attributeValue="25" value="#907030" />
          <discreteMappingEntry attributeValue="26" value="#B0B850" />
          <discreteMappingEntry attributeValue="27" value="#702858" />
          <discreteMappingEntry attributeValue="28" value="#7888C0" />
          <discreteMappingEntry attributeValue="29" value="#7050C8" />
          <discreteMappingEntry attributeValue="30" value="#801038" />
          <discreteMappingEntry attributeValue="31" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="32" value="#30D078" />
          <discreteMappingEntry attributeValue="33" value="#0072B2" />
          <discreteMappingEntry attributeValue="34" value="#E69F00" />
          <discreteMappingEntry attributeValue="35" value="#009E73" />
          <discreteMappingEntry attributeValue="36" value="#CC79A7" />
          <discreteMappingEntry attributeValue="37" value="#56B4E9" />
          <discreteMappingEntry attributeValue="38" value="#D55E00" />
          <discreteMappingEntry attributeValue="39" value="#F0E442" />
          <discreteMappingEntry attributeValue="40" value="#484018" />
          <discreteMappingEntry attributeValue="41" value="#A0F078" />
          <discreteMappingEntry attributeValue="42" value="#800070" />
          <discreteMappingEntry attributeValue="43" value="#2830A0" />
          <discreteMappingEntry attributeValue="44" value="#B0A058" />
          <discreteMappingEntry attributeValue="45" value="#9880F8" />
          <discreteMappingEntry attributeValue="46" value="#00F8A8" />
          <discreteMappingEntry attributeValue="47" value="#704050" />
          <discreteMappingEntry attributeValue="48" value="#B05048" />
          <discreteMappingEntry attributeValue="49" value="#884808" />
          <discreteMappingEntry attributeValue="50" value="#90E8F8" />
          <discreteMappingEntry attributeValue="51" value="#F87890" />
          <discreteMappingEntry attributeValue="52" value="#806090" />
          <discreteMappingEntry attributeValue="53" value="#F0B888" />
          <discreteMappingEntry attributeValue="54" value="#F878E0" />
          <discreteMappingEntry attributeValue="55" value="#709828" />
          <discreteMappingEntry attributeValue="56" value="#B80078" />
          <discreteMappingEntry attributeValue="57" value="#A00028" />
          <discreteMappingEntry attributeValue="58" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="59" value="#A8D040" />
          <discreteMappingEntry attributeValue="60" value="#007038" />
          <discreteMappingEntry attributeValue="61" value="#F04868" />
          <discreteMappingEntry attributeValue="62" value="#B060D0" />
          <discreteMappingEntry attributeValue="63" value="#78B098" />
          <discreteMappingEntry attributeValue="64" value="#683090" />
          <discreteMappingEntry attributeValue="65" value="#907030" />
          <discreteMappingEntry attributeValue="66" value="#B0B850" />
          <discreteMappingEntry attributeValue="67" value="#702858" />
          <discreteMappingEntry attributeValue="68" value="#7888C0" />
          <discreteMappingEntry attributeValue="69" value="#7050C8" />
          <discreteMappingEntry attributeValue="70" value="#801038" />
          <discreteMappingEntry attributeValue="71" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="72" value="#30D078" />
          <discreteMappingEntry attributeValue="73" value="#0072B2" />
          <discreteMappingEntry attributeValue="74" value="#E69F00" />
          <discreteMappingEntry attributeValue="75" value="#009E73" />
          <discreteMappingEntry attributeValue="76" value="#CC79A7" />
          <discreteMappingEntry attributeValue="77" value="#56B4E9" />
          <discreteMappingEntry attributeValue="78" value="#D55E00" />
          <discreteMappingEntry attributeValue="79" value="#F0E442" />
          <discreteMappingEntry attributeValue="80" value="#484018" />
          <discreteMappingEntry attributeValue="81" value="#A0F078" />
          <discreteMappingEntry attributeValue="82" value="#800070" />
          <discreteMappingEntry attributeValue="83" value="#2830A0" />
          <discreteMappingEntry attributeValue="84" value="#B0A058" />
          <discreteMappingEntry attributeValue="85" value="#9880F8" />
          <discreteMappingEntry attributeValue="86" value="#00F8A8" />
          <discreteMappingEntry attributeValue="87" value="#704050" />
          <discreteMappingEntry attributeValue="88" value="#B05048" />
          <discreteMappingEntry attributeValue="89" value="#884808" />
          <discreteMappingEntry attributeValue="90" value="#90E8F8" />
          <discreteMappingEntry attributeValue="91" value="#F87890" />
          <discreteMappingEntry attributeValue="92" value="#806090" />
          <discreteMappingEntry attributeValue="93" value="#F0B888" />
          <discreteMappingEntry attributeValue="94" value="#F878E0" />
          <discreteMappingEntry attributeValue="95" value="#709828" />
          <discreteMappingEntry attributeValue="96" value="#B80078" />
          <discreteMappingEntry attributeValue="97" value="#A00028" />
          <discreteMappingEntry attributeValue="98" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="99" value="#A8D040" />
          <discreteMappingEntry attributeValue="100" value="#007038" />
          <discreteMappingEntry attributeValue="101" value="#F04868" />
          <discreteMappingEntry attributeValue="102" value="#B060D0" />
          <discreteMappingEntry attributeValue="103" value="#78B098" />
          <discreteMappingEntry attributeValue="104" value="#683090" />
          <discreteMappingEntry attributeValue="105" value="#907030" />
          <discreteMappingEntry attributeValue="106" value="#B0B850" />
          <discreteMappingEntry attributeValue="107" value="#702858" />
          <discreteMappingEntry attributeValue="108" value="#7888C0" />
          <discreteMappingEntry attributeValue="109" value="#7050C8" />
          <discreteMappingEntry attributeValue="110" value="#801038" />
          <discreteMappingEntry attributeValue="111" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="112" value="#30D078" />
          <discreteMappingEntry attributeValue="113" value="#0072B2" />
          <discreteMappingEntry attributeValue="114" value="#E69F00" />
          <discreteMappingEntry attributeValue="115" value="#009E73" />
          <discreteMappingEntry attributeValue="116" value="#CC79A7" />
          <discreteMappingEntry attributeValue="117" value="#56B4E9" />
          <discreteMappingEntry attributeValue="118" value="#D55E00" />
          <discreteMappingEntry attributeValue="119" value="#F0E442" />
          <discreteMappingEntry attributeValue="120" value="#484018" />
          <discreteMappingEntry attributeValue="121" value="#A0F078" />
          <discreteMappingEntry attributeValue="122" value="#800070" />
          <discreteMappingEntry attributeValue="123" value="#2830A0" />
          <discreteMappingEntry attributeValue="124" value="#B0A058" />
          <discreteMappingEntry attributeValue="125" value="#9880F8" />
          <discreteMappingEntry attributeValue="126" value="#00F8A8" />
          <discreteMappingEntry attributeValue="127" value="#704050" />
          <discreteMappingEntry attributeValue="128" value="#B05048" />
          <discreteMappingEntry attributeValue="129" value="#884808" />
          <discreteMappingEntry attributeValue="130" value="#90E8F8" />
          <discreteMappingEntry attributeValue="131" value="#F87890" />
          <discreteMappingEntry attributeValue="132" value="#806090" />
          <discreteMappingEntry attributeValue="133" value="#F0B888" />
          <discreteMappingEntry attributeValue="134" value="#F878E0" />
          <discreteMappingEntry attributeValue="135" value="#709828" />
          <discreteMappingEntry attributeValue="136" value="#B80078" />
          <discreteMappingEntry attributeValue="137" value="#A00028" />
          <discreteMappingEntry attributeValue="138" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="139" value="#A8D040" />
          <discreteMappingEntry attributeValue="140" value="#007038" />
          <discreteMappingEntry attributeValue="141" value="#F04868" />
          <discreteMappingEntry attributeValue="142" value="#B060D0" />
          <discreteMappingEntry attributeValue="143" value="#78B098" />
          <discreteMappingEntry attributeValue="144" value="#683090" />
          <discreteMappingEntry attributeValue="145" value="#907030" />
          <discreteMappingEntry attributeValue="146" value="#B0B850" />
          <discreteMappingEntry attributeValue="147" value="#702858" />
          <discreteMappingEntry attributeValue="148" value="#7888C0" />
          <discreteMappingEntry attributeValue="149" value="#7050C8" />
          <discreteMappingEntry attributeValue="150" value="#801038" />
          <discreteMappingEntry attributeValue="151" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="152" value="#30D078" />
          <discreteMappingEntry attributeValue="153" value="#0072B2" />
          <discreteMappingEntry attributeValue="154" value="#E69F00" />
          <discreteMappingEntry attributeValue="155" value="#009E73" />
          <discreteMappingEntry attributeValue="156" value="#CC79A7" />
          <discreteMappingEntry attributeValue="157" value="#56B4E9" />
          <discreteMappingEntry attributeValue="158" value="#D55E00" />
          <discreteMappingEntry attributeValue="159" value="#F0E442" />
          <discreteMappingEntry attributeValue="160" value="#484018" />
          <discreteMappingEntry attributeValue="161" value="#A0F078" />
          <discreteMappingEntry attributeValue="162" value="#800070" />
          <discreteMappingEntry attributeValue="163" value="#2830A0" />
          <discreteMappingEntry attributeValue="164" value="#B0A058" />
          <discreteMappingEntry attributeValue="165" value="#9880F8" />
          <discreteMappingEntry attributeValue="166" value="#00F8A8" />
          <discreteMappingEntry attributeValue="167" value="#704050" />
          <discreteMappingEntry attributeValue="168" value="#B05048" />
          <discreteMappingEntry attributeValue="169" value="#884808" />
          <discreteMappingEntry attributeValue="170" value="#90E8F8" />
          <discreteMappingEntry attributeValue="171" value="#F87890" />
          <discreteMappingEntry attributeValue="172" value="#806090" />
          <discreteMappingEntry attributeValue="173" value="#F0B888" />
          <discreteMappingEntry attributeValue="174" value="#F878E0" />
          <discreteMappingEntry attributeValue="175" value="#709828" />
          <discreteMappingEntry attributeValue="176" value="#B80078" />
          <discreteMappingEntry attributeValue="177" value="#A00028" />
          <discreteMappingEntry attributeValue="178" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="179" value="#A8D040" />
          <discreteMappingEntry attributeValue="180" value="#007038" />
          <discreteMappingEntry attributeValue="181" value="#F04868" />
          <discreteMappingEntry attributeValue="182" value="#B060D0" />
          <discreteMappingEntry attributeValue="183" value="#78B098" />
          <discreteMappingEntry attributeValue="184" value="#683090" />
          <discreteMappingEntry attributeValue="185" value="#907030" />
          <discreteMappingEntry attributeValue="186" value="#B0B850" />
          <discreteMappingEntry attributeValue="187" value="#702858" />
          <discreteMappingEntry attributeValue="188" value="#7888C0" />
          <discreteMappingEntry attributeValue="189" value="#7050C8" />
          <discreteMappingEntry attributeValue="190" value="#801038" />
          <discreteMappingEntry attributeValue="191" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="192" value="#30D078" />
          <discreteMappingEntry attributeValue="193" value="#0072B2" />
          <discreteMappingEntry attributeValue="194" value="#E69F00" />
          <discreteMappingEntry attributeValue="195" value="#009E73" />
          <discreteMappingEntry attributeValue="196" value="#CC79A7" />
          <discreteMappingEntry attributeValue="197" value="#56B4E9" />
          <discreteMappingEntry attributeValue="198" value="#D55E00" />
          <discreteMappingEntry attributeValue="199" value="#F0E442" />
          <discreteMappingEntry attributeValue="200" value="#484018" />
          <discreteMappingEntry attributeValue="201" value="#A0F078" />
          <discreteMappingEntry attributeValue="202" value="#800070" />
          <discreteMappingEntry attributeValue="203" value="#2830A0" />
          <discreteMappingEntry attributeValue="204" value="#B0A058" />
          <discreteMappingEntry attributeValue="205" value="#9880F8" />
          <discreteMappingEntry attributeValue="206" value="#00F8A8" />
          <discreteMappingEntry attributeValue="207" value="#704050" />
          <discreteMappingEntry attributeValue="208" value="#B05048" />
          <discreteMappingEntry attributeValue="209" value="#884808" />
          <discreteMappingEntry attributeValue="210" value="#90E8F8" />
          <discreteMappingEntry attributeValue="211" value="#F87890" />
          <discreteMappingEntry attributeValue="212" value="#806090" />
          <discreteMappingEntry attributeValue="213" value="#F0B888" />
          <discreteMappingEntry attributeValue="214" value="#F878E0" />
          <discreteMappingEntry attributeValue="215" value="#709828" />
          <discreteMappingEntry attributeValue="216" value="#B80078" />
          <discreteMappingEntry attributeValue="217" value="#A00028" />
          <discreteMappingEntry attributeValue="218" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="219" value="#A8D040" />
          <discreteMappingEntry attributeValue="220" value="#007038" />
          <discreteMappingEntry attributeValue="221" value="#F04868" />
          <discreteMappingEntry attributeValue="222" value="#B060D0" />
          <discreteMappingEntry attributeValue="223" value="#78B098" />
          <discreteMappingEntry attributeValue="224" value="#683090" />
          <discreteMappingEntry attributeValue="225" value="#907030" />
          <discreteMappingEntry attributeValue="226" value="#B0B850" />
          <discreteMappingEntry attributeValue="227" value="#702858" />
          <discreteMappingEntry attributeValue="228" value="#7888C0" />
          <discreteMappingEntry attributeValue="229" value="#7050C8" />
          <discreteMappingEntry attributeValue="230" value="#801038" />
          <discreteMappingEntry attributeValue="231" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="232" value="#30D078" />
          <discreteMappingEntry attributeValue="233" value="#0072B2" />
          <discreteMappingEntry attributeValue="234" value="#E69F00" />
          <discreteMappingEntry attributeValue="235" value="#009E73" />
          <discreteMappingEntry attributeValue="236" value="#CC79A7" />
          <discreteMappingEntry attributeValue="237" value="#56B4E9" />
          <discreteMappingEntry attributeValue="238" value="#D55E00" />
          <discreteMappingEntry attributeValue="239" value="#F0E442" />
          <discreteMappingEntry attributeValue="240" value="#484018" />
          <discreteMappingEntry attributeValue="241" value="#A0F078" />
          <discreteMappingEntry attributeValue="242" value="#800070" />
          <discreteMappingEntry attributeValue="243" value="#2830A0" />
          <discreteMappingEntry attributeValue="244" value="#B0A058" />
          <discreteMappingEntry attributeValue="245" value="#9880F8" />
          <discreteMappingEntry attributeValue="246" value="#00F8A8" />
          <discreteMappingEntry attributeValue="247" value="#704050" />
          <discreteMappingEntry attributeValue="248" value="#B05048" />
          <discreteMappingEntry attributeValue="249" value="#884808" />
          <discreteMappingEntry attributeValue="250" value="#90E8F8" />
          <discreteMappingEntry attributeValue="251" value="#F87890" />
          <discreteMappingEntry attributeValue="252" value="#806090" />
          <discreteMappingEntry attributeValue="253" value="#F0B888" />
          <discreteMappingEntry attributeValue="254" value="#F878E0" />
          <discreteMappingEntry attributeValue="255" value="#709828" />
          <discreteMappingEntry attributeValue="256" value="#B80078" />
          <discreteMappingEntry attributeValue="257" value="#A00028" />
          <discreteMappingEntry attributeValue="258" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="259" value="#A8D040" />
          <discreteMappingEntry attributeValue="260" value="#007038" />
          <discreteMappingEntry attributeValue="261" value="#F04868" />
          <discreteMappingEntry attributeValue="262" value="#B060D0" />
          <discreteMappingEntry attributeValue="263" value="#78B098" />
          <discreteMappingEntry attributeValue="264" value="#683090" />
          <discreteMappingEntry attributeValue="265" value="#907030" />
          <discreteMappingEntry attributeValue="266" value="#B0B850" />
          <discreteMappingEntry attributeValue="267" value="#702858" />
          <discreteMappingEntry attributeValue="268" value="#7888C0" />
          <discreteMappingEntry attributeValue="269" value="#7050C8" />
          <discreteMappingEntry attributeValue="270" value="#801038" />
          <discreteMappingEntry attributeValue="271" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="272" value="#30D078" />
          <discreteMappingEntry attributeValue="273" value="#0072B2" />
          <discreteMappingEntry attributeValue="274" value="#E69F00" />
          <discreteMappingEntry attributeValue="275" value="#009E73" />
          <discreteMappingEntry attributeValue="276" value="#CC79A7" />
          <discreteMappingEntry attributeValue="277" value="#56B4E9" />
          <discreteMappingEntry attributeValue="278" value="#D55E00" />
          <discreteMappingEntry attributeValue="279" value="#F0E442" />
          <discreteMappingEntry attributeValue="280" value="#484018" />
          <discreteMappingEntry attributeValue="281" value="#A0F078" />
          <discreteMappingEntry attributeValue="282" value="#800070" />
          <discreteMappingEntry attributeValue="283" value="#2830A0" />
          <discreteMappingEntry attributeValue="284" value="#B0A058" />
          <discreteMappingEntry attributeValue="285" value="#9880F8" />
          <discreteMappingEntry attributeValue="286" value="#00F8A8" />
          <discreteMappingEntry attributeValue="287" value="#704050" />
          <discreteMappingEntry attributeValue="288" value="#B05048" />
          <discreteMappingEntry attributeValue="289" value="#884808" />
          <discreteMappingEntry attributeValue="290" value="#90E8F8" />
          <discreteMappingEntry attributeValue="291" value="#F87890" />
          <discreteMappingEntry attributeValue="292" value="#806090" />
          <discreteMappingEntry attributeValue="293" value="#F0B888" />
          <discreteMappingEntry attributeValue="294" value="#F878E0" />
          <discreteMappingEntry attributeValue="295" value="#709828" />
          <discreteMappingEntry attributeValue="296" value="#B80078" />
          <discreteMappingEntry attributeValue="297" value="#A00028" />
          <discreteMappingEntry attributeValue="298" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="299" value="#A8D040" />
          <discreteMappingEntry attributeValue="300" value="#007038" />
          <discreteMappingEntry attributeValue="301" value="#F04868" />
          <discreteMappingEntry attributeValue="302" value="#B060D0" />
          <discreteMappingEntry attributeValue="303" value="#78B098" />
          <discreteMappingEntry attributeValue="304" value="#683090" />
          <discreteMappingEntry attributeValue="305" value="#907030" />
          <discreteMappingEntry attributeValue="306" value="#B0B850" />
          <discreteMappingEntry attributeValue="307" value="#702858" />
          <discreteMappingEntry attributeValue="308" value="#7888C0" />
          <discreteMappingEntry attributeValue="309" value="#7050C8" />
          <discreteMappingEntry attributeValue="310" value="#801038" />
          <discreteMappingEntry attributeValue="311" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="312" value="#30D078" />
          <discreteMappingEntry attributeValue="313" value="#0072B2" />
          <discreteMappingEntry attributeValue="314" value="#E69F00" />
          <discreteMappingEntry attributeValue="315" value="#009E73" />
          <discreteMappingEntry attributeValue="316" value="#CC79A7" />
          <discreteMappingEntry attributeValue="317" value="#56B4E9" />
          <discreteMappingEntry attributeValue="318" value="#D55E00" />
          <discreteMappingEntry attributeValue="319" value="#F0E442" />
          <discreteMappingEntry attributeValue="320" value="#484018" />
          <discreteMappingEntry attributeValue="321" value="#A0F078" />
          <discreteMappingEntry attributeValue="322" value="#800070" />
          <discreteMappingEntry attributeValue="323" value="#2830A0" />
          <discreteMappingEntry attributeValue="324" value="#B0A058" />
          <discreteMappingEntry attributeValue="325" value="#9880F8" />
          <discreteMappingEntry attributeValue="326" value="#00F8A8" />
          <discreteMappingEntry attributeValue="327" value="#704050" />
          <discreteMappingEntry attributeValue="328" value="#B05048" />
          <discreteMappingEntry attributeValue="329" value="#884808" />
          <discreteMappingEntry attributeValue="330" value="#90E8F8" />
          <discreteMappingEntry attributeValue="331" value="#F87890" />
          <discreteMappingEntry attributeValue="332" value="#806090" />
          <discreteMappingEntry attributeValue="333" value="#F0B888" />
          <discreteMappingEntry attributeValue="334" value="#F878E0" />
          <discreteMappingEntry attributeValue="335" value="#709828" />
          <discreteMappingEntry attributeValue="336" value="#B80078" />
          <discreteMappingEntry attributeValue="337" value="#A00028" />
          <discreteMappingEntry attributeValue="338" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="339" value="#A8D040" />
          <discreteMappingEntry attributeValue="340" value="#007038" />
          <discreteMappingEntry attributeValue="341" value="#F04868" />
          <discreteMappingEntry attributeValue="342" value="#B060D0" />
          <discreteMappingEntry attributeValue="343" value="#78B098" />
          <discreteMappingEntry attributeValue="344" value="#683090" />
          <discreteMappingEntry attributeValue="345" value="#907030" />
          <discreteMappingEntry attributeValue="346" value="#B0B850" />
          <discreteMappingEntry attributeValue="347" value="#702858" />
          <discreteMappingEntry attributeValue="348" value="#7888C0" />
          <discreteMappingEntry attributeValue="349" value="#7050C8" />
          <discreteMappingEntry attributeValue="350" value="#801038" />
          <discreteMappingEntry attributeValue="351" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="352" value="#30D078" />
          <discreteMappingEntry attributeValue="353" value="#0072B2" />
          <discreteMappingEntry attributeValue="354" value="#E69F00" />
          <discreteMappingEntry attributeValue="355" value="#009E73" />
          <discreteMappingEntry attributeValue="356" value="#CC79A7" />
          <discreteMappingEntry attributeValue="357" value="#56B4E9" />
          <discreteMappingEntry attributeValue="358" value="#D55E00" />
          <discreteMappingEntry attributeValue="359" value="#F0E442" />
          <discreteMappingEntry attributeValue="360" value="#484018" />
          <discreteMappingEntry attributeValue="361" value="#A0F078" />
          <discreteMappingEntry attributeValue="362" value="#800070" />
          <discreteMappingEntry attributeValue="363" value="#2830A0" />
          <discreteMappingEntry attributeValue="364" value="#B0A058" />
          <discreteMappingEntry attributeValue="365" value="#9880F8" />
          <discreteMappingEntry attributeValue="366" value="#00F8A8" />
          <discreteMappingEntry attributeValue="367" value="#704050" />
          <discreteMappingEntry attributeValue="368" value="#B05048" />
          <discreteMappingEntry attributeValue="369" value="#884808" />
          <discreteMappingEntry attributeValue="370" value="#90E8F8" />
          <discreteMappingEntry attributeValue="371" value="#F87890" />
          <discreteMappingEntry attributeValue="372" value="#806090" />
          <discreteMappingEntry attributeValue="373" value="#F0B888" />
          <discreteMappingEntry attributeValue="374" value="#F878E0" />
          <discreteMappingEntry attributeValue="375" value="#709828" />
          <discreteMappingEntry attributeValue="376" value="#B80078" />
          <discreteMappingEntry attributeValue="377" value="#A00028" />
          <discreteMappingEntry attributeValue="378" value="#D0A8D0" />
          <discreteMappingEntry attributeValue="379" value="#A8D040" />
          <discreteMappingEntry attributeValue="380" value="#007038" />
          <discreteMappingEntry attributeValue="381" value="#F04868" />
          <discreteMappingEntry attributeValue="382" value="#B060D0" />
          <discreteMappingEntry attributeValue="383" value="#78B098" />
          <discreteMappingEntry attributeValue="384" value="#683090" />
          <discreteMappingEntry attributeValue="385" value="#907030" />
          <discreteMappingEntry attributeValue="386" value="#B0B850" />
          <discreteMappingEntry attributeValue="387" value="#702858" />
          <discreteMappingEntry attributeValue="388" value="#7888C0" />
          <discreteMappingEntry attributeValue="389" value="#7050C8" />
          <discreteMappingEntry attributeValue="390" value="#801038" />
          <discreteMappingEntry attributeValue="391" value="#B0D8B8" />
          <discreteMappingEntry attributeValue="392" value="#30D078" />
          <discreteMappingEntry attributeValue="393" value="#0072B2" />
          <discreteMappingEntry attributeValue="394" value="#E69F00" />
          <discreteMappingEntry attributeValue="395" value="#009E73" />
          <discreteMappingEntry attributeValue="396" value="#CC79A7" />
          <discreteMappingEntry attributeValue="397" value="#56B4E9" />
          <discreteMappingEntry attributeValue="398" value="#D55E00" />
          <discreteMappingEntry attributeValue="399" value="#F0E442" />
          <discreteMappingEntry attributeValue="400" value="#484018" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_TRANSPARENCY" default="255" />
      <visualProperty name="NODE_SIZE" default="30.0">
        <continuousMapping attributeName="significance" attributeType="float">
          <continuousMappingPoint lesserValue="38.0" equalValue="38.0" greaterValue="38.0" attrValue="1.0" />
          <continuousMappingPoint lesserValue="52.0" equalValue="52.0" greaterValue="52.0" attrValue="5.0" />
          <continuousMappingPoint lesserValue="68.0" equalValue="68.0" greaterValue="68.0" attrValue="20.0" />
        </continuousMapping>
      </visualProperty>
      <visualProperty name="NODE_SHAPE" default="ELLIPSE">
        <discreteMapping attributeName="role" attributeType="string">
          <discreteMappingEntry attributeValue="gene" value="DIAMOND" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_BORDER_PAINT" default="#FFFFFF">
        <discreteMapping attributeName="role" attributeType="string">
          <discreteMappingEntry attributeValue="leading" value="#1F2328" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_BORDER_WIDTH" default="1.0">
        <discreteMapping attributeName="role" attributeType="string">
          <discreteMappingEntry attributeValue="leading" value="3.0" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_LABEL" default="">
        <passthroughMapping attributeName="label" attributeType="string" />
      </visualProperty>
      <visualProperty name="NODE_LABEL_COLOR" default="#57606A">
        <discreteMapping attributeName="role" attributeType="string">
          <discreteMappingEntry attributeValue="leading" value="#1F2328" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="NODE_LABEL_FONT_SIZE" default="11">
        <passthroughMapping attributeName="label_size" attributeType="integer" />
      </visualProperty>
      <visualProperty name="NODE_LABEL_WIDTH" default="10000.0" />
      <visualProperty name="NODE_LABEL_POSITION" default="N,S,c,0.00,0.00" />
      <visualProperty name="NODE_Z_LOCATION" default="0.0">
        <passthroughMapping attributeName="layer" attributeType="float" />
      </visualProperty>
    </node>
    <edge>
      <visualProperty name="EDGE_STROKE_UNSELECTED_PAINT" default="#8F97A1" />
      <visualProperty name="EDGE_TRANSPARENCY" default="128">
        <discreteMapping attributeName="span" attributeType="string">
          <discreteMappingEntry attributeValue="between" value="76" />
        </discreteMapping>
      </visualProperty>
      <visualProperty name="EDGE_WIDTH" default="1.0">
        <continuousMapping attributeName="kappa" attributeType="float">
          <continuousMappingPoint lesserValue="1.0" equalValue="1.0" greaterValue="1.0" attrValue="0.4" />
          <continuousMappingPoint lesserValue="6.0" equalValue="6.0" greaterValue="6.0" attrValue="1.0" />
        </continuousMapping>
      </visualProperty>
      <visualProperty name="EDGE_LINE_TYPE" default="SOLID">
        <discreteMapping attributeName="kind" attributeType="string">
          <discreteMappingEntry attributeValue="annotation" value="DOT" />
        </discreteMapping>
      </visualProperty>
    </edge>
  </visualStyle>
</vizmap>
