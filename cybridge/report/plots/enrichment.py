"""Dot plots of terms against modules or lists."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from cybridge.options.go import ONTOLOGIES
from cybridge.report.plots.canvas import (
    INK,
    SOFT,
    WIDE,
    colour_bar,
    column_room,
    label_columns,
    label_rows,
    minus_log10,
    new_axes,
    room,
    shorten,
)
from cybridge.stats import upper_tail
from cybridge.views import module_colour

MOST_TERMS, MOST_LISTS = 30, 30
SLIM_TERMS, SLIM_MODULES = 40, 40


def enrichment(study: Any) -> Axes:
    table = study.enrichment.significant
    table = table[table["term"].isin(study.enrichment.terms["term"])]
    strongest = table.groupby("module")["p"].min().nsmallest(MOST_LISTS).index
    table = table[table["module"].isin(strongest)]
    lists = pd.Index(table["module"].unique()).sort_values()
    chosen = distinct_terms(table, study.enrichment.terms)
    shown = table[table["term"].isin(chosen["term"])]

    names, columns = [shorten(name, 64) for name in chosen["name"]], [shorten(name, 24) for name in lists]
    left, bottom = room(names), column_room(columns)
    width = min(WIDE, left + 1.5 + 0.34 * len(lists))
    axes = new_axes(width, max(2.9, 0.2 * len(names)) + bottom + 0.1, left=left, right=1.0, bottom=bottom, top=0.1)
    axes.spines[:].set_visible(False)
    axes.hlines(range(len(names)), -0.5, len(lists) - 0.5, color="#e9edf1", linewidth=0.7, zorder=0)
    axes.vlines(range(len(lists)), -0.5, len(names) - 0.5, color="#e9edf1", linewidth=0.7, zorder=0)
    most = shown["count"].max()
    x, y = lists.get_indexer(shown["module"]), pd.Index(chosen["term"]).get_indexer(shown["term"])
    significance = minus_log10(shown["p_adjusted"])
    look: dict[str, Any] = {"edgecolors": INK, "linewidths": 0.3, "clip_on": False}
    top = np.quantile(significance, 0.95)
    shades = axes.scatter(x, y, _area(shown["count"], most), significance, cmap="viridis_r", vmin=0, vmax=top, **look)
    colour_bar(axes, shades, "-log10 adjusted p", extend="max" if significance.max() > top else "neither")

    counts = np.unique(np.ceil(most * np.array([0.1, 0.4, 1.0])).astype(int))
    keys = [axes.scatter([], [], _area(count, most), "white", edgecolors=SOFT, linewidths=0.6) for count in counts]
    axes.legend(keys, [str(count) for count in counts], title="Genes", loc="lower left", bbox_to_anchor=(1, 0))

    by_module = pd.api.types.is_integer_dtype(lists)
    label_rows(axes, names)
    label_columns(axes, columns, [module_colour(module) for module in lists] if by_module else [])
    axes.set_xlabel("Module" if by_module else "", labelpad=26)
    return axes


def go_slim(study: Any) -> Axes:
    share, fold = slim_profile(study)
    terms = study.annotations.terms.loc[share.index]
    names = [f"{shorten(name, 52)} ({part})" for name, part in zip(terms["name"], terms["ontology"], strict=True)]
    columns = [str(module) for module in share.columns]
    left, bottom = room(names), column_room(columns)
    width = min(WIDE, left + 1.5 + 0.3 * len(columns))
    axes = new_axes(width, max(2.9, 0.19 * len(names)) + bottom + 0.1, left=left, right=1.1, bottom=bottom, top=0.1)
    axes.spines[:].set_visible(False)
    axes.hlines(range(len(names)), -0.5, len(columns) - 0.5, color="#e9edf1", linewidth=0.7, zorder=0)
    y, x = np.nonzero(share.to_numpy())
    look: dict[str, Any] = {"edgecolors": SOFT, "linewidths": 0.3, "clip_on": False, "vmin": -4, "vmax": 4}
    shades = axes.scatter(x, y, 170 * share.to_numpy()[y, x], np.log2(fold.to_numpy()[y, x]), cmap="RdBu_r", **look)
    colour_bar(axes, shades, "log2 fold over all genes", extend="both")
    keys = {
        f"{one:.0%}": axes.scatter([], [], 170 * one, "white", edgecolors=SOFT, linewidths=0.6) for one in (0.1, 0.4, 1)
    }
    axes.legend(keys.values(), keys, title="Of its genes", loc="lower left", bbox_to_anchor=(1, 0))
    label_rows(axes, names)
    label_columns(axes, columns, [module_colour(module) for module in share.columns])
    axes.set_xlabel("Module", labelpad=26)
    return axes


def slim_profile(study: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Slim terms x modules: the share of the module's annotated genes in each, and its ratio to that of all genes."""
    annotations, labels = study.annotations, study.genes["module"]
    terms, known = annotations.terms, annotations.background(ONTOLOGIES)
    slim = np.flatnonzero(terms["slim"] & (terms["levels"] > 1))
    inside = pd.DataFrame(annotations.membership[:, slim].toarray(), labels.index, terms.index[slim])[known]
    by_module = inside.groupby(labels[known])
    counts, drawn = by_module.sum().T.iloc[:, :SLIM_MODULES], by_module.size().to_numpy()[:SLIM_MODULES]
    sizes = inside.sum().to_numpy()[:, None]
    p = pd.DataFrame(upper_tail(counts, known.sum(), sizes, drawn), counts.index, counts.columns)
    # Every module gets its most uneven term before any gets a second.
    order = pd.DataFrame({"turn": p.rank(method="first").min(axis=1), "p": p.min(axis=1), "module": p.idxmin(axis=1)})
    shown = order[counts.any(axis=1)].sort_values(["turn", "p"]).head(SLIM_TERMS).sort_values(["module", "p"]).index
    share = counts / drawn
    return share.loc[shown], (share / (sizes / known.sum())).loc[shown]


def distinct_terms(table: pd.DataFrame, terms: pd.DataFrame) -> pd.DataFrame:
    """Each list's strongest terms, one per group. Every list gets its first before any gets a second."""
    best = table.merge(terms[["term", "group"]], on="term").sort_values("p", kind="stable")
    best = best.drop_duplicates(["module", "group"])
    best = best.assign(turn=best.groupby("module").cumcount()).sort_values(["turn", "p"]).drop_duplicates("term")
    return best.head(MOST_TERMS).sort_values(["module", "p"])


def _area(count: Any, most: int) -> Any:
    return 14 + 140 * count / most
