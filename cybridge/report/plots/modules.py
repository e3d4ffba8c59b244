"""Plots of the modules: the spectrum behind them, and how well they are separated."""

from typing import Any

import numpy as np
import pandas as pd

from cybridge.modules import affinity as affinity_among
from cybridge.report.plots.canvas import ACCENT, FAINT, INK, SOFT, Place, dots, whole_numbers
from cybridge.report.plots.cells import heat_map, paint_cells
from cybridge.report.plots.keys import Scale, draw_key, legend
from cybridge.report.plots.lettering import TINY
from cybridge.views import module_colour

SCATTER_GENES, SILHOUETTE_GENES, AFFINITY_GENES = 5000, 1000, 150
MOST_NUMBERED = 25


def eigenvalue_gaps(study: Any) -> Place:
    values, place = np.asarray(study.modules.eigenvalues), Place.new()
    ranks = np.arange(1, len(values) + 1)
    clusters = study.modules.clusters.nunique()
    spectrum, gaps = place.stacked_axes("Rank", "Eigenvalue", "Gap")
    dots(spectrum, ranks, values, ACCENT, size=2.5, alpha=1)
    gaps.vlines(ranks[:-1], 0, -np.diff(values), color=SOFT)
    for axes in (spectrum, gaps):
        axes.axvline(clusters - 1, color=INK, linestyle=":", linewidth=1, label=f"{clusters} clusters found")
    legend(place, spectrum)
    gaps.set_ylim(0, None)
    whole_numbers(gaps.xaxis)
    return place


def conductance(study: Any) -> Place:
    values, place = study.modules.conductance, Place.new()
    axes = place.axes(xlabel="Cluster", ylabel="Conductance", left=0.5)
    axes.vlines(values.index.to_numpy(int), 0, values.to_numpy(float), color=ACCENT, linewidth=_bar_width(len(values)))
    axes.set(xlim=(0.3, values.index.max() + 0.7), ylim=(0, None))
    whole_numbers(axes.xaxis)
    return place


def silhouette(study: Any) -> Place:
    labels, place = sample_genes(study.modules.labels, SILHOUETTE_GENES), Place.new()
    widths = pd.Series(silhouette_widths(study.modules.embedding.loc[labels.index].to_numpy(float), labels.to_numpy()))
    quartiles = widths.groupby(labels.to_numpy()).quantile(np.array([0.25, 0.5, 0.75])).unstack()
    modules = quartiles.index.to_numpy(int)
    axes = place.axes(xlabel="Module", ylabel="Silhouette width", left=0.5)
    axes.axhline(0, color=FAINT, linewidth=0.8, zorder=0)
    colours = [module_colour(module) for module in modules]
    axes.vlines(modules, quartiles[0.25], quartiles[0.75], colors=colours, linewidth=_bar_width(len(modules)))
    axes.plot(modules, quartiles[0.5], "o", color="white", markeredgecolor=INK, markeredgewidth=0.6)
    axes.set_xlim(0.3, modules.max() + 0.7)
    whole_numbers(axes.xaxis)
    place.paragraph("Points are medians, and bars run between the quartiles.")
    return place


def embedding(study: Any) -> Place:
    labels, place = sample_genes(study.modules.labels, SCATTER_GENES), Place.new()
    points = flatten(study.modules.embedding.loc[labels.index].to_numpy(float), labels.to_numpy())
    axes, modules = place.bare_axes(3), labels.unique()
    parts = [points[labels.to_numpy() == module] for module in modules]
    for module, own in zip(modules, parts, strict=True):
        dots(axes, own[:, 0], own[:, 1], module_colour(module))
    middles = np.array([np.median(own, axis=0) for own in parts[:MOST_NUMBERED]])
    axes.plot(*middles.T, "o", color="white", markersize=9.5, markeredgecolor=SOFT, markeredgewidth=0.4, alpha=0.9)
    for module, (x, y) in zip(modules, middles, strict=False):
        axes.text(x, y, str(module), ha="center", va="center_baseline", size=TINY)
    return place


def affinity(study: Any) -> Place:
    every, place = study.modules.labels, Place.new()
    labels = sample_genes(every[every.isin(every.value_counts().index[:MOST_NUMBERED])], AFFINITY_GENES)
    values = affinity_among(study.expression, study.modules, list(labels.index))
    # The top of the scale is where the pairs within modules lie, so that a few near-duplicates do not wash it out.
    within = values[labels.to_numpy()[:, None] == labels.to_numpy()]
    scale = Scale("Blues", 0, np.ceil(10 * np.quantile(within, 0.9)) / 10 or 1, clipped=True)
    strip, side = place.bare_axes(0.07, left=0.4), place.figure.axes_at(0.3, place.y + 0.02, 0.07, 3.04)
    axes = place.bare_axes(3.04, left=0.4, bottom=0.06)
    heat_map(axes, values, scale)
    codes, modules = pd.factorize(labels)
    for bar, cells in ((strip, codes[None]), (side, codes[:, None])):
        paint_cells(bar, cells, [module_colour(module) for module in modules])
        bar.set(xlim=(-0.5, cells.shape[1] - 0.5), ylim=(len(cells) - 0.5, -0.5))
        bar.set_axis_off()
    for code, module in enumerate(modules):
        if len(rows := np.flatnonzero(codes == code)) > len(labels) / 40:
            side.text(-1, rows.mean(), str(module), ha="right", va="center", size=TINY)
    draw_key(place, ("Affinity", scale))
    return place


def clusters_modules(study: Any) -> Place:
    clusters, modules, place = study.modules.clusters.dropna(), study.modules.labels, Place.new()
    counts = np.zeros((clusters.max() + 1, modules.max() + 1))
    np.add.at(counts, (clusters.to_numpy(int), modules[clusters.index].fillna(0).to_numpy(int)), 1)
    axes, scale = place.axes(2.6, "Module", "Cluster"), Scale("Blues", 0, 100)
    heat_map(axes, 100 * counts / counts.sum(axis=1, keepdims=True).clip(1), scale)
    axes.set(xlim=(-0.5 if counts[:, 0].any() else 0.5, None), ylim=(None, 0.5))
    whole_numbers(axes.xaxis)
    whole_numbers(axes.yaxis)
    axes.xaxis.set_major_formatter(lambda module, _: f"{module:.0f}" if module else "none")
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
    """In points. Bars are thick lines, which matplotlib draws all at once."""
    return min(20, 140 / bars)
