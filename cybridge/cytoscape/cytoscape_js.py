"""A view for Cytoscape.js, in the report and in notebooks."""

from itertools import pairwise
from typing import Any

import orjson
import pandas as pd

from cybridge.views.colours import INK, REGION_OPACITY
from cybridge.views.columns import records
from cybridge.views.layout import LINE, ends
from cybridge.views.legend import legend
from cybridge.views.style import PROPERTIES, Continuous, Discrete, Rule, Style
from cybridge.views.view import Region, View

_NODE_DATA = {"name", "gene", "term", "module", "group", "description"}
_EDGE_DATA = {"weight", "kappa"}
_OUTLINE = "mapData({},0,200,0,26)"
_BASE = {
    "node": {
        "text-wrap": "wrap",
        "line-height": LINE,
        "min-zoomed-font-size": 7,
        "text-outline-color": "#FFFFFF",
        "text-outline-width": 1.5,
    },
    "edge": {"curve-style": "haystack", "haystack-radius": 0},
}
_SHEET_END = [
    {
        "selector": "node[layer > 0]",
        "style": {"font-weight": "bold", "text-outline-width": _OUTLINE.format("label_size")},
    },
    {
        "selector": ".region",
        "style": {
            "width": "data(diameter)",
            "height": "data(diameter)",
            "shape": "ellipse",
            "background-color": "data(colour)",
            "background-opacity": REGION_OPACITY,
            "border-width": 0,
            "z-compound-depth": "bottom",
            "events": "no",
        },
    },
    {
        "selector": ".region[caption]",
        "style": {
            "background-opacity": 0,
            "label": "data(caption)",
            "color": INK,
            "font-size": "data(font)",
            "min-zoomed-font-size": 0,
            "text-outline-width": _OUTLINE.format("font"),
            "text-valign": "top",
            "z-compound-depth": "auto",
        },
    },
]


def to_cytoscape_js(view: View) -> dict[str, Any]:
    """As `to_drawing`, with Cytoscape.js's `elements` in place of the two tables."""
    drawn = to_drawing(view)
    table = drawn.pop("nodes")
    nodes, edges = records(table.drop(columns=["x", "y"]))[1], records(drawn.pop("edges"))[1]
    for row, data in enumerate(nodes):
        data["id"] = f"n{row}"
    for row, data in enumerate(edges):
        data["id"], data["source"], data["target"] = f"e{row}", f"n{data['source']}", f"n{data['target']}"
    places = zip(table["x"].tolist(), table["y"].tolist(), strict=True)
    placed = [{"data": data, "position": {"x": x, "y": y}} for data, (x, y) in zip(nodes, places, strict=True)]
    return {"elements": {"nodes": placed, "edges": [{"data": data} for data in edges]}, **drawn}


def to_drawing(view: View) -> dict[str, Any]:
    """Tables of the `nodes` and `edges`, a stylesheet and a legend for each of the view's styles, and `regions`.

    The tables have only what the styles and a page need, and an edge names its ends by their rows. `regions` are
    further nodes, of the class "region", which draw the disc and caption of each module or group.
    """
    styles = [view.fit(style) for style in view.styles]
    wanted = {"node": set(_NODE_DATA), "edge": set(_EDGE_DATA)}
    for element in PROPERTIES:
        wanted[element] |= {rule.column for style in styles for _, _, rule in style.settings(element) if rule}
    nodes = view.nodes.reset_index(names="name")
    nodes = nodes.loc[:, nodes.columns.isin(wanted["node"])].round(3).assign(x=nodes["x"], y=nodes["y"])
    slices = next((_slices(view, style) for style in styles if style.pies), pd.DataFrame())
    source, target = ends(view.nodes.index, view.edges)
    edges = view.edges.loc[:, view.edges.columns.isin(wanted["edge"])].round(3)
    return {
        "nodes": nodes.join(slices),
        "edges": edges.assign(source=source, target=target),
        "regions": [node for number, region in enumerate(view.regions) for node in _region_nodes(number, region)],
        "styles": {style.name: _stylesheet(style, slices.shape[1] // 2) for style in styles},
        "legends": {style.name: legend(view, style) for style in view.styles},
    }


def _region_nodes(number: int, region: Region) -> list[dict[str, Any]]:
    """The disc, which lies under the edges, and an unseen twin that holds the caption over them."""
    disc = {"id": f"r{number}", "diameter": 2 * region.radius, "depth": region.depth, "colour": region.colour}
    twin = disc | {"id": f"c{number}", "caption": "\n".join(region.caption), "font": region.font}
    fixed = {"group": "nodes", "classes": "region", "selectable": False, "grabbable": False}
    return [
        fixed | {"position": {"x": region.x, "y": region.y}, "data": data}
        for data in ([disc, twin] if region.caption else [disc])
    ]


def _slices(view: View, style: Style) -> pd.DataFrame:
    """Each node's largest slices, with two columns for each: its percentage and its colour."""
    return pd.DataFrame(
        {
            name: value
            for number, (column, share) in enumerate(shares.items(), 1)
            for name, value in ((f"slice{number}", round(100 * share, 2)), (f"paint{number}", style.pies[column]))
        }
        for shares in view.largest_slices(style)
    )


def _stylesheet(style: Style, slices: int) -> list[dict[str, Any]]:
    blocks: dict[str, dict[str, Any]] = {element: dict(base) for element, base in _BASE.items()}
    for element, properties in PROPERTIES.items():
        for name, default, rule in style.settings(element):
            for condition, value in [("", default), *(_cases(rule) if rule else [])]:
                blocks.setdefault(element + condition, {}).update(dict.fromkeys(properties[name].js, value))
    for block in blocks.values():
        if block.get("line-style") == "dotted":  # its own dots are so close that they look like a line
            block.update({"line-style": "dashed", "line-dash-pattern": [1.5, 4]})
    for number in range(1, slices + 1 if style.pies else 0):
        blocks[f"node[slice{number}]"] = {
            f"pie-{number}-background-size": f"data(slice{number})",
            f"pie-{number}-background-color": f"data(paint{number})",
        }
    return [{"selector": selector, "style": block} for selector, block in blocks.items()] + _SHEET_END


def _cases(rule: Rule) -> list[tuple[str, Any]]:
    """A rule as selectors' conditions, each with its value. Later ones win."""
    column = rule.column
    if isinstance(rule, Discrete):
        return [(f"[{column} = {orjson.dumps(cell).decode()}]", value) for cell, value in rule.values.items()]
    if isinstance(rule, Continuous):
        return [
            (f"[{column} >= {low}]" if step else f"[{column}]", f"mapData({column},{low},{high},{start},{end})")
            for step, ((low, start), (high, end)) in enumerate(pairwise(rule.points))
        ]
    return [(f"[{column}]", f"data({column})")]
