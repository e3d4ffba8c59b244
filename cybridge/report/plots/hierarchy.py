"""How the modules are related to each other, the submodules within them, and how stable each is."""

from typing import Any

import numpy as np
import pandas as pd

from cybridge.modules.result import lineage
from cybridge.report.plots.canvas import EDGE, HEIGHT, MEDIUM, WIDE, Place
from cybridge.report.plots.keys import Entry, draw_key, legend
from cybridge.report.plots.labels import name_points
from cybridge.report.plots.lettering import (
    SMALL,
    TINY,
    height_of,
    widest,
    width_of,
    wrap,
)
from cybridge.report.plots.marks import (
    ACCENT,
    FAINT,
    INK,
    SOFT,
    WHITE,
    Dots,
    Lines,
    Shapes,
    boxes,
)
from cybridge.report.plots.trees import Tree
from cybridge.views import module_colour
from cybridge.views.facts import module_genes

MOST_NAMED, MOST_SUBMODULES, MOST_LABELLED = 40, 55, 20
UNNAMED_ROOM = 1.8  # inches for all the modules that are not named
DEPTHS = (
    "#e3e7ec",
    "#a9c6de",
    "#5b9bcb",
    "#1f5f94",
)  # the colours of a module, and of submodules ever deeper within it


def module_tree(study: Any, module: int | str | None = None) -> Place:
    return _all_modules(study) if module is None else _within(study, module)


def _all_modules(study: Any) -> Place:
    """A dendrogram of the eigengenes. Beside each module, a bar of its genes has its submodules as nested parts."""
    profiles, place = study.eigengenes.profiles, Place.new(WIDE)
    tree = Tree.of((1 - profiles.to_numpy().T @ profiles.to_numpy()).clip(0))
    table = study.module_table.loc[profiles.columns[tree.order]]
    named = (table["size"].rank(method="first", ascending=False) <= MOST_NAMED).to_numpy()
    nested = len(study.submodule_table) > 0
    texts = [wrap(f"{one} · {name}", 2.7 if nested else 4, SMALL) for one, name in table["name"].items()]
    thin = min(0.03, UNNAMED_ROOM / max((~named).sum(), 1))
    heights = np.where(named, [height_of(text, SMALL) + 0.03 for text in texts], thin)
    middles, top = np.cumsum(heights) - heights / 2, place.y + 0.2
    sizes_end = 4.9 if nested else WIDE - EDGE
    names_start = max(sizes_end - 0.45 - widest(np.array(texts)[named], SMALL), 0)
    tree_place = Place(place.sheet, 0, top, names_start - 0.1)
    axes = tree_place.axes(heights.sum(), "Mean correlation of eigengenes", left=0.2, right=0, top=0)
    starts, ends = (1 - points.imag + 1j * points.real for points in tree.branches(middles))
    axes.strokes(starts, ends, INK, 0.5 if named.all() else 0.3, square_ends=True, role="tree")
    axes.add(Dots(1 + 1j * middles, [module_colour(one) for one in table.index], np.where(named, 5, 1.4)))
    axes.x.span(min(1 - 1.04 * tree.heights.max(initial=0), 0.5), 1)
    axes.y.span(heights.sum(), 0)
    axes.x.steps, axes.y.shown = 4, False
    write = place.sheet.write
    write(names_start, top + middles[named], list(np.array(texts)[named]), size=SMALL)
    write(sizes_end, top + middles[named], [f"{size:,}" for size in table["size"][named]], ha="right", size=SMALL)
    header: dict[str, Any] = {"va": "bottom", "size": SMALL, "bold": True}
    write(names_start, top - 0.04, "Module", **header)
    write(sizes_end, top - 0.04, "Genes", ha="right", **header)
    place.resume([tree_place])
    if nested:
        write(sizes_end + 0.12, top - 0.04, "Submodules, by their share of it", **header)
        rows = {
            str(one): (top + middle, min(height - 0.025, 0.125))
            for one, middle, height, own in zip(table.index, middles, heights, named, strict=True)
            if own
        }
        deepest = _nested_bars(place, study.modules.table, rows, sizes_end + 0.12)
        depths = ["In no submodule", "Submodule, as 3.a", "Within that, as 3.a.b", "Deeper"]
        draw_key(place, ("", [Entry.dot(depths[depth], DEPTHS[depth], "rectangle") for depth in range(deepest + 1)]))
    if not named.all():
        place.paragraph(f"All {len(table):,} modules are drawn, and the {MOST_NAMED} largest are named.")
    return place


