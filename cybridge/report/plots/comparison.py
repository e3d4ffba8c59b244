"""Plots of what differs between two conditions."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from cybridge.report.plots.canvas import FAINT, GRID, SOFT, WIDE, Place, dots, minus_log10, strokes, whole_numbers
from cybridge.report.plots.keys import Mark, draw_key, legend
from cybridge.report.plots.labels import Rows, name_points, row_axes
from cybridge.views import CONDITIONS, DOWN, GREY, UP

MOST_GROUPS, MOST_ROWS, MOST_NAMED = 25, 20, 8
BAR = 7  # points thick


def module_levels(study: Any) -> Place:
    table = study.comparison.changed_modules.query("level != 'unchanged'")
    table = table.nsmallest(MOST_ROWS, "level_p").sort_values("log2_fold_change", ascending=False)
    place, axes = _row_plot(_labels(table["module"], study), _fold_change(study))
    fold = table["log2_fold_change"]
    axes.hlines(range(len(table)), 0, fold, colors=[UP if one > 0 else DOWN for one in fold], linewidth=BAR)
    axes.axvline(0, color=SOFT, linewidth=0.6)
    return place


def module_coexpression(study: Any) -> Place:
    table = study.comparison.changed_modules.query("coexpression != 'unchanged'").nsmallest(MOST_ROWS, "coexpression_p")
    place, axes = _before_and_after(study, table, _labels(table["module"], study), "Mean correlation of its genes")
    axes.set_xlim(min(0, axes.get_xlim()[0]), 1)
    return place


def module_coupling(study: Any) -> Place:
    table = study.comparison.changed_pairs.head(MOST_ROWS)
    ends = (_labels(table[end], study) for end in ("module", "partner"))
    labels = [f"{one} and {other}" for one, other in zip(*ends, strict=True)]
    place, axes = _before_and_after(study, table, labels, "Correlation of the two")
    axes.axvline(0, color=SOFT, linewidth=0.6, zorder=0)
    axes.set_xlim(-1.05, 1.05)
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
    ends, rows = table[["correlation_a", "correlation_b"]].to_numpy()[order].T, range(len(table))
    place, axes = _row_plot([labels[row] for row in order], xlabel)
    axes.hlines(rows, *ends, color=FAINT, linewidth=2, zorder=1)
    for own, name, colour, marker in zip(ends, study.comparison.conditions, CONDITIONS, "os", strict=True):
        dots(axes, own, rows, colour, name, size=5.5, alpha=1, marker=marker, clip_on=False)
    legend(place, axes)
    return place, axes


def samples(study: Any) -> Place:
    points, place = study.comparison.mds, Place.new()
    axes = place.axes(xlabel="First dimension", ylabel="Second dimension")
    for condition, colour, marker in zip(study.comparison.conditions, CONDITIONS, "os", strict=True):
        own = points[points["condition"] == condition]
        dots(axes, own["x"], own["y"], colour, condition, size=4 if len(points) < 1000 else 2.2, marker=marker)
    legend(place, axes)
    return place


def regulation(study: Any) -> Place:
    genes, place = study.comparison.genes, Place.new()
    axes = place.axes(xlabel=_fold_change(study), ylabel="\N{MINUS SIGN}log10 p")
    fold = genes["log2_fold_change"]
    height = pd.Series(minus_log10(genes["fold_p"].fillna(genes["fold_p_adjusted"])), genes.index)
    for kind, colour in {"unchanged": GREY, "down": DOWN, "up": UP}.items():
        own = genes["regulation"] == kind
        dots(axes, fold[own], height[own], colour, f"{own.sum():,} {kind}")
    axes.set_ylim(0, None)
    named = (fold.abs() * height)[genes["regulation"] != "unchanged"].nlargest(MOST_NAMED).index
    symbols = study.identity.labels[named].tolist()
    name_points(axes, fold[named], height[named], symbols, np.c_[fold, height], clear=0.025)
    legend(place, axes)
    return place


def edge_changes(study: Any) -> Place:
    edges, (a, b), place = study.network.edges, study.comparison.conditions, Place.new()
    axes = place.axes(xlabel=f"Plain Spearman in {a}", ylabel=f"Plain Spearman in {b}")
    for condition, colour in zip(("shared", a, b), (GREY, *CONDITIONS), strict=True):
        own = edges[edges["condition"] == condition]
        dots(axes, own["spearman_a"], own["spearman_b"], colour, condition)
    axes.axline((0, 0), slope=1, color=FAINT, linewidth=0.8, zorder=0)
    axes.set(xlim=(-1, 1), ylim=(-1, 1))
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
        dots(axes, x, y, colour, label, size=3.3)
    axes.axline((0, 0), slope=1, color=FAINT, linewidth=0.8, zorder=0)
    whole_numbers(axes.xaxis)
    whole_numbers(axes.yaxis)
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
        axes.hlines(rows, 0, sign * heights[side], color=CONDITIONS[side], linewidth=BAR)
    strokes(axes, 1j * rows - reach, 1j * rows + reach, color=GRID, linewidth=0.6, zorder=0)
    axes.axvline(0, color=SOFT, linewidth=0.6)
    axes.set_xlim(-reach, reach)
    axes.xaxis.set_major_formatter(lambda value, _: f"{abs(value):g}")
    draw_key(place, ("", [Mark.point(*one, "s") for one in zip(study.comparison.conditions, CONDITIONS, strict=True)]))
    return place


def _fold_change(study: Any) -> str:
    a, b = study.comparison.conditions
    return f"log2 fold change, {b} / {a}"
