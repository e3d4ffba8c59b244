"""A view as one CX2 document, which Cytoscape Desktop, Cytoscape Web and NDEx all read."""

from itertools import pairwise
from typing import Any

import pandas as pd

from cybridge.cytoscape.annotations import as_attribute, legend_annotations, region_annotations
from cybridge.views.columns import records
from cybridge.views.layout import ends
from cybridge.views.style import PROPERTIES, Continuous, Discrete, Rule, Style
from cybridge.views.view import View

PIE_CHART = "org.cytoscape.PieChart"
_LOCKS = {"nodeSizeLocked": False, "nodeCustomGraphicsSizeSync": True, "arrowColorMatchesEdge": False}


def to_cx2(view: View) -> list[dict[str, Any]]:
    """Typed columns, positions, the style in use and its legend."""
    names = view.nodes.index.tolist()
    source, target = (rows.tolist() for rows in ends(view.nodes.index, view.edges))
    network_types, network = records(pd.DataFrame([_attributes(view)]))
    node_types, nodes = records(view.nodes.drop(columns=["x", "y"]).reset_index(names="name"))
    edge_types, edges = records(view.edges.drop(columns=["source", "target"]))
    for values, s, t in zip(edges, source, target, strict=True):
        values["name"] = f"{names[s]} ({values['interaction']}) {names[t]}"
    declared = {"networkAttributes": network_types, "nodes": node_types, "edges": edge_types | {"name": "string"}}
    x, y = view.nodes["x"].tolist(), view.nodes["y"].tolist()
    aspects: dict[str, list[Any]] = {
        "attributeDeclarations": [
            {aspect: {name: {"d": kind} for name, kind in types.items()} for aspect, types in declared.items()}
        ],
        "networkAttributes": network,
        "nodes": [{"id": row, "x": x[row], "y": y[row], "v": values} for row, values in enumerate(nodes)],
        "edges": [{"id": row, "s": source[row], "t": target[row], "v": values} for row, values in enumerate(edges)],
        "visualProperties": [_visual_properties(view.fit(view.style))],
        "visualEditorProperties": [{"properties": _LOCKS}],
    }
    return cx2_document(aspects)


def cx2_document(aspects: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """The aspects in their order, between the version and metaData and the status."""
    return [
        {"CXVersion": "2.0", "hasFragments": False},
        {"metaData": [{"name": name, "elementCount": len(elements)} for name, elements in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]


def pie_properties(style: Style) -> dict[str, Any]:
    return {"cy_dataColumns": list(style.pies), "cy_colors": list(style.pies.values()), "cy_colorScheme": "CUSTOM"}


def _attributes(view: View) -> dict[str, Any]:
    drawn = region_annotations(view) + legend_annotations(view)
    return {
        "name": view.title,
        "description": f"Made by cybridge. {view.note}".strip(),
        "cybridge_study": view.study,
        **view.attributes,
        "__Annotations": as_attribute(drawn, f"{view.study} {view.key} {view.attributes.get('cybridge_push')}"),
    }


def _visual_properties(style: Style) -> dict[str, Any]:
    # Desktop starts from a copy of the user's default style, so arrows and selection colours are set as well.
    defaults: dict[str, dict[str, Any]] = {
        "network": {"NETWORK_BACKGROUND_COLOR": "#FFFFFF"},
        "node": {"NODE_SELECTED_PAINT": "#FFFF00"},
        "edge": {"EDGE_SOURCE_ARROW_SHAPE": "none", "EDGE_TARGET_ARROW_SHAPE": "none"},
    }
    mappings: dict[str, dict[str, Any]] = {"nodeMapping": {}, "edgeMapping": {}}
    for element, properties in PROPERTIES.items():
        for name, default, rule in style.settings(element):
            for cx2_name in properties[name].cx2:
                defaults[element][cx2_name] = _label_position(default) if name == "label_side" else default
                if rule:
                    mappings[f"{element}Mapping"][cx2_name] = _mapping(rule)
    if style.pies:
        chart = {"type": "chart", "name": PIE_CHART, "properties": pie_properties(style)}
        defaults["node"]["NODE_CUSTOMGRAPHICS_1"] = chart
    return {"default": defaults, **mappings}


def _label_position(side: str) -> dict[str, Any]:
    return {
        "HORIZONTAL_ALIGN": "center",
        "VERTICAL_ALIGN": "top" if side == "bottom" else "bottom",
        "HORIZONTAL_ANCHOR": "center",
        "VERTICAL_ANCHOR": side,
        "MARGIN_X": 0,
        "MARGIN_Y": 0,
        "JUSTIFICATION": "center",
    }


def _mapping(rule: Rule) -> dict[str, Any]:
    definition: dict[str, Any] = {"attribute": rule.column, "type": rule.type}
    if isinstance(rule, Discrete):
        definition["map"] = [{"v": cell, "vp": value} for cell, value in rule.values.items()]
    elif isinstance(rule, Continuous):
        definition["map"] = []
        for low, high in pairwise([None, *rule.points, None]):
            interval: dict[str, Any] = {"includeMin": bool(low and high), "includeMax": bool(low and high)}
            for end, point in (("min", low), ("max", high)):
                interval |= {end: point[0], f"{end}VPValue": point[1]} if point else {}
            definition["map"].append(interval)
    return {"type": type(rule).__name__.upper(), "definition": definition}