def _nested_bars(place: Place, table: pd.DataFrame, rows: dict[str, tuple[float, float]], left: float) -> int:
    """`rows` has the middle and the height of each module's bar. Returns the deepest shade that was used."""
    width, sizes = (
        place.width - EDGE - left,
        {one: size for one, size in table["size"].items() if lineage(one)[0] in rows},
    )
    taken, corners, shades = dict.fromkeys(rows, 0.0), [], []
    spans = dict.fromkeys(rows, (left, width))
    for one in sorted(sizes, key=lambda one: (one.count("."), -sizes[one])):
        module, depth, parent = lineage(one)[0], one.count("."), one.rpartition(".")[0]
        if depth:
            span = width * sizes[one] / sizes[module]
            spans[one], taken[one] = (spans[parent][0] + taken[parent], span), 0.0
            taken[parent] += span
        (start, span), (middle, height) = spans[one], rows[module]
        low, high = middle + height / 2, middle + height / 2 - height * 0.62 ** max(depth - 1, 0)
        corners.append([complex(start, low), complex(start + span, high)])
        shades.append(min(depth, len(DEPTHS) - 1))
    for shade in np.unique(shades):
        starts, ends = np.array(corners)[shades == shade].T
        place.sheet.marks.append(Shapes(boxes(starts, ends), DEPTHS[shade], WHITE, 0.4, role="shares"))
    for one, (start, span) in spans.items():
        (middle, height), letters = rows[lineage(one)[0]], one.rpartition(".")[2]
        if one.count(".") == 1 and height > 0.1 and span - taken[one] > width_of(letters, TINY) + 0.015:
            x = start + (taken[one] + span) / 2
            place.sheet.write(x, middle, letters, ha="center", size=TINY)
    return max(shades)


def _within(study: Any, module: int | str) -> Place:
    """A module with its submodules indented below it."""
    module_genes(study, module)
    table, place = study.modules.table, Place.new(MEDIUM)
    inside = [one for one in study.submodule_table.index if one.startswith(f"{module}.")]
    largest = set(table["size"][inside].nlargest(MOST_SUBMODULES).index)  # A parent is larger than its parts.
    figures = {"Genes": ("size", ",.0f"), "Explained": ("explained", ".0%"), "Stability": ("stability", ".2f")}
    figures = {title: one for title, one in figures.items() if table[one[0]].notna().any()}
    ends = place.width - EDGE - 0.7 * np.arange(len(figures))[::-1]
    write, middles, lines = place.sheet.write, {}, []
    for title, end in zip(figures, ends, strict=True):
        write(end, place.y, title, ha="right", va="top", size=SMALL, bold=True)
    place.skip(0.16)
    for one in [str(module), *filter(largest.__contains__, inside)]:
        x = EDGE + 0.16 * (one.count(".") - str(module).count("."))
        text = wrap(f"{one} · {table['name'][one] or ''}", ends[0] - 0.45 - x, SMALL)
        height = height_of(text, SMALL) + 0.035
        y = place.y + height / 2
        middles[one] = complex(x + 0.04, y + height / 2 - 0.015)
        write(x, y, text, size=SMALL)
        for (column, form), end in zip(figures.values(), ends, strict=True):
            if pd.notna(value := table[column][one]):
                write(end, y, format(value, form), ha="right", size=SMALL)
        if parent := middles.get(one.rpartition(".")[0]):
            lines.append([parent, complex(parent.real, y), complex(x - 0.03, y)])
        place.skip(height)
    place.sheet.marks.append(Lines(np.array(lines), SOFT, 0.5))
    if len(largest) < len(inside) or not inside:
        place.paragraph(f"The {len(largest)} largest of {len(inside):,} submodules." if inside else "No submodules.")
    return place


def stability(study: Any, module: int | str | None = None) -> Place:
    stability_panel(place := Place.new(), study, module)
    return place


def stability_panel(place: Place, study: Any, module: int | str | None, height: float = HEIGHT) -> None:
    """Every module and submodule. One that is asked for stands out, with its own submodules."""
    table = study.modules.table.dropna(subset="stability")
    axes = place.axes(height, "Genes", "Stability")
    if module is None:
        nested = table["parent"].notna()
        parts = [(table[nested], FAINT, 2.5, "Submodule"), (table[~nested], ACCENT, 3.5, "Module")]
    else:
        module_genes(study, module)
        own, inside = table.index == str(module), table.index.str.startswith(f"{module}.")
        colour = module_colour(int(lineage(module)[0]))
        parts = [(table[~own & ~inside], FAINT, 2.5, "Others"), (table[inside], colour, 3.5, "Its submodules")]
        figure = f"{module} (stability {table['stability'][own].max():.2f})"
        if own.any():
            look = {"shape": "diamond", "edge": INK, "opacity": 1, "layer": 3, "label": figure}
            axes.dots(table["size"][own], table["stability"][own], colour, 6, **look)
    for part, shade, size, label in parts:
        if len(part):
            axes.dots(part["size"], part["stability"], shade, size, label=label, opacity=0.9)
    axes.x.span(table["size"].min() / 1.3, table["size"].max() * 1.3)
    axes.y.span(0, 1.04)
    axes.x.log = True
    named = parts[1][0].nlargest(MOST_LABELLED if height >= HEIGHT else MOST_LABELLED // 3, "size")
    points = table["size"].astype(float) + 1j * table["stability"].astype(float)
    name_points(place.sheet, axes, points[named.index], list(named.index), points, clear=0.03)
    legend(place, axes)
