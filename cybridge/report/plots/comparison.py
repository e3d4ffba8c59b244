"""Plots of what differs between two conditions."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from cybridge.report.plots.canvas import (
    FAINT,
    SOFT,
    dots,
    label_rows,
    legend,
    log_scale,
    minus_log10,
    new_axes,
    room,
    shorten,
    whole_numbers,
)
from cybridge.views import CONDITIONS, DOWN, GREY, UP

MOST_GROUPS, MOST_ROWS, MOST_NUMBERED = 25, 20, 8


def module_levels(study: Any) -> Axes:
    table = study.comparison.changed_modules.query("level != 'unchanged'")
    table = table.nsmallest(MOST_ROWS, "level_p").sort_values("log2_fold_change", ascending=False)
    axes, fold = _row_axes(_labels(table["module"], study, 36)), table["log2_fold_change"]
    axes.hlines(range(len(table)), 0, fold, colors=[UP if one > 0 else DOWN for one in fold], linewidth=9)
    axes.axvline(0, color=SOFT, linewidth=0.6)
    axes.set(xlabel=f"log2 fold change in {_names(study)[1]}")
    return axes


def module_coexpression(study: Any) -> Axes:
    table = study.comparison.changed_modules.query("coexpression != 'unchanged'").nsmallest(MOST_ROWS, "coexpression_p")
    axes = _before_and_after(study, table, _labels(table["module"], study, 36))
    axes.set(xlabel="Mean correlation of its genes", xlim=(min(0, axes.get_xlim()[0]), 1))
    return axes


def module_coupling(study: Any) -> Axes:
    table = study.comparison.changed_pairs.head(MOST_ROWS)
    ends = (_labels(table[end], study, 30) for end in ("module", "partner"))
    axes = _before_and_after(study, table, [f"{one}  and  {other}" for one, other in zip(*ends, strict=True)])
    axes.axvline(0, color=SOFT, linewidth=0.6, zorder=0)
    axes.set(xlabel="Correlation of the two", xlim=(-1.05, 1.05))
    return axes


def _labels(modules: pd.Series, study: Any, length: int) -> list[str]:
    names = study.comparison.module_changes.set_index("module")["name"]
    return [f"{shorten(names[module], length)} · {module}" for module in modules]


def _row_axes(labels: list[str]) -> Axes:
    left = room(labels)
    axes = new_axes(left + 3.1, 0.2 * max(3, len(labels)) + 0.85, left=left, top=0.35)
    axes.spines["left"].set_visible(False)
    label_rows(axes, labels)
    return axes


def _before_and_after(study: Any, table: pd.DataFrame, labels: list[str]) -> Axes:
    """A row for each of `table`, with a line from its correlation in one condition to that in the other."""
    order = np.argsort((table["correlation_a"] - table["correlation_b"]).to_numpy(), kind="stable")
    ends, rows = table[["correlation_a", "correlation_b"]].to_numpy()[order].T, range(len(table))
    axes = _row_axes([labels[row] for row in order])
    axes.hlines(rows, *ends, color=FAINT, linewidth=2, zorder=1)
    for own, name, colour in zip(ends, _names(study), CONDITIONS, strict=True):
        axes.plot(own, rows, "o", color=colour, markersize=6.5, markeredgewidth=0, label=name)
    legend(axes, markerscale=1)
    return axes


def samples(study: Any) -> Axes:
    places = study.comparison.mds
    axes = new_axes(top=0.35)
    for condition, colour in zip(study.comparison.conditions, CONDITIONS, strict=True):
        own = places[places["condition"] == condition]
        dots(axes, own["x"], own["y"], colour, shorten(condition, 22), size=5 if len(places) < 1000 else 2.5)
    axes.set(xlabel="First dimension", ylabel="Second dimension")
    legend(axes)
    return axes


def regulation(study: Any) -> Axes:
    genes, (a, b) = study.comparison.genes, _names(study)
    axes = new_axes(top=0.35)
    for kind, colour in {"unchanged": GREY, "down": DOWN, "up": UP}.items():
        own = genes[genes["regulation"] == kind]
        p = own["fold_p"].fillna(own["fold_p_adjusted"])
        dots(axes, own["log2_fold_change"], minus_log10(p), colour, f"{len(own):,} {kind}")
    axes.set(xlabel=f"log2 fold change, {b} over {a}", ylabel="-log10 p", ylim=(0, None))
    legend(axes)
    return axes


def edge_changes(study: Any) -> Axes:
    edges, (a, b) = study.network.edges, _names(study)
    axes = new_axes(top=0.35)
    for condition, colour in zip(("shared", *study.comparison.conditions), (GREY, *CONDITIONS), strict=True):
        own = edges[edges["condition"] == condition]
        dots(axes, own["spearman_a"], own["spearman_b"], colour, shorten(condition, 14))
    axes.axline((0, 0), slope=1, color=FAINT, linewidth=0.8, zorder=0)
    axes.set(xlabel=f"Plain Spearman in {a}", ylabel=f"Plain Spearman in {b}", xlim=(-1, 1), ylim=(-1, 1))
    legend(axes)
    return axes


def hub_changes(study: Any) -> Axes:
    genes, (a, b) = study.comparison.genes, _names(study)
    change = genes["degree_change"].astype(object).fillna("no clear change")
    axes = new_axes(top=0.35)
    for kind, colour in zip(("no clear change", "fewer", "more"), (GREY, *CONDITIONS), strict=True):
        own = genes.loc[change == kind, ["degree_a", "degree_b"]]
        label = kind if colour == GREY else f"{len(own):,} {kind}"
        x, y = own.drop_duplicates().to_numpy(float).T
        dots(axes, x, y, colour, label, size=4)
    axes.axline((0, 0), slope=1, color=FAINT, linewidth=0.8, zorder=0)
    axes.set(xlabel=f"Links in {a}", ylabel=f"Links in {b}")
    whole_numbers(axes.xaxis)
    whole_numbers(axes.yaxis)
    legend(axes)
    return axes


def preservation(study: Any) -> Axes:
    modules = study.comparison.preservation.dropna(subset="z_summary")
    axes = new_axes(top=0.35)
    numbered = modules.groupby("found_in")["size"].rank(method="first", ascending=False) <= MOST_NUMBERED
    for condition, colour in zip(study.comparison.conditions, CONDITIONS, strict=True):
        large, small = (modules[(modules["found_in"] == condition) & some] for some in (numbered, ~numbered))
        dots(axes, small["size"], small["z_summary"], colour, size=4)
        dots(axes, large["size"], large["z_summary"], colour, f"Found in {shorten(condition, 14)}", size=11)
    for module, size, z in modules.loc[numbered, ["module", "size", "z_summary"]].itertuples(index=False):
        axes.text(size, z, str(module), ha="center", va="center_baseline", size=7)
    for level in (2, 10):
        axes.axhline(level, color=SOFT, linestyle=":", linewidth=0.8)
    axes.set(xlabel="Genes in the module", ylabel="Z summary")
    axes.set_xlim(modules["size"].min() / 1.7, modules["size"].max() * 1.7)
    log_scale(axes.xaxis)
    legend(axes, markerscale=0.7)
    return axes


def condition_groups(study: Any) -> Axes:
    groups = study.enrichment.groups.drop_duplicates("leading_term").head(MOST_GROUPS)
    p = study.enrichment.significant.pivot(index="term", columns="module", values="p_adjusted")
    p = p.reindex(index=groups["leading_term"], columns=list(study.comparison.conditions))
    heights = pd.DataFrame(minus_log10(p.fillna(1)), groups["name"])
    heights = heights.iloc[np.argsort(heights[1] - heights[0])]
    names = [shorten(name, 64) for name in heights.index]
    left = room(names)
    axes = new_axes(left + 4.6, 0.2 * len(names) + 0.9, left=left, top=0.35)
    reach = 1.05 * heights.to_numpy().max()
    for side, (sign, name) in enumerate(zip((-1, 1), _names(study), strict=True)):
        axes.hlines(range(len(names)), 0, sign * heights[side], color=CONDITIONS[side], linewidth=9)
        axes.text(sign * reach / 2, -0.9, name, ha="center", weight="bold")
    axes.hlines(range(len(names)), -reach, reach, color="#e9edf1", linewidth=0.7, zorder=0)
    axes.axvline(0, color=SOFT, linewidth=0.6)
    axes.spines["left"].set_visible(False)
    axes.set(xlim=(-reach, reach), xlabel="-log10 adjusted p, where significant")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{abs(value):g}"))
    label_rows(axes, names)
    return axes


def _names(study: Any) -> list[str]:
    return [shorten(condition, 18) for condition in study.comparison.conditions]
