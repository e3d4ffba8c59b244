"""Plots of the modules: the spectrum behind them, and how well they are separated."""

from typing import Any

import numpy as np
import pandas as pd

from cybridge.modules import affinity as affinity_among
from cybridge.report.plots.canvas import Place
from cybridge.report.plots.cells import heat_map, paint_cells
from cybridge.report.plots.keys import BLUES, Scale, draw_key, legend
from cybridge.report.plots.lettering import (
    TINY,
)
from cybridge.report.plots.marks import (
    ACCENT,
    DOTTED,
    INK,
    SOFT,
    WHITE,
)
from cybridge.views import module_colour

SCATTER_GENES, SILHOUETTE_GENES, AFFINITY_GENES = 5000, 1000, 150
MOST_NUMBERED = 25


def eigenvalue_gaps(study: Any) -> Place:
    values, place = np.asarray(study.modules.eigenvalues), Place.new()
    ranks = np.arange(1, len(values) + 1)
    clusters = study.modules.clusters.nunique()
    spectrum, gaps = place.stacked_axes("Rank", "Eigenvalue", "Gap")
    spectrum.dots(ranks, values, ACCENT, size=2.5, opacity=1)
    gaps.strokes(ranks[:-1], ranks[:-1] - 1j * np.diff(values), SOFT, 1.1)
    for axes in (spectrum, gaps):
        axes.rule(INK, x=clusters - 1, dashes=DOTTED, width=1, label=f"{clusters} clusters found")
    legend(place, spectrum)
    gaps.y.span(0)
    gaps.x.whole = True
    return place


def conductance(study: Any) -> Place:
    values, place = study.modules.conductance, Place.new()
    axes = place.axes(xlabel="Cluster", ylabel="Conductance", left=0.5)
    clusters = values.index.to_numpy(int)
    axes.strokes(clusters, clusters + 1j * values.to_numpy(float), ACCENT, _bar_width(len(values)))
    axes.x.span(0.3, values.index.max() + 0.7)
    axes.y.span(0)
    axes.x.whole = True
    return place


def silhouette(study: Any) -> Place:
    labels, place = sample_genes(study.modules.labels, SILHOUETTE_GENES), Place.new()
    widths = pd.Series(silhouette_widths(study.modules.embedding.loc[labels.index].to_numpy(float), labels.to_numpy()))
    quartiles = widths.groupby(labels.to_numpy()).quantile(np.array([0.25, 0.5, 0.75])).unstack()
    modules = quartiles.index.to_numpy(int)
    axes = place.axes(xlabel="Module", ylabel="Silhouette width", left=0.5)
    axes.rule(y=0)
    for module, (low, _, high) in zip(modules, quartiles.to_numpy(), strict=True):
        axes.strokes(module + 1j * low, module + 1j * high, module_colour(module), _bar_width(len(modules)))
    axes.dots(modules, quartiles[0.5], WHITE, 3, edge=INK, opacity=1)
    axes.x.span(0.3, modules.max() + 0.7)
    axes.x.whole = True
    place.paragraph("Points are medians, and bars run between the quartiles.")
    return place


def embedding(study: Any) -> Place:
    labels, place = sample_genes(study.modules.labels, SCATTER_GENES), Place.new()
    points = flatten(study.modules.embedding.loc[labels.index].to_numpy(float), labels.to_numpy())
    axes, modules = place.bare_axes(3), labels.unique()
    parts = [points[labels.to_numpy() == module] for module in modules]
    for module, own in zip(modules, parts, strict=True):
        axes.dots(own[:, 0], own[:, 1], module_colour(module))
    middles = np.array([np.median(own, axis=0) for own in parts[:MOST_NUMBERED]])
    axes.dots(middles[:, 0], middles[:, 1], WHITE, 9.5, edge=SOFT, edge_width=0.4, opacity=0.9)
    axes.write(middles @ [1, 1j], [str(module) for module in modules[:MOST_NUMBERED]], size=TINY)
    return place


