"""A network view as Cytoscape would show it, drawn from its positions and its style."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.options.cytoscape import ViewOptions
from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import EDGE, MEDIUM, WIDE, Place
from cybridge.report.plots.keys import Entry, Group, Scale, draw_key
from cybridge.report.plots.marks import (
    DASHED,
    DOTTED,
    OUTLINES,
    SOFT,
    Dots,
    Lines,
    Shapes,
    blend,
)
from cybridge.report.plots.view_labels import Lettering
from cybridge.views import View, choose_view
from cybridge.views.colours import POSITIVE, REGION_OPACITY
from cybridge.views.layout import ends
from cybridge.views.legend import legend
from cybridge.views.style import Continuous, Discrete, Element, Rule

TALLEST, LARGEST_SCALE = 6.8, 0.45 / 72  # inches, and inches for a unit of the view
HAIRLINE = 0.22  # points for a unit of an edge's width, at least
SPECK = 1  # points across a node, at least
MOST_IN_KEY = 40
LINES = {"solid": (), "line": (), "dashed": DASHED, "dotted": DOTTED}


def _figure(name: str, study: Study, **options: Any) -> Place:
    whole = "module" not in options and "gene" not in options
    view = choose_view(study, ViewOptions.parse(options | {"view": name if whole else None}))
    nodes, edges = looks(view, "node"), looks(view, "edge")
    place = Place.new(WIDE if len(nodes) > 70 or view.key == "modules" else MEDIUM)
    place.heading(view.title)
    if len(nodes):
        points = view.nodes["x"].to_numpy(float) + 1j * view.nodes["y"].to_numpy(float)
        lettering = Lettering(study, view, nodes, points)
        axes, scale = _fit(place, lettering)
        _draw_regions(axes, view, scale)
        _draw_edges(axes, edges, points[np.transpose(ends(view.nodes.index, view.edges))], scale)
        _draw_nodes(axes, view, nodes, points, scale)
        unnamed = lettering.draw(axes, scale)
        draw_key(place, *_key(view, scale))
        said = [one for one in view.style.captions if not one.startswith(("Node size", "Line width"))]
        said += [f"{unnamed:,} of the {len(nodes):,} nodes have no room for a name"] * bool(unnamed)
        place.paragraph(" ".join([*(f"{one}." for one in said), view.note]))
    else:
        place.paragraph(view.note)
    return place


network, modules, terms = (partial(_figure, name) for name in ("network", "modules", "terms"))
terms_with_genes = partial(_figure, "terms-with-genes")


def looks(view: View, element: Element) -> pd.DataFrame:
    """For each node or edge, the value that the style gives each of its properties."""
    table = view.table(element).reset_index(drop=True)
    settings = view.fit(view.style).settings(element)
    return pd.DataFrame(
        {name: _follow(rule, table[rule.column]) if rule else default for name, default, rule in settings}, table.index
    )


def _follow(rule: Rule, cells: pd.Series) -> pd.Series:
    known = cells.dropna().astype(object)
    if isinstance(rule, Discrete):
        known = known.map(lambda cell: rule.values.get(cell, rule.default))
    elif isinstance(rule, Continuous):
        stops, values = zip(*rule.points, strict=True)
        at = known.to_numpy(float)
        if isinstance(values[0], str):
            known = pd.Series(blend(values, stops, _in_steps(at, stops)), known.index, object)
        else:
            known = pd.Series(np.interp(at, stops, values), known.index)
    return known.astype(object).reindex(cells.index, fill_value=rule.default).infer_objects()


def _in_steps(values: np.ndarray, stops: tuple[float, ...]) -> np.ndarray:
    """Rounded, so that edges of nearly one colour can share a path."""
    step = (stops[-1] - stops[0]) / 40 or 1
    return stops[0] + step * np.rint((values - stops[0]) / step)


def _fit(place: Place, lettering: Lettering) -> tuple[Axes, float]:
    """Axes in the view's units, y downwards, that hold all of it. Text has a least size, so it takes a few rounds."""
    width, scale = place.width - 2 * EDGE, LARGEST_SCALE
    for _ in range(8):
        low, high = lettering.bounds(scale)
        scale = min(LARGEST_SCALE, width / (high - low).real, TALLEST / (high - low).imag)
    middle, height = (low + high).real / 2, scale * (high - low).imag
    axes = place.bare_axes(height, top=0.05, bottom=0.1)
    axes.x.span(middle - width / scale / 2, middle + width / scale / 2)
    axes.y.span(high.imag, low.imag)
    return axes, scale


def _draw_regions(axes: Axes, view: View, scale: float) -> None:
    for one in view.regions:
        centre, across = np.array([complex(one.x, one.y)]), 2 * one.radius * scale * 72
        axes.add(Dots(centre, one.colour, across, opacity=REGION_OPACITY, layer=0, role="regions"))


