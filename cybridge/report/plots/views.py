"""A network view as Cytoscape would show it, drawn from its positions and its style."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb
from matplotlib.path import Path

from cybridge.analyses import Study
from cybridge.options.cytoscape import ViewOptions
from cybridge.report.plots.canvas import EDGE, MEDIUM, SOFT, WIDE, Place, dots, strokes
from cybridge.report.plots.keys import Group, Mark, Scale, draw_key
from cybridge.report.plots.view_labels import Lettering
from cybridge.views import View, choose_view
from cybridge.views.colours import POSITIVE, REGION_OPACITY
from cybridge.views.layout import ends
from cybridge.views.legend import legend
from cybridge.views.style import Continuous, Discrete, Element, Rule

TALLEST, LARGEST_SCALE = 7.2, 0.6 / 72  # inches, and inches for a unit of the view
HAIRLINE = 0.15  # points for a unit of an edge's width, at least
MOST_IN_KEY = 40
MARKERS: dict[str, Any] = {
    "ellipse": "o",
    "diamond": Path([(0, 1), (1, 0), (0, -1), (-1, 0), (0, 1)], closed=True),
    "rectangle": "s",
    "triangle": "^",
    "vee": Path([(-1, 1), (0, 0.3), (1, 1), (0, -1), (-1, 1)], closed=True),
}
LINES: dict[str, Any] = {"solid": "solid", "line": "solid", "dashed": (0, (3, 1.6)), "dotted": (0, (1, 1.6))}


def _figure(name: str, study: Study, **options: Any) -> Place:
    whole = "module" not in options and "gene" not in options
    view = choose_view(study, ViewOptions.parse(options | {"view": name if whole else None}))
    nodes, edges = looks(view, "node"), looks(view, "edge")
    place = Place.new(WIDE if len(nodes) > 40 or view.key == "modules" else MEDIUM)
    place.heading(view.title)
    if len(nodes):
        points = view.nodes["x"].to_numpy(float) + 1j * view.nodes["y"].to_numpy(float)
        lettering = Lettering(study, view, nodes, points)
        axes, scale = _fit(place, lettering)
        _draw_regions(axes, view)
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
            channels = np.transpose([np.interp(at, stops, one) for one in np.transpose([*map(to_rgb, values)])])
            known = pd.Series([to_hex(one) for one in np.round(channels * 32) / 32], known.index, object)
        else:
            known = pd.Series(np.interp(at, stops, values), known.index)
    return known.astype(object).reindex(cells.index, fill_value=rule.default).infer_objects()


def _fit(place: Place, lettering: Lettering) -> tuple[Axes, float]:
    """Axes in the view's units, y downwards, that hold all of it. Text has a least size, so it takes a few rounds."""
    width, scale = place.width - 2 * EDGE, LARGEST_SCALE
    for _ in range(8):
        low, high = lettering.bounds(scale)
        scale = min(LARGEST_SCALE, width / (high - low).real, TALLEST / (high - low).imag)
    middle, height = (low + high).real / 2, scale * (high - low).imag
    axes = place.bare_axes(height, top=0.05, bottom=0.1)
    axes.set(xlim=(middle - width / scale / 2, middle + width / scale / 2), ylim=(high.imag, low.imag))
    return axes, scale


def _draw_regions(axes: Axes, view: View) -> None:
    discs = [Path.circle((one.x, one.y), one.radius) for one in view.regions]
    colours = [(one.colour, REGION_OPACITY) for one in view.regions]
    axes.add_collection(PathCollection(discs, facecolors=colours, linewidths=0, gid="regions"), autolim=False)


def _draw_edges(axes: Axes, edges: pd.DataFrame, pairs: np.ndarray, scale: float) -> None:
    """Edges that look alike are one path, which keeps a file of 20,000 small."""
    edges = edges.assign(width=_alike(edges["width"].to_numpy(float) * max(scale * 72, HAIRLINE)))
    for (opacity, colour, width, shape), rows in edges.groupby(["opacity", "colour", "width", "shape"]).indices.items():
        look = {"color": colour, "alpha": opacity, "linewidth": width, "linestyle": LINES[shape]}
        strokes(axes, *pairs[rows].T, zorder=1.5, gid="edges", **look)


