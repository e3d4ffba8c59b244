"""A style in Cytoscape Desktop's own terms: for CyREST, and as a file for File > Import > Styles from File."""

from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import orjson

from cybridge.cytoscape.cx2 import PIE_CHART, pie_properties
from cybridge.views.style import PROPERTIES, Continuous, Discrete, Element, Rule, Style
from cybridge.views.styles import STYLES

_LINES = {"solid": "SOLID", "dashed": "EQUAL_DASH", "dotted": "DOT"}
_SIDES = {"bottom": "S,N,c,0.00,0.00", "top": "N,S,c,0.00,0.00"}


def to_rest(style: Style, title: str) -> dict[str, Any]:
    """The body of POST /v1/styles."""
    defaults, mappings = [], []
    for element in PROPERTIES:
        for name, default, rule, entries in _properties(style, element):
            defaults.append({"visualProperty": name, "value": default})
            if rule:
                mapping: dict[str, Any] = {
                    "mappingType": type(rule).__name__.lower(),
                    "mappingColumn": rule.column,
                    "mappingColumnType": "Number" if isinstance(rule, Continuous) else rule.type.title(),
                    "visualProperty": name,
                }
                if isinstance(rule, Discrete):
                    mapping["map"] = [{"key": str(cell), "value": value} for cell, value in entries]
                elif isinstance(rule, Continuous):
                    mapping["points"] = [
                        {"value": cell, "lesser": value, "equal": value, "greater": value} for cell, value in entries
                    ]
                mappings.append(mapping)
    return {"title": title, "defaults": defaults, "mappings": mappings}


def to_vizmap(style: Style) -> str:
    add = ElementTree.SubElement
    root = ElementTree.Element("vizmap", id="VizMap-cybridge", documentVersion="3.0")
    root.append(ElementTree.Comment(" Generated from cybridge/cytoscape/styles.py. Do not edit. "))
    parent = add(root, "visualStyle", name=f"cybridge {style.name}")
    add(add(parent, "network"), "visualProperty", name="NETWORK_BACKGROUND_PAINT", default="#FFFFFF")
    for element in PROPERTIES:
        part = add(parent, element)
        if element == "node":
            add(part, "dependency", name="nodeSizeLocked", value="true")
        for name, default, rule, entries in _properties(style, element):
            visual = add(part, "visualProperty", name=name, default=default)
            if rule:
                kind = "float" if isinstance(rule, Continuous) or rule.type == "double" else rule.type
                tag = f"{type(rule).__name__.lower()}Mapping"
                mapping = add(visual, tag, attributeName=rule.column, attributeType=kind)
                for cell, value in entries:
                    if isinstance(rule, Discrete):
                        add(mapping, f"{tag}Entry", attributeValue=str(cell), value=value)
                    else:
                        values = dict.fromkeys(("lesserValue", "equalValue", "greaterValue"), value)
                        add(mapping, f"{tag}Point", values, attrValue=str(float(cell)))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{ElementTree.tostring(root, "unicode")}\n'


def style_files() -> dict[str, str]:
    return {f"{name}.xml": to_vizmap(style) for name, style in STYLES.items()}


def _properties(style: Style, element: Element) -> Iterator[tuple[str, str, Rule | None, list[tuple[Any, str]]]]:
    """Each property's Desktop name, default, rule, and the rule's entries. Desktop wants every value as text."""

    def spell(name: str, value: Any) -> str:
        if name == "opacity":
            return str(round(255 * value))
        if name == "shape":
            return _LINES.get(value, value.upper())
        return _SIDES[value] if name == "label_side" else str(value)

    for name, default, rule in style.settings(element):
        entries = rule.values.items() if isinstance(rule, Discrete) else getattr(rule, "points", [])
        spelt = [(cell, spell(name, value)) for cell, value in entries]
        yield PROPERTIES[element][name].desktop, spell(name, default), rule, spelt
    if element == "node" and style.pies:
        yield "NODE_CUSTOMGRAPHICS_1", f"{PIE_CHART}:{orjson.dumps(pie_properties(style)).decode()}", None, []
