"""A style in Cytoscape Desktop's own terms: for CyREST, and as a file for File > Import > Styles from File."""

from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import orjson

from cybridge.cytoscape.cx2 import PIE_CHART, pie_properties
from cybridge.views.style import PROPERTIES, Continuous, Discrete, Element, Rule, Style
from cybridge.views.styles import STYLES

_LINES = {"solid": "SOLID", "dashed": "EQUAL_DASH", "dotted": "DOT"}
_SIDES = {"bottom": "S,N,c,0.00,2.00", "top": "N,S,c,0.00,0.00"}
_NETWORK = {"NETWORK_BACKGROUND_PAINT": "#FFFFFF", "NETWORK_FORCE_HIGH_DETAIL": "true"}
_DEPENDENCIES = {"nodeSizeLocked": True, "nodeCustomGraphicsSizeSync": False}
REST_DEPENDENCIES = [{"visualPropertyDependency": name, "enabled": value} for name, value in _DEPENDENCIES.items()]


def to_rest(style: Style, title: str) -> dict[str, Any]:
    """The body of POST /v1/styles, which takes no dependencies: `REST_DEPENDENCIES` are sent after it."""
    defaults, mappings = [{"visualProperty": name, "value": value} for name, value in _NETWORK.items()], []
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
    root, parts = _vizmap(style.name)
    for element in PROPERTIES:
        part = parts[element]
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
    return _file_text(root)


def _positions() -> str:
    """Desktop lays out a GraphML file anew. This style moves its nodes back, where other styles leave them."""
    root, parts = _vizmap("positions")
    for axis in "xy":
        visual = ElementTree.SubElement(
            parts["node"], "visualProperty", name=f"NODE_{axis.upper()}_LOCATION", default="0.0"
        )
        ElementTree.SubElement(visual, "passthroughMapping", attributeName=axis, attributeType="float")
    return _file_text(root)


def _vizmap(name: str) -> tuple[ElementTree.Element, dict[str, ElementTree.Element]]:
    """A file with one style, and that style's parts."""
    root = ElementTree.Element("vizmap", id="VizMap-cybridge", documentVersion="3.0")
    root.append(ElementTree.Comment(" Generated from cybridge/views/styles.py. Do not edit. "))
    style = ElementTree.SubElement(root, "visualStyle", name=f"cybridge {name}")
    parts = {part: ElementTree.SubElement(style, part) for part in ("network", *PROPERTIES)}
    for visual, default in _NETWORK.items():
        ElementTree.SubElement(parts["network"], "visualProperty", name=visual, default=default)
    for dependency, enabled in _DEPENDENCIES.items():
        ElementTree.SubElement(parts["node"], "dependency", name=dependency, value=str(enabled).lower())
    return root, parts


def _file_text(root: ElementTree.Element) -> str:
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{ElementTree.tostring(root, "unicode")}\n'


def style_files() -> dict[str, str]:
    return {f"{name}.xml": to_vizmap(style) for name, style in STYLES.items()} | {"positions.xml": _positions()}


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
        yield "NODE_CUSTOMGRAPHICS_1", f"{PIE_CHART}:{orjson.dumps(pie_properties(style.pies)).decode()}", None, []