def affinity(study: Any) -> Place:
    every, place = study.modules.labels, Place.new()
    labels = sample_genes(every[every.isin(every.value_counts().index[:MOST_NUMBERED])], AFFINITY_GENES)
    values = affinity_among(study.expression, study.modules, list(labels.index))
    # The top of the scale is where the pairs within modules lie, so that a few near-duplicates do not wash it out.
    within = values[labels.to_numpy()[:, None] == labels.to_numpy()]
    scale = Scale(BLUES, 0, np.ceil(10 * np.quantile(within, 0.9)) / 10 or 1, clipped=True)
    strip, side = place.bare_axes(0.07, left=0.4), place.sheet.axes_at(0.3, place.y + 0.02, 0.07, 3.04)
    axes = place.bare_axes(3.04, left=0.4, bottom=0.06)
    heat_map(axes, values, scale)
    codes, modules = pd.factorize(labels)
    for bar, cells in ((strip, codes[None]), (side, codes[:, None])):
        paint_cells(bar, cells, [module_colour(module) for module in modules])
        bar.x.span(-0.5, cells.shape[1] - 0.5)
        bar.y.span(len(cells) - 0.5, -0.5)
        bar.x.shown = bar.y.shown = False
    for code, module in enumerate(modules):
        if len(rows := np.flatnonzero(codes == code)) > len(labels) / 40:
            place.sheet.write(0.26, side.y.at(rows.mean()), str(module), ha="right", size=TINY)
    draw_key(place, ("Affinity", scale))
    return place


def clusters_modules(study: Any) -> Place:
    clusters, modules, place = study.modules.clusters.dropna(), study.modules.labels, Place.new()
    counts = np.zeros((clusters.max() + 1, modules.max() + 1))
    np.add.at(counts, (clusters.to_numpy(int), modules[clusters.index].fillna(0).to_numpy(int)), 1)
    axes, scale = place.axes(2.6, "Module", "Cluster"), Scale(BLUES, 0, 100)
    shares, first = 100 * counts / counts.sum(axis=1, keepdims=True).clip(1), int(not counts[:, 0].any())
    shares[0], shares[:, :first] = np.nan, np.nan
    heat_map(axes, shares, scale)
    axes.x.first, axes.y.last = first - 0.5, 0.5
    axes.x.whole = axes.y.whole = True
    axes.x.words = lambda module: f"{module:.0f}" if module else "none"
    draw_key(place, ("% of the cluster", scale))
    return place


def sample_genes(labels: pd.Series, about: int) -> pd.Series:
    """The modules of about this many genes, in module order. Each module gives its share, and a small one more."""
    known = labels.dropna().astype(int).sample(frac=1, random_state=0)
    by_module = known.groupby(known.to_numpy())
    quota = np.maximum(by_module.transform("size") * about / len(known), max(2, about / 3 / by_module.ngroups))
    return known[by_module.cumcount() < quota].sort_values(kind="stable")


def flatten(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The linear map to the plane that comes closest to putting each group at its own place on a circle."""
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 3:
        return points[:, :2]
    members = np.eye(len(sizes))[own]
    centres = members.T @ points / sizes[:, None]
    plane = np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)[0]
    angles = 2 * np.pi * np.arctan2(plane[:, 1], plane[:, 0]).argsort().argsort() / len(sizes)
    targets = np.column_stack([np.cos(angles), np.sin(angles)])[own]
    weights = sizes[own, None] ** -0.5
    return points @ np.linalg.lstsq(points * weights, targets * weights)[0]


def silhouette_widths(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """(b - a) / max(a, b), for a point's mean distances a to its own group and b to the nearest other (Rousseeuw 1987).

    Importing scikit-learn for this would take longer than drawing the whole report's plots.
    """
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    squares = (points**2).sum(axis=1)
    distances = np.sqrt((squares[:, None] + squares - 2 * points @ points.T).clip(0))
    totals = distances @ np.eye(len(sizes))[own]
    rows = np.arange(len(points))
    a = totals[rows, own] / (sizes[own] - 1).clip(1)
    totals[rows, own] = np.inf
    b = (totals / sizes).min(axis=1)
    return np.where(sizes[own] > 1, (b - a) / np.maximum(a, b).clip(1e-12), 0)


def _bar_width(bars: int) -> float:
    """In points."""
    return min(20, 140 / bars)
