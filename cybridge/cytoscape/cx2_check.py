"""A strict check of a CX2 document: it must suit Cytoscape Desktop, Cytoscape Web and NDEx at once.

Those readers refuse some faults, drop the style for others, and silently damage the data for the rest.
"""

import math
import re
from collections.abc import Callable
from typing import Any

from cybridge.errors import InputError

_ORDER = [
    "attributeDeclarations",
    "networkAttributes",
    "nodes",
    "edges",
    "visualProperties",
    "nodeBypasses",
    "edgeBypasses",
    "visualEditorProperties",
    "filterWidgets",
]
_RESERVED = {"name": "string", "shared name": "string", "interaction": "string", "selected": "boolean"}
Test = Callable[[Any], Any]


def _number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def _colour(value: Any) -> Any:
    return isinstance(value, str) and re.fullmatch("#[0-9A-Fa-f]{6}", value)


def _one_of(*values: str) -> Test:
    return lambda value: value in values


def _chart(value: Any) -> bool:
    slices = value["properties"] if isinstance(value, dict) and value["type"] == "chart" else None
    return bool(
        slices
        and len(slices["cy_dataColumns"])
        == len(slices["cy_colors"])
        == sum(map(bool, map(_colour, slices["cy_colors"])))
    )


def _list_of(test: Test) -> Test:
    return lambda value: isinstance(value, list) and all(map(test, value))


_TYPES: dict[str, Test] = {
    "string": lambda value: isinstance(value, str),
    "boolean": lambda value: isinstance(value, bool),
    "integer": lambda value: type(value) is int and -(2**31) <= value < 2**31,
    "long": lambda value: type(value) is int and -(2**63) <= value < 2**63,
    "double": _number,
}
_TYPES |= {f"list_of_{name}": _list_of(test) for name, test in _TYPES.items()}
_VISUAL: dict[str, Test] = {
    "NETWORK_BACKGROUND_COLOR|NODE_(BACKGROUND|BORDER|LABEL)_COLOR|NODE_SELECTED_PAINT|EDGE_LINE_COLOR": _colour,
    "NODE_BACKGROUND_OPACITY|EDGE_(LABEL_)?OPACITY": lambda value: _number(value) and 0 <= value <= 1,
    "NODE_(WIDTH|HEIGHT|BORDER_WIDTH|LABEL_MAX_WIDTH|LABEL_FONT_SIZE|Z_LOCATION)|EDGE_WIDTH": _number,
    "NODE_CUSTOMGRAPHICS_SIZE_[1-9]|EDGE_LABEL_(FONT_SIZE|MAX_WIDTH)": _number,
    "(NODE|EDGE)_LABEL": _TYPES["string"],
    "NODE_SHAPE": _one_of("ellipse", "diamond", "round-rectangle", "rectangle", "triangle", "vee", "hexagon"),
    "EDGE_LINE_STYLE": _one_of("solid", "dashed", "dotted"),
    "EDGE_(SOURCE|TARGET)_ARROW_SHAPE": _one_of("none", "triangle", "tee"),
    "NODE_LABEL_(POSITION|FONT_FACE)": lambda value: isinstance(value, dict),
    "NODE_CUSTOMGRAPHICS_[1-9]": _chart,
}


def check_cx2(document: Any) -> None:
    """Raise an InputError that names the first fault."""
    try:
        aspects = _check_frame(document)
        (declared,) = aspects["attributeDeclarations"]
        _check_data(aspects, declared)
        _check_style(aspects, declared)
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, IndexError, AttributeError) as error:
        raise InputError(f"This is not valid CX2: a part is missing or has the wrong form ({error!r}).") from None


def _need(holds: Any, fault: str) -> None:
    if not holds:
        raise InputError(f"This is not valid CX2: {fault}.")


def _check_frame(document: Any) -> dict[str, list[Any]]:
    head, meta, *body, status = document
    _need(head == {"CXVersion": "2.0", "hasFragments": False}, "it does not open with the version")
    _need("metaData" in meta, "metaData does not come second")
    _need("status" in status and status["status"][0]["success"] is True, "it does not end with a status of success")
    aspects = {name: elements for ((name, elements),) in map(dict.items, body)}
    in_order = [name for name in _ORDER if name in aspects]
    _need([name for one in body for name in one] == in_order, "aspects are unknown, repeated or out of order")
    counts = {entry["name"]: entry["elementCount"] for entry in meta["metaData"]}
    _need(counts == {name: len(elements) for name, elements in aspects.items()}, "metaData miscounts the aspects")
    return aspects


