"""Plots of what differs between two conditions."""

from typing import Any

import numpy as np
import pandas as pd

from cybridge.report.plots.axes import Axes, minus_log10
from cybridge.report.plots.canvas import WIDE, Place
from cybridge.report.plots.keys import SHAPES, Entry, draw_key, legend
from cybridge.report.plots.labels import Rows, name_points, row_axes
from cybridge.report.plots.marks import (
    FAINT,
    GRID,
    SOFT,
)
from cybridge.views import CONDITIONS, DOWN, GREY, UP

MOST_GROUPS, MOST_ROWS, MOST_NAMED = 25, 20, 8


def module_levels(study: Any) -> Place:
    table = study.comparison.changed_modules.query("level != 'unchanged'")
    table = table.nsmallest(MOST_ROWS, "level_p").sort_values("log2_fold_change", ascending=False)
    place, axes = _row_plot(_labels(table["module"], study), _fold_change(study))
    fold = table["log2_fold_change"]
    axes.bars(fold, np.where(fold > 0, UP, DOWN))
    axes.rule(SOFT, x=0, layer=3)
    return place


def module_coexpression(study: Any) -> Place:
    table = study.comparison.changed_modules.query("coexpression != 'unchanged'").nsmallest(MOST_ROWS, "coexpression_p")
    place, axes = _before_and_after(study, table, _labels(table["module"], study), "Mean correlation of its genes")
    axes.x.span(min(0, axes.x.limits[0]), 1)
    return place


def module_coupling(study: Any) -> Place:
    table = study.comparison.changed_pairs.head(MOST_ROWS)
    ends = (_labels(table[end], study) for end in ("module", "partner"))
    labels = [f"{one} and {other}" for one, other in zip(*ends, strict=True)]
    place, axes = _before_and_after(study, table, labels, "Correlation of the two")
    axes.rule(SOFT, x=0)
    axes.x.span(-1.05, 1.05)
    return place


def _labels(modules: pd.Series, study: Any) -> list[str]:
    names = study.comparison.module_changes.set_index("module")["name"]
    return [f"{names[module]} · {module}" for module in modules]


def _row_plot(labels: list[str], xlabel: str, width: float = 2.7) -> tuple[Place, Axes]:
    rows = Rows(labels, WIDE - width - 0.5)
    place = Place.new(rows.room + width)
    return place, row_axes(place, rows, xlabel)


def _before_and_after(study: Any, table: pd.DataFrame, labels: list[str], xlabel: str) -> tuple[Place, Axes]:
    """A row for each of `table`, with a line from its correlation in one condition to that in the other."""
    order = np.argsort((table["correlation_a"] - table["correlation_b"]).to_numpy(), kind="stable")
    ends, rows = table[["correlation_a", "correlation_b"]].to_numpy()[order].T, np.arange(len(table))
    place, axes = _row_plot([labels[row] for row in order], xlabel)
    axes.strokes(ends[0] + 1j * rows, ends[1] + 1j * rows, FAINT, 2)
    for own, name, colour, shape in zip(ends, study.comparison.conditions, CONDITIONS, SHAPES, strict=False):
        axes.dots(own, rows, colour, label=name, size=5.5, opacity=1, shape=shape)
    legend(place, axes)
    return place, axes


def samples(study: Any) -> Place:
    points, place = study.comparison.mds, Place.new()
    axes = place.axes(xlabel="First dimension", ylabel="Second dimension")
    for condition, colour, shape in zip(study.comparison.conditions, CONDITIONS, SHAPES, strict=False):
        own = points[points["condition"] == condition]
        axes.dots(own["x"], own["y"], colour, label=condition, size=4 if len(points) < 1000 else 2.2, shape=shape)
    legend(place, axes)
    return place


def regulation(study: Any) -> Place:
    genes, place = study.comparison.genes, Place.new()
    axes = place.axes(xlabel=_fold_change(study), ylabel="\N{MINUS SIGN}log10 p")
    fold = genes["log2_fold_change"]
    height = pd.Series(minus_log10(genes["fold_p"].fillna(genes["fold_p_adjusted"])), genes.index)
    for kind, colour in {"unchanged": GREY, "down": DOWN, "up": UP}.items():
        own = genes["regulation"] == kind
        axes.dots(fold[own], height[own], colour, label=f"{own.sum():,} {kind}")
    axes.y.span(0)
    named = (fold.abs() * height)[genes["regulation"] != "unchanged"].nlargest(MOST_NAMED).index
    symbols = study.identity.labels[named].tolist()
    points = fold + 1j * height
    name_points(place.sheet, axes, points[named], symbols, points, clear=0.025)
    legend(place, axes)
    return place


def edge_changes(study: Any) -> Place:
    edges, (a, b), place = study.network.edges, study.comparison.conditions, Place.new()
    axes = place.axes(xlabel=f"Plain Spearman in {a}", ylabel=f"Plain Spearman in {b}")
    for condition, colour in zip(("shared", a, b), (GREY, *CONDITIONS), strict=True):
        own = edges[edges["condition"] == condition]
        axes.dots(own["spearman_a"], own["spearman_b"], colour, label=condition)
    axes.x.span(-1, 1)
    axes.y.span(-1, 1)
    axes.diagonal()
    legend(place, axes)
    return place


def hub_changes(study: Any) -> Place:
    genes, (a, b), place = study.comparison.genes, study.comparison.conditions, Place.new()
    change = genes["degree_change"].astype(object).fillna("no clear change")
    axes = place.axes(xlabel=f"Links in {a}", ylabel=f"Links in {b}")
    for kind, colour in zip(("no clear change", "fewer", "more"), (GREY, *CONDITIONS), strict=True):
        own = genes.loc[change == kind, ["degree_a", "degree_b"]]
        label = kind if colour == GREY else f"{len(own):,} {kind}"
        x, y = own.drop_duplicates().to_numpy(float).T
        axes.dots(x, y, colour, label=label, size=3.3)
    axes.diagonal()
    axes.x.whole = True
    axes.y.whole = True
    legend(place, axes)
    return place


def condition_groups(study: Any) -> Place:
    groups = study.enrichment.groups.drop_duplicates("leading_term").head(MOST_GROUPS)
    p = study.enrichment.significant.pivot(index="term", columns="module", values="p_adjusted")
    p = p.reindex(index=groups["leading_term"], columns=list(study.comparison.conditions))
    heights = pd.DataFrame(minus_log10(p.fillna(1)), groups["name"])
    heights = heights.iloc[np.argsort(heights[1] - heights[0])]
    place, axes = _row_plot(list(heights.index), "\N{MINUS SIGN}log10 adjusted p, where significant", width=3.6)
    reach, rows = 1.05 * heights.to_numpy().max(), np.arange(len(heights))
    for side, sign in enumerate((-1, 1)):
        axes.bars(sign * heights[side], CONDITIONS[side])
    axes.strokes(1j * rows - reach, 1j * rows + reach, GRID, 0.6, layer=0)
    axes.rule(SOFT, x=0, layer=3)
    axes.x.span(-reach, reach)
    axes.x.words = lambda value: f"{abs(value):g}"
    draw_key(
        place, ("", [Entry.dot(*one, "rectangle") for one in zip(study.comparison.conditions, CONDITIONS, strict=True)])
    )
    return place


def _fold_change(study: Any) -> str:
    a, b = study.comparison.conditions
    return f"log2 fold change, {b} / {a}"
