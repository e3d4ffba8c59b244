"""A view for Cytoscape.js, in the report and in notebooks."""

from itertools import pairwise
from typing import Any

import orjson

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
    """`elements` with positions, a stylesheet and a legend for each of the view's styles, and `regions`.

    Elements carry only what the styles and a page need. `regions` are further nodes, of the class "region", which draw
    the disc and caption of each module or group; they are not part of the network.
    """
    styles = [view.fit(style) for style in view.styles]
    wanted = {"node": set(_NODE_DATA), "edge": set(_EDGE_DATA)}
    for element in PROPERTIES:
        wanted[element] |= {rule.column for style in styles for _, _, rule in style.settings(element) if rule}
    table = view.nodes.reset_index(names="name")
    _, nodes = records(table.loc[:, table.columns.isin(wanted["node"])].round(3))
    _, edges = records(view.edges.loc[:, view.edges.columns.isin(wanted["edge"])].round(3))
    slices = max((_add_slices(nodes, view, style) for style in styles if style.pies), default=0)
    for row, data in enumerate(nodes):
        data["id"] = f"n{row}"
    source, target = (rows.tolist() for rows in ends(view.nodes.index, view.edges))
    for row, data in enumerate(edges):
        data["id"], data["source"], data["target"] = f"e{row}", f"n{source[row]}", f"n{target[row]}"
    places = zip(view.nodes["x"].tolist(), view.nodes["y"].tolist(), strict=True)
    return {
        "elements": {
            "nodes": [{"data": data, "position": {"x": x, "y": y}} for data, (x, y) in zip(nodes, places, strict=True)],
            "edges": [{"data": data} for data in edges],
        },
        "regions": [node for number, region in enumerate(view.regions) for node in _region_nodes(number, region)],
        "styles": {style.name: _stylesheet(style, slices) for style in styles},
        "legends": {style.name: legend(view, style) for style in view.styles},
    }


def _region_nodes(number: int, region: Region) -> list[dict[str, Any]]:
    """The disc, which lies under the edges, and an unseen twin that holds the caption over them."""
    disc = {"id": f"r{number}", "diameter": 2 * region.radius, "colour": region.colour}
    twin = disc | {"id": f"c{number}", "caption": "\n".join(region.caption), "font": region.font}
    fixed = {"group": "nodes", "classes": "region", "selectable": False, "grabbable": False}
    return [
        fixed | {"position": {"x": region.x, "y": region.y}, "data": data}
        for data in ([disc, twin] if region.caption else [disc])
    ]


def _add_slices(nodes: list[dict[str, Any]], view: View, style: Style) -> int:
    """Give each node its largest slices, and return the most that any has."""
    pies = view.largest_slices(style)
    for data, shares in zip(nodes, pies, strict=True):
        for number, (column, share) in enumerate(shares.items(), 1):
            data[f"slice{number}"], data[f"paint{number}"] = round(100 * share, 2), style.pies[column]
    return max(map(len, pies), default=0)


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
