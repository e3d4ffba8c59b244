"""Changes to a CX2 document that leave the rest of it as it came. They reuse its elements, and alter them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from cybridge.cytoscape import check_cx2
from cybridge.cytoscape.annotations import as_attribute, legend_annotations
from cybridge.cytoscape.cx2 import blank_labels
from cybridge.cytoscape.document import Document, cx2_document
from cybridge.errors import InputError
from cybridge.service.apps.sent import STUDY, aspects_of
from cybridge.views import GREY, View, module_colour, styles

_DATA = ("attributeDeclarations", "networkAttributes", "nodes", "edges")
_OURS = r"(^|\|)name=cybridge (legend|region)"
_BY_MODULE = replace(styles.MODULES, legend=[("node", "module")], captions=())


@dataclass(frozen=True)
class Columns:
    """Node columns with their CX2 types, and their cells by node id."""

    types: dict[str, str] = field(default_factory=dict)
    rows: dict[int, dict[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Fill:
    """The column whose modules colour the nodes, and the legend's words for each module."""

    column: str
    words: Mapping[Any, str]


def with_attributes(document: Document, attributes: Mapping[str, str]) -> Document:
    """A valid `document` with these network attributes set."""
    aspects = _aspects(document)
    _set_attributes(aspects, attributes, "string")
    return _assembled(aspects)


def with_columns(document: list[Any], columns: Columns, fill: Fill | None) -> Document:
    """A network that Cytoscape sent, with node `columns` set.

    The clients drop an invalid network without a word, so this raises `InputError` rather than return one.
    """
    aspects = _aspects(document)
    try:
        aspects["networkAttributes"] = [_without_nulls(_first(aspects, "networkAttributes"))]
        _set_columns(aspects, columns)
        # The user's own style is the client's own output, and may use what the checker does not know.
        check_cx2(_assembled({name: aspects.get(name, []) for name in _DATA}))
        if fill:
            _drop_our_marks(aspects)
            _set_fill(_first(aspects, "visualProperties"), fill.column, columns)
            _add_legend(aspects, fill)
    except (AttributeError, KeyError, TypeError):
        raise InputError("It is not laid out as CX2 is.") from None
    return _assembled(aspects)


def _aspects(document: list[Any]) -> dict[str, list[Any]]:
    return {name: elements for name, elements in aspects_of(document).items() if name not in ("metaData", "status")}


def _assembled(aspects: dict[str, list[Any]]) -> Document:
    order = (*_DATA, "visualProperties", "nodeBypasses", "edgeBypasses", *aspects)
    return cx2_document({name: aspects[name] for name in order if name in aspects})


def _first(aspects: dict[str, list[Any]], name: str) -> dict[str, Any]:
    aspects[name] = aspects.get(name) or [{}]
    return aspects[name][0]


def _set_attributes(aspects: dict[str, list[Any]], attributes: Mapping[str, Any], kind: str) -> None:
    declared = _first(aspects, "attributeDeclarations").setdefault("networkAttributes", {})
    declared.update({name: {"d": kind} for name in attributes})
    _first(aspects, "networkAttributes").update(attributes)


def _without_nulls(cells: dict[str, Any] | None) -> dict[str, Any]:
    """Cytoscape Web sends nulls that its own reader refuses."""
    return {
        name: [item for item in cell if item is not None] if isinstance(cell, list) else cell
        for name, cell in (cells or {}).items()
        if cell is not None
    }


def _set_columns(aspects: dict[str, list[Any]], columns: Columns) -> None:
    declared = _first(aspects, "attributeDeclarations").setdefault("nodes", {})
    earlier = {declared[name].get("a", name) for name in columns.types.keys() & declared.keys()}
    declared.update({name: {"d": kind} for name, kind in columns.types.items()})
    for node in aspects["nodes"]:
        kept = {name: cell for name, cell in _without_nulls(node.get("v")).items() if name not in earlier}
        node["v"] = kept | columns.rows.get(node["id"], {})
    for edge in aspects.get("edges", []):
        edge["v"] = _without_nulls(edge.get("v"))
    for editor in aspects.get("visualEditorProperties", []):
        table = editor.get("properties", {}).get("tableDisplayConfiguration", {}).get("nodeTable", {})
        shown = table.get("columnConfiguration", [])
        listed = {column["attributeName"] for column in shown}
        shown += [{"attributeName": name, "visible": True} for name in columns.types if name not in listed]


def _drop_our_marks(aspects: dict[str, list[Any]]) -> None:
    """An earlier legend, captions and hubs would be taken for those of the new modules."""
    network, style = aspects["networkAttributes"][0], _first(aspects, "visualProperties")
    network["__Annotations"] = [one for one in network.get("__Annotations", []) if not re.search(_OURS, one)]
    for bypass in aspects.get("edgeBypasses", []):
        if bypass["v"].get("EDGE_LABEL_OPACITY") == 0:
            bypass["v"] = {name: value for name, value in bypass["v"].items() if not name.startswith("EDGE_LABEL")}
    if STUDY in network:
        mappings = style.get("nodeMapping", {})
        style["nodeMapping"] = {name: one for name, one in mappings.items() if one["definition"]["attribute"] != "role"}


def _set_fill(style: dict[str, Any], column: str, columns: Columns) -> None:
    modules = {row[column] for row in columns.rows.values()}
    defaults = style.setdefault("default", {"network": {}, "node": {}, "edge": {}})
    defaults.setdefault("node", {})["NODE_BACKGROUND_COLOR"] = GREY
    colours = [{"v": module, "vp": module_colour(module)} for module in sorted(modules)]
    style.setdefault("nodeMapping", {})["NODE_BACKGROUND_COLOR"] = {
        "type": "DISCRETE",
        "definition": {"attribute": column, "type": "integer", "map": colours},
    }
    style.setdefault("edgeMapping", {})


def _add_legend(aspects: dict[str, list[Any]], fill: Fill) -> None:
    """A legend of the fill, beside the nodes, with the unseen labels that bring it into Cytoscape Web's window."""
    rows = {node["id"]: (node["x"], node["y"], node["v"].get(fill.column)) for node in aspects["nodes"]}
    nodes = pd.DataFrame.from_dict(rows, "index", columns=["x", "y", "module"]).astype({"module": "Int64"})
    middle, edges = nodes[["x", "y"]].mean(), aspects.get("edges", [])
    view = View(
        key="",
        title="",
        study="",
        nodes=nodes.assign(x=nodes["x"] - middle["x"], y=nodes["y"] - middle["y"]),
        edges=pd.DataFrame([(edge["s"], edge["t"]) for edge in edges], columns=["source", "target"]),
        styles=(_BY_MODULE,),
        names={"module": {**fill.words, None: "No module"}},
    )
    drawn = legend_annotations(view)
    if edges:
        bypasses = {one["id"]: one["v"] for one in aspects.get("edgeBypasses", [])}
        for one in blank_labels(view, drawn):
            bypasses.setdefault(edges[one["id"]]["id"], {}).update(one["v"])
        aspects["edgeBypasses"] = [{"id": edge, "v": values} for edge, values in bypasses.items() if values]
    moved = [one | {axis: round(one[axis] + float(middle[axis]), 1) for axis in "xy"} for one in drawn]
    annotations = aspects["networkAttributes"][0]["__Annotations"] + as_attribute(moved, fill.column)
    _set_attributes(aspects, {"__Annotations": annotations}, "list_of_string")
