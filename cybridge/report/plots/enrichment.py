"""Dot plots of terms against modules or lists."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from cybridge.options.go import ONTOLOGIES
from cybridge.report.plots.axes import minus_log10
from cybridge.report.plots.canvas import Place
from cybridge.report.plots.keys import BLUE_TO_RED, VIRIDIS, Entry, Scale, draw_key
from cybridge.report.plots.labels import grid_axes
from cybridge.report.plots.marks import (
    GRID,
    INK,
    SOFT,
    WHITE,
    Dots,
)
from cybridge.stats import upper_tail
from cybridge.views import module_colour

MOST_TERMS, MOST_LISTS = 30, 30
SLIM_TERMS, SLIM_MODULES = 40, 40
LARGEST_DOT = 10.5  # points across


def enrichment(study: Any) -> Place:
    table = study.enrichment.significant
    table = table[table["term"].isin(study.enrichment.terms["term"])]
    strongest = table.groupby("module")["p"].min().nsmallest(MOST_LISTS).index
    table = table[table["module"].isin(strongest)]
    lists = pd.Index(table["module"].unique()).sort_values()
    chosen = distinct_terms(table, study.enrichment.terms)
    shown = table[table["term"].isin(chosen["term"])]
    x, y = lists.get_indexer(shown["module"]), pd.Index(chosen["term"]).get_indexer(shown["term"])
    significance, most = minus_log10(shown["p_adjusted"]), shown["count"].max()
    top = max(np.ceil(np.quantile(significance, 0.95)), 2)
    scale = Scale(VIRIDIS[::-1], 0, top, clipped=bool(significance.max() > top))
    place = _dot_plot(chosen["name"], lists, x, y, _across(shown["count"] / most), significance, scale)
    counts = sorted({math.ceil(float(f"{most * share:.1g}")) for share in (0.05, 0.3, 0.9)})
    sizes = [Entry.dot(str(count), WHITE, size=_across(count / most), edge=SOFT) for count in counts]
    draw_key(place, ("\N{MINUS SIGN}log10 adjusted p", scale), ("Genes", sizes))
    return place


def go_slim(study: Any) -> Place:
    share, fold = slim_profile(study)
    terms = study.annotations.terms.loc[share.index]
    names = [f"{name} ({part})" for name, part in zip(terms["name"], terms["ontology"], strict=True)]
    (y, x), scale = np.nonzero(share.to_numpy()), Scale(BLUE_TO_RED, -4, 4, clipped=True)
    across = LARGEST_DOT * np.sqrt(share.to_numpy()[y, x])
    place = _dot_plot(names, share.columns, x, y, across, np.log2(fold.to_numpy()[y, x]), scale)
    sizes = [Entry.dot(f"{one:.0%}", WHITE, size=LARGEST_DOT * one**0.5, edge=SOFT) for one in (0.1, 0.4, 1)]
    draw_key(place, ("log2 fold over all genes", scale), ("Share of its genes", sizes))
    return place


def _dot_plot(
    terms: Sequence[str], lists: pd.Index, x: Any, y: Any, across: Any, values: np.ndarray, scale: Scale
) -> Place:
    colours = [module_colour(one) for one in lists] if pd.api.types.is_integer_dtype(lists) else []
    place, axes = grid_axes(
        list(terms), list(lists), 0.26 if colours else 0.8, column_colours=colours, xlabel="Module" * bool(colours)
    )
    rows, columns = 1j * np.arange(len(terms)), np.arange(len(lists))
    starts, ends = np.r_[rows - 0.5, columns - 0.5j], np.r_[rows + len(lists) - 0.5, columns + 1j * (len(terms) - 0.5)]
    axes.strokes(starts, ends, GRID, 0.6, layer=0)
    shades = scale.shades[scale.steps(values)]
    axes.add(Dots(x + 1j * y, shades, np.asarray(across), edge=INK, edge_width=0.25, role="dots"))
    return place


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


def _across(share: Any) -> Any:
    """Even the smallest dot must show its colour."""
    return LARGEST_DOT * np.sqrt(0.1 + 0.9 * share)
