"""Plots of the modules: the spectrum behind them, and how well they are separated."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke
from matplotlib.ticker import PercentFormatter

from cybridge.modules import affinity as affinity_among
from cybridge.report.plots.canvas import (
    ACCENT,
    FAINT,
    INK,
    SOFT,
    colour_bar,
    dots,
    heat_map,
    legend,
    new_axes,
    stacked_axes,
    whole_numbers,
)
from cybridge.views import module_colour

SCATTER_GENES, SILHOUETTE_GENES, AFFINITY_GENES = 5000, 1000, 400
MOST_NUMBERED = 25


def stability(study: Any) -> Axes:
    table = study.modules.table
    nested, top = table[table["parent"].notna()], table[table["parent"].isna()]
    axes = new_axes(top=0.35)
    axes.plot(nested["size"], nested["stability"], "o", color=FAINT, markersize=3, markeredgewidth=0, label="Submodule")
    axes.plot(top["size"], top["stability"], "o", color=ACCENT, markersize=4, markeredgewidth=0, label="Module")
    axes.set(xlabel="Genes", ylabel="Stability", xscale="log", ylim=(0, 1.03))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter(lambda size, _: f"{size:,.0f}" if f"{size:e}"[0] in "25" else "")
    legend(axes)
    return axes


def eigenvalue_gaps(study: Any) -> Axes:
    values = np.asarray(study.modules.eigenvalues)
    ranks = np.arange(1, len(values) + 1)
    clusters = study.modules.clusters.nunique()
    spectrum, gaps = stacked_axes()
    spectrum.plot(ranks, values, "o", color=ACCENT, markersize=3, markeredgewidth=0)
    gaps.vlines(ranks[:-1], 0, -np.diff(values), color=SOFT)
    for axes in (spectrum, gaps):
        axes.axvline(clusters - 1, color=INK, linestyle=":", linewidth=1, label=f"{clusters} clusters found")
    legend(spectrum)
    spectrum.set_ylabel("Eigenvalue")
    gaps.set(xlabel="Rank", ylabel="Gap", ylim=(0, None))
    gaps.locator_params(axis="y", nbins=3)
    whole_numbers(gaps.xaxis)
    return spectrum


def conductance(study: Any) -> Axes:
    values = study.modules.conductance
    axes = new_axes()
    axes.vlines(values.index.to_numpy(int), 0, values.to_numpy(float), color=ACCENT, linewidth=_bar_width(len(values)))
    axes.set(xlabel="Cluster", ylabel="Conductance", xlim=(0.3, values.index.max() + 0.7), ylim=(0, None))
    whole_numbers(axes.xaxis)
    return axes


def silhouette(study: Any) -> Axes:
    labels = sample_genes(study.modules.labels, SILHOUETTE_GENES)
    widths = pd.Series(silhouette_widths(study.modules.embedding.loc[labels.index].to_numpy(float), labels.to_numpy()))
    quartiles = widths.groupby(labels.to_numpy()).quantile(np.array([0.25, 0.5, 0.75])).unstack()
    modules = quartiles.index.to_numpy(int)
    axes = new_axes()
    axes.axhline(0, color=FAINT, linewidth=0.8, zorder=0)
    colours = [module_colour(module) for module in modules]
    axes.vlines(modules, quartiles[0.25], quartiles[0.75], colors=colours, linewidth=_bar_width(len(modules)))
    axes.plot(modules, quartiles[0.5], "o", color="white", markeredgecolor=INK, markeredgewidth=0.7)
    axes.set(xlabel="Module", ylabel="Silhouette width", xlim=(0.3, modules.max() + 0.7))
    whole_numbers(axes.xaxis)
    return axes


def embedding(study: Any) -> Axes:
    labels = sample_genes(study.modules.labels, SCATTER_GENES)
    points = flatten(study.modules.embedding.loc[labels.index].to_numpy(float), labels.to_numpy())
    axes = new_axes(left=0.15, bottom=0.15)
    halo = [withStroke(linewidth=2, foreground="white")]
    for module in labels.unique():
        own = points[labels.to_numpy() == module]
        dots(axes, own[:, 0], own[:, 1], module_colour(module))
        if module <= MOST_NUMBERED:
            x, y = np.median(own, axis=0)
            axes.text(x, y, str(module), ha="center", va="center", size=8, weight="bold", path_effects=halo, zorder=3)
    axes.set(xticks=[], yticks=[], frame_on=False)
    return axes


def affinity(study: Any) -> Axes:
    every = study.modules.labels
    labels = sample_genes(every[every <= MOST_NUMBERED], AFFINITY_GENES)
    values = affinity_among(study.expression, study.modules, list(labels.index))
    axes = new_axes(left=0.4, right=1.0, bottom=0.3)
    # The top of the scale is where the pairs within modules lie, so that a few near-duplicates do not wash it out.
    within = values[labels.to_numpy()[:, None] == labels.to_numpy()]
    colour_bar(axes, heat_map(axes, values, "Blues", 0, np.quantile(within, 0.9) or 1), "Affinity")
    sizes = labels.value_counts().sort_index()
    ends = sizes.cumsum().to_numpy() - 0.5
    starts = ends - sizes.to_numpy()
    strip: dict[str, Any] = {"colors": [module_colour(n) for n in sizes.index], "linewidth": 5, "clip_on": False}
    axes.hlines([-0.018] * len(sizes), starts, ends, transform=axes.get_xaxis_transform(), **strip)
    axes.vlines([-0.018] * len(sizes), starts, ends, transform=axes.get_yaxis_transform(), **strip)
    for module, start, end in zip(sizes.index, starts, ends, strict=True):
        if end - start > len(labels) / 26:
            at = {"x": -0.04, "y": (start + end) / 2, "transform": axes.get_yaxis_transform()}
            axes.text(s=str(module), ha="right", va="center", size=8, **at)
    axes.set(xticks=[], yticks=[], xlim=(-0.5, ends[-1]), ylim=(ends[-1], -0.5))
    return axes


def clusters_modules(study: Any) -> Axes:
    clusters, modules = study.modules.clusters.dropna(), study.modules.labels
    counts = np.zeros((clusters.max(), modules.max() + 1))
    np.add.at(counts, (clusters.to_numpy(int) - 1, modules[clusters.index].fillna(0).to_numpy(int)), 1)
    axes = new_axes(left=0.55, right=1.0)
    shades = heat_map(axes, counts / counts.sum(axis=1, keepdims=True).clip(1), "Blues", 0, 1)
    shades.set_extent((-0.5, counts.shape[1] - 0.5, counts.shape[0] + 0.5, 0.5))
    colour_bar(axes, shades, "Share of the cluster").ax.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Module", ylabel="Cluster", xlim=(-0.5 if counts[:, 0].any() else 0.5, None))
    whole_numbers(axes.xaxis)
    whole_numbers(axes.yaxis)
    axes.xaxis.set_major_formatter(lambda module, _: f"{module:.0f}" if module else "none")
    return axes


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
    return min(24, 170 / bars)
