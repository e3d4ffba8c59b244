"""Changes to a CX2 document that leave the rest of it as it came. They reuse its elements, and alter them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cybridge.cytoscape import check_cx2, cx2_document
from cybridge.errors import InputError
from cybridge.service.apps.sent import aspects_of
from cybridge.views import GREY, module_colour

_DATA = ("attributeDeclarations", "networkAttributes", "nodes", "edges")
_OURS = r"(^|\|)name=cybridge (legend|region)"


@dataclass(frozen=True)
class Columns:
    """Node columns with their CX2 types, and their cells by node id."""

    types: dict[str, str] = field(default_factory=dict)
    rows: dict[int, dict[str, Any]] = field(default_factory=dict)


def edited(
    document: list[Any], attributes: Mapping[str, str], columns: Columns | None = None, fill: str | None = None
) -> list[Any]:
    """`document` with network `attributes` and node `columns` set, and filled by the modules in the column `fill`.

    The clients drop an invalid network without a word, so this raises `InputError` rather than return one.
    """
    aspects = aspects_of(document)
    for name in ("metaData", "status"):
        aspects.pop(name, None)
    try:
        declared = _first(aspects, "attributeDeclarations")
        declared.setdefault("networkAttributes", {}).update({name: {"d": "string"} for name in attributes})
        aspects["networkAttributes"] = [_without_nulls(_first(aspects, "networkAttributes")) | dict(attributes)]
        if columns:
            _set_columns(aspects, columns)
        if columns and fill:
            _filled(_first(aspects, "visualProperties"), fill, columns)
            _drop_our_annotations(aspects["networkAttributes"][0])
    except (AttributeError, KeyError, TypeError):
        raise InputError("It is not laid out as CX2 is.") from None
    if columns:  # the user's own style is the client's own output, and may use what the checker does not know
        ours = {"visualProperties": [_filled({}, fill, columns)]} if fill else {}
        check_cx2(_assembled({name: aspects.get(name, []) for name in _DATA} | ours))
    else:
        check_cx2(_assembled(aspects))
    return _assembled(aspects)


def _assembled(aspects: dict[str, list[Any]]) -> list[Any]:
    return cx2_document({name: aspects[name] for name in (*_DATA, "visualProperties", *aspects) if name in aspects})


def _first(aspects: dict[str, list[Any]], name: str) -> dict[str, Any]:
    aspects[name] = aspects.get(name) or [{}]
    return aspects[name][0]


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


def _drop_our_annotations(network: dict[str, Any]) -> None:
    """An earlier legend, and its captions, would give the new colours the old modules' names."""
    if "__Annotations" in network:
        network["__Annotations"] = [one for one in network["__Annotations"] if not re.search(_OURS, one)]


def _filled(style: dict[str, Any], column: str, columns: Columns) -> dict[str, Any]:
    modules = {row[column] for row in columns.rows.values()}
    defaults = style.setdefault("default", {"network": {}, "node": {}, "edge": {}})
    defaults.setdefault("node", {})["NODE_BACKGROUND_COLOR"] = GREY
    colours = [{"v": module, "vp": module_colour(module)} for module in sorted(modules)]
    style.setdefault("nodeMapping", {})["NODE_BACKGROUND_COLOR"] = {
        "type": "DISCRETE",
        "definition": {"attribute": column, "type": "integer", "map": colours},
    }
    style.setdefault("edgeMapping", {})
    return style