def _draw_edges(axes: Axes, edges: pd.DataFrame, pairs: np.ndarray, scale: float) -> None:
    """Edges that look alike are one path, which keeps a file of 20,000 small."""
    fainter = min(1.0, 2 * scale * 72 / HAIRLINE)  # Lines that are drawn too thick would bury the nodes.
    edges = edges.assign(
        opacity=edges["opacity"] * fainter, width=_alike(edges["width"].to_numpy(float) * max(scale * 72, HAIRLINE))
    )
    for (opacity, colour, width, shape), rows in edges.groupby(["opacity", "colour", "width", "shape"]).indices.items():
        axes.add(Lines(pairs[rows], colour, width, LINES[shape], opacity=opacity, layer=1, role="edges"))


def _draw_nodes(axes: Axes, view: View, nodes: pd.DataFrame, points: np.ndarray, scale: float) -> None:
    shares = view.nodes[list(view.style.pies)].to_numpy(float, na_value=0)
    sliced = (shares > 0).sum(axis=1) > 1
    if shares.size:
        largest = np.array(list(view.style.pies.values()))[shares.argmax(axis=1)]
        nodes = nodes.assign(colour=np.where(sliced, "none", np.where(shares.any(axis=1), largest, nodes["colour"])))
    sizes, colours = nodes["size"].to_numpy(float), nodes["colour"].to_numpy(str)
    turns = np.cumsum(shares[sliced], axis=1) / shares[sliced].sum(axis=1, keepdims=True)
    for own, colour in enumerate(view.style.pies.values()):
        arcs = np.linspace(turns[:, own - 1] * bool(own), turns[:, own], 20, axis=1)
        rims = points[sliced, None] - 0.5j * sizes[sliced, None] * np.exp(2j * np.pi * arcs)
        axes.add(Shapes(np.c_[points[sliced], rims][shares[sliced, own] > 0], colour, layer=1.5))
    kinds = ["layer", "border_width", "border_colour", "shape", "opacity"]
    for (_, border, outline, shape, opacity), rows in nodes.groupby(kinds).indices.items():
        look = (colours[rows], np.maximum(sizes[rows] * scale * 72, SPECK), shape, outline, border * scale * 72)
        axes.add(Dots(points[rows], *look, opacity=opacity, role="nodes"))


def _alike(sizes: np.ndarray) -> np.ndarray:
    """Rounded to steps of 5%."""
    return 1.05 ** np.rint(np.log(sizes.clip(1e-3)) / np.log(1.05))


def _key(view: View, scale: float) -> list[Group]:
    """The view's legend, and samples of its sizes and widths at the scale of the drawing."""
    style, shade = view.style, view.style.node["colour"]
    graded = isinstance(shade, Continuous) and shade.column in view.nodes
    numbered: list[Entry] = []
    others: list[Entry] = []
    for entry in legend(view):
        if entry["shape"] in LINES:
            others.append(Entry.line(entry["label"], entry["colour"], dashes=LINES[entry["shape"]]))
        elif entry["shape"] in {"ellipse", *OUTLINES} and not (
            graded and entry["label"].startswith(f"{shade.column} ")
        ):
            border = entry["border"] if entry["border"] not in (None, "#FFFFFF", entry["colour"]) else "none"
            mark = Entry.dot(entry["label"], entry["colour"], entry["shape"], edge=border)
            (numbered if entry.keys() & {"module", "group"} else others).append(mark)
    if len(numbered) > MOST_IN_KEY:
        numbered[MOST_IN_KEY:] = [Entry.dot(f"and {len(numbered) - MOST_IN_KEY:,} more", "none")]
    groups: list[Group] = [
        ("", [] if view.key == "modules" and len(numbered) <= MOST_IN_KEY else numbered),
        ("", others),
    ]
    if graded:
        stops, colours = zip(*shade.points, strict=True)
        groups.append((shade.column.replace("_", " "), Scale(colours, stops[0], stops[-1], clipped=True)))
    for start, table, rule in (
        ("Node size", view.nodes, style.node["size"]),
        ("Line width", view.edges, style.edge["width"]),
    ):
        title = next((one for one in style.captions if one.startswith(start)), None)
        cells = table.get(getattr(rule, "column", None), pd.Series()).dropna()
        if title and isinstance(rule, Continuous) and len(cells):
            title += " (\N{MINUS SIGN}log10 adjusted p)" * (rule.column == "significance")
            groups.append((title, _samples(rule, cells.to_numpy(float), scale * 72, table is view.nodes)))
    return groups


def _samples(rule: Continuous, cells: np.ndarray, points: float, of_nodes: bool) -> list[Entry]:
    """The least and the largest value, and one between them. Beyond the rule's last point nothing grows."""
    stops, sizes = np.transpose(rule.points)
    low, high = cells.min(), min(cells.max(), max(stops[-1], cells.min()))
    middle = np.interp(np.interp([low, high], stops, sizes).mean(), sizes, stops).clip(low, high)
    marks = []
    for value in np.unique([round(one) if of_nodes else round(one, 2) for one in (low, middle, high)]):
        label = f"{'≥ ' * int(stops[-1] <= value < cells.max())}{value:,g}"
        size = (points if of_nodes else max(points, HAIRLINE)) * float(np.interp(value, stops, sizes))
        marks.append(Entry.dot(label, SOFT, size=max(size, SPECK)) if of_nodes else Entry.line(label, POSITIVE, size))
    return marks