def _draw_nodes(axes: Axes, view: View, nodes: pd.DataFrame, points: np.ndarray, scale: float) -> None:
    shares = view.nodes[list(view.style.pies)].to_numpy(float, na_value=0)
    sliced = (shares > 0).sum(axis=1) > 1
    if shares.size:
        largest = np.array(list(view.style.pies.values()))[shares.argmax(axis=1)]
        nodes = nodes.assign(colour=np.where(sliced, "none", np.where(shares.any(axis=1), largest, nodes["colour"])))
    nodes = nodes.assign(size=_alike(nodes["size"].to_numpy(float)))
    for colour, own in zip(view.style.pies.values(), range(shares.shape[1]), strict=True):
        wedges = []
        for row in np.flatnonzero(sliced & (shares[:, own] > 0)):
            start, end = 360 * np.cumsum([0, *shares[row]])[own : own + 2] / shares[row].sum() - 90
            wedge = Path.wedge(start, end)
            wedges.append(
                Path(wedge.vertices * nodes["size"][row] / 2 + (points[row].real, points[row].imag), wedge.codes)
            )
        axes.add_collection(PathCollection(wedges, facecolors=colour, linewidths=0, zorder=1.9), autolim=False)
    kinds = ["layer", "border_width", "border_colour", "colour", "size", "shape", "opacity"]
    for (_, border, outline, colour, size, shape, opacity), rows in nodes.groupby(kinds).indices.items():
        look = {"marker": MARKERS[shape], "markeredgewidth": border * scale * 72, "markeredgecolor": outline}
        at = points[rows]
        dots(
            axes, at.real, at.imag, colour, size=size * scale * 72, alpha=opacity, rasterized=False, gid="nodes", **look
        )


def _alike(sizes: np.ndarray) -> np.ndarray:
    """Rounded to steps of 5%."""
    return 1.05 ** np.rint(np.log(sizes.clip(1e-3)) / np.log(1.05))


def _key(view: View, scale: float) -> list[Group]:
    """The view's legend, and samples of its sizes and widths at the scale of the drawing."""
    style, shade = view.style, view.style.node["colour"]
    graded = isinstance(shade, Continuous) and shade.column in view.nodes
    numbered, others = [], []
    for entry in legend(view):
        if entry["shape"] in LINES:
            others.append(Mark.line(entry["label"], entry["colour"], style=LINES[entry["shape"]]))
        elif entry["shape"] in MARKERS and not (graded and entry["label"].startswith(f"{shade.column} ")):
            border = entry["border"] if entry["border"] not in ("#FFFFFF", entry["colour"]) else None
            mark = Mark.point(entry["label"], entry["colour"], MARKERS[entry["shape"]], edge=border)
            (numbered if entry.keys() & {"module", "group"} else others).append(mark)
    if len(numbered) > MOST_IN_KEY:
        numbered[MOST_IN_KEY:] = [Mark.point(f"and {len(numbered) - MOST_IN_KEY:,} more", "none")]
    groups: list[Group] = [("", numbered), ("", others)]
    if graded:
        stops, colours = zip(*shade.points, strict=True)
        shades = LinearSegmentedColormap.from_list("", colours)
        groups.append((shade.column.replace("_", " "), Scale(shades, stops[0], stops[-1], clipped=True)))
    for start, element, rule in (
        ("Node size", "node", style.node["size"]),
        ("Line width", "edge", style.edge["width"]),
    ):
        title = next((one for one in style.captions if one.startswith(start)), None)
        cells = view.table(element).get(getattr(rule, "column", None), pd.Series()).dropna()
        if title and isinstance(rule, Continuous) and len(cells):
            title += " (\N{MINUS SIGN}log10 adjusted p)" * (rule.column == "significance")
            groups.append((title, _samples(rule, cells.to_numpy(float), scale * 72, element == "node")))
    return groups


def _samples(rule: Continuous, cells: np.ndarray, points: float, of_nodes: bool) -> list[Mark]:
    """The least and the largest value, and one between them. Beyond the rule's last point nothing grows."""
    stops, sizes = np.transpose(rule.points)
    low, high = cells.min(), min(cells.max(), max(stops[-1], cells.min()))
    middle = np.interp(np.interp([low, high], stops, sizes).mean(), sizes, stops).clip(low, high)
    marks = []
    for value in np.unique([round(one) if of_nodes else round(one, 2) for one in (low, middle, high)]):
        label = f"{'≥ ' * int(stops[-1] <= value < cells.max())}{value:,g}"
        size = (points if of_nodes else max(points, HAIRLINE)) * float(np.interp(value, stops, sizes))
        marks.append(Mark.point(label, SOFT, size=size) if of_nodes else Mark.line(label, POSITIVE, size))
    return marks