def _check_data(aspects: dict[str, list[Any]], declared: dict[str, Any]) -> None:
    for aspect in ("networkAttributes", "nodes", "edges"):
        columns = declared.get(aspect, {})
        _need(len({name.lower() for name in columns}) == len(columns), f"columns of {aspect} differ only in case")
        for name, column in columns.items():
            _need(column.get("d") in _TYPES, f"the column {name!r} has no known type")
            reserved = _RESERVED.get(name.lower(), column["d"])
            _need(name.lower() != "suid" and reserved == column["d"], f"the column {name!r} is Cytoscape's own")
        tests = {column.get("a", name): _TYPES[column["d"]] for name, column in columns.items()}
        for element in aspects.get(aspect, []):
            for name, value in (element if aspect == "networkAttributes" else element.get("v", {})).items():
                if name not in tests or not tests[name](value):
                    _need(name in tests, f"the column {name!r} of {aspect} is not declared")
                    _need(False, f"{value!r} does not have the type of the column {name!r}")
    for aspect in ("nodes", "edges"):
        ids = [element["id"] for element in aspects[aspect]]
        _need(all(map(_TYPES["long"], ids)) and len(set(ids)) == len(ids), f"ids of {aspect} are not distinct integers")
    nodes = {node["id"] for node in aspects["nodes"]}
    _need(all(_number(node.get("x")) and _number(node.get("y")) for node in aspects["nodes"]), "a node has no position")
    _need(all(edge["s"] in nodes and edge["t"] in nodes for edge in aspects["edges"]), "an edge ends at no node")


def _check_style(aspects: dict[str, list[Any]], declared: dict[str, Any]) -> None:
    _need(aspects.get("visualEditorProperties") != [], "visualEditorProperties is empty")
    for bypass in aspects.get("nodeBypasses", []) + aspects.get("edgeBypasses", []):
        _check_values(bypass["v"], declared)
    for style in aspects.get("visualProperties", []):
        for values in style["default"].values():
            _check_values(values, declared)
        for element in ("node", "edge"):
            mappings = style.get(f"{element}Mapping", {})
            _need(mappings.get("NODE_WIDTH") == mappings.get("NODE_HEIGHT"), "width and height are not mapped alike")
            for name, mapping in mappings.items():
                _check_mapping(name, mapping["type"], mapping["definition"], declared[f"{element}s"])


def _visual_test(name: str) -> Test:
    tests = [test for pattern, test in _VISUAL.items() if re.fullmatch(pattern, name)]
    _need(tests, f"{name} is not a known visual property")
    return tests[0]


def _check_values(values: dict[str, Any], declared: dict[str, Any]) -> None:
    for name, value in values.items():
        _need(_visual_test(name)(value), f"{name} cannot be {value!r}")
        if _visual_test(name) is _chart:
            _need(set(value["properties"]["cy_dataColumns"]) <= set(declared["nodes"]), "a slice has no column")


def _check_mapping(name: str, kind: str, definition: dict[str, Any], columns: dict[str, Any]) -> None:
    suits = _visual_test(name)
    column = columns.get(definition["attribute"], {}).get("d")
    _need(
        column and column == definition["type"], f"{name} is mapped from a column that is not declared with that type"
    )
    _need(kind in ("PASSTHROUGH", "DISCRETE", "CONTINUOUS"), f"{kind!r} is not a kind of mapping")
    if kind == "DISCRETE":
        _need(
            all(_TYPES[column](one["v"]) and suits(one["vp"]) for one in definition["map"]), f"{name} has a bad entry"
        )
    elif kind == "CONTINUOUS":
        ranges = definition["map"]
        expected = [["max"], *[["min", "max"]] * max(len(ranges) - 2, 1), ["min"]]
        found = [[end for end in ("min", "max") if end in one] for one in ranges]
        _need(found == expected, f"{name} needs a range below, at least one between, and one above")
        for one, sides in zip(ranges, found, strict=True):
            flags = all(isinstance(one.get(flag), bool) for flag in ("includeMin", "includeMax"))
            _need(
                flags and all(_number(one[end]) and suits(one[f"{end}VPValue"]) for end in sides),
                f"{name} has a bad range",
            )
