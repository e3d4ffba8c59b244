"""A view as one CX2 document, which Cytoscape Desktop, Cytoscape Web and NDEx all read."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from cybridge.cytoscape.annotations import Annotation, as_attribute, extent, legend_annotations, region_annotations
from cybridge.cytoscape.document import Document, cx2_document
from cybridge.views.columns import records
from cybridge.views.layout import ends
from cybridge.views.style import PROPERTIES, Continuous, Discrete, Rule, Style
from cybridge.views.view import MOST_SLICES, View

PIE_CHART = "org.cytoscape.PieChart"
_EDITOR = {
    "nodeSizeLocked": False,
    "nodeCustomGraphicsSizeSync": False,
    "arrowColorMatchesEdge": False,
    "NETWORK_FORCE_HIGH_DETAIL": True,  # Else Desktop drops labels from 400 nodes on, and later shapes and opacity.
}
_UNTRIMMED = "\N{ZERO WIDTH SPACE}"


def to_cx2(view: View, annotated: bool = True) -> Document:
    """Typed columns, positions and the style in use. If `annotated`, also the regions and the legend."""
    drawn = region_annotations(view) + legend_annotations(view) if annotated else []
    names = view.nodes.index.tolist()
    source, target = (rows.tolist() for rows in ends(view.nodes.index, view.edges))
    network_types, network = records(pd.DataFrame([_attributes(view, drawn)]))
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
        **({"nodeBypasses": _own_pies(view)} if len(view.style.pies) > MOST_SLICES else {}),
        **({"edgeBypasses": blank_labels(view, drawn)} if drawn and edges else {}),
        "visualEditorProperties": [{"properties": dict(_EDITOR)}],
    }
    return cx2_document(aspects)


def view_mark(view: View) -> str:
    """What tells this view of this study from all others in Cytoscape."""
    return f"{view.study} {view.key}"


def pie_properties(colours: Mapping[str, str]) -> dict[str, Any]:
    """From the colour of each column that makes a slice."""
    return {"cy_dataColumns": list(colours), "cy_colors": list(colours.values()), "cy_colorScheme": "CUSTOM"}


def _pie(colours: Mapping[str, str]) -> dict[str, Any]:
    return {"NODE_CUSTOMGRAPHICS_1": {"type": "chart", "name": PIE_CHART, "properties": pie_properties(colours)}}


def _own_pies(view: View) -> list[dict[str, Any]]:
    """Of one pie with a slice for every list, Cytoscape Web would drop all slices but the last few."""
    pies = ({column: view.style.pies[column] for column in shares} for shares in view.largest_slices(view.style))
    return [{"id": row, "v": _pie(colours)} for row, colours in enumerate(pies) if colours]


def _attributes(view: View, drawn: list[Annotation]) -> dict[str, Any]:
    return {
        "name": view.title,
        "description": f"Made by cybridge. {view.note}".strip(),
        "cybridge_study": view.study,
        "cybridge_view": view_mark(view),
        **view.attributes,
        **({"__Annotations": as_attribute(drawn, view_mark(view))} if drawn else {}),
    }


def blank_labels(view: View, drawn: list[Annotation]) -> list[dict[str, Any]]:
    """Unseen labels on the outermost edges, which reach as far as the annotations do.

    Cytoscape Web fits its window to nodes, edges and labels, but not to annotations. Unlike nodes in the corners, these
    add no rows to the tables.
    """
    places = view.nodes["x"].to_numpy() + 1j * view.nodes["y"].to_numpy()
    source, target = ends(view.nodes.index, view.edges)
    middles, (first, last) = (places[source] + places[target]) / 2, extent(view, drawn)
    reach = np.zeros((len(middles), 2))
    for axis, part in enumerate((np.real, np.imag)):
        for room in (part(middles - first), part(last - middles)):
            reach[room.argmin(), axis] = max(reach[room.argmin(), axis], room.min())
    font, bypasses = max(round((last - first).real / 100), 1), []
    for edge in np.flatnonzero(reach.any(axis=1)).tolist():
        letters, lines = (np.ceil(2 * reach[edge] / font).astype(int) + 1).tolist()
        blank = "\N{EM SPACE}" * letters + "\n" * (lines - 1)
        label = {"EDGE_LABEL": f"{_UNTRIMMED}{blank}{_UNTRIMMED}", "EDGE_LABEL_FONT_SIZE": font}
        bypasses.append(
            {"id": edge, "v": label | {"EDGE_LABEL_MAX_WIDTH": 2.0 * font * letters, "EDGE_LABEL_OPACITY": 0}}
        )
    return bypasses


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
        defaults["node"] |= _pie(style.pies)
    return {"default": defaults, **mappings}


def _label_position(side: str) -> dict[str, Any]:
    return {
        "HORIZONTAL_ALIGN": "center",
        "VERTICAL_ALIGN": "top" if side == "bottom" else "bottom",
        "HORIZONTAL_ANCHOR": "center",
        "VERTICAL_ANCHOR": side,
        "MARGIN_X": 0,
        "MARGIN_Y": 2 if side == "bottom" else 0,  # clear of a hub's border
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
