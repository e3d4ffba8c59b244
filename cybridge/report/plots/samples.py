"""How the samples lie to each other, with their groups, batches and outliers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.modules.eigengenes import leading_components
from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import WIDE, WIDTH, Place
from cybridge.report.plots.cells import bar_rows, scale_of, trait_bars
from cybridge.report.plots.keys import SHAPES, VIRIDIS, Entry, Group, Scale, draw_key
from cybridge.report.plots.labels import ColumnNames, name_points
from cybridge.report.plots.lettering import (
    SMALL,
)
from cybridge.report.plots.marks import (
    ACCENT,
    INK,
)
from cybridge.report.plots.trees import Tree
from cybridge.report.profile_charts import Charts, Variable, told_apart
from cybridge.views import GREY, UP
from cybridge.wording import listed

GENES, MOST_LEAVES, MOST_NAMED_LEAVES, MOST_NAMED, MOST_BARS = 2000, 500, 76, 12, 6
_BATCH = re.compile(r"batch|lane|plate|chip|slide|flow.?cell|cohort|(\b|_)(run|site|cent(er|re))(\b|_)", re.I)


def sample_pca(study: Any, by: Sequence[str] = ()) -> Place:
    """A panel for the main trait and one for the batches, and one more before they were adjusted for."""
    expression, charts = study.expression, Charts(study)
    batch = next(iter(_batches(study, charts)), None)
    chosen = [charts.variable(name) for name in by] or [*charts.usual().variables[:1], *filter(None, [batch])]
    if len(chosen := told_apart(list(dict.fromkeys(chosen)))) > 2:
        raise InputError(f"`by` takes one or two columns, not {listed(by)}.")
    genes, rows = most_variable(expression)
    analysed = principal_components(rows)
    colours: list[Variable | None] = [*chosen] or [None]
    panels = [(f"By {one.name}" if one else "", one, analysed) for one in colours]
    if (adjustment := expression.adjustment) is not None:
        taken = adjustment.effects[genes] @ adjustment.basis.loc[expression.values.columns].to_numpy().T
        taken -= taken.mean(axis=1, keepdims=True)
        if np.abs(taken).max() > 1e-3 * rows.std():  # The cohorts of a consensus were centred before they were joined.
            before = principal_components(rows + taken)
            panels.append((f"{panels[-1][0]}, before adjusting".lstrip(", "), panels[-1][1], before))
    place, outliers = Place.new(WIDE if len(panels) > 1 else WIDTH), _outliers(expression)
    keys: dict[str, Sequence[Entry] | Scale] = {}
    for column, (title, colour, ((x, y), shares)) in zip(
        columns := place.split(*[1] * len(panels), gap=0.05), panels, strict=True
    ):
        if len(panels) > 1:
            column.heading(title[:1].upper() + title[1:] or "As analysed", SMALL)
        axes = column.axes(min(2.4, column.width - 0.6), f"PC1 ({shares[0]:.0%} of variance)", f"PC2 ({shares[1]:.0%})")
        keys.update(_draw_points(axes, x, y, colour))
        axes.dots(x[outliers], y[outliers], "none", 7.5, edge=INK, opacity=1, role="outliers")
        named = outliers[np.argsort(-np.hypot(x, y)[outliers])][:MOST_NAMED]
        name_points(place.sheet, axes, (x + 1j * y)[named], list(charts.samples[named]), x + 1j * y, clear=0.06)
    place.resume(columns)
    draw_key(place, *keys.items(), ("", [Entry.dot("Outlier", "none", size=7.5, edge=INK)] * bool(len(outliers))))
    place.paragraph(f"{len(charts.samples):,} samples, by {_genes_used(genes, expression)}.")
    return place


def _draw_points(axes: Axes, x: np.ndarray, y: np.ndarray, colour: Variable | None) -> list[Group]:
    size = float(np.clip(50 / len(x) ** 0.5, 1.8, 5))
    if colour is None:
        axes.dots(x, y, ACCENT, size=size)
        return []
    scale = replace(scale_of(colour), colours=VIRIDIS)
    steps, shades = (colour.places, colour.colours) if colour.levels else (scale.steps(colour.values), scale.shades)
    shapes = [SHAPES[step % len(SHAPES) if colour.levels else 0] for step in range(len(shades))]
    for step in pd.Series(steps).value_counts().index:  # The largest first, so that they do not hide the others.
        own, (shade, shape) = steps == step, (shades[step], shapes[step]) if step >= 0 else (GREY, SHAPES[0])
        axes.dots(x[own], y[own], shade, size, shape=shape, role="samples")
    marks = [Entry.dot(*one) for one in zip(colour.levels, shades, shapes, strict=False)]
    return [(colour.name, marks or scale), *[("", [Entry.dot("Not known", GREY)])] * bool((steps < 0).any())]


def sample_tree(study: Any, by: Sequence[str] = ()) -> Place:
    expression, charts = study.expression, Charts(study)
    (genes, rows), outliers, count = most_variable(expression), _outliers(expression), len(charts.samples)
    spread = np.linspace(0, count - 1, min(count, MOST_LEAVES)).round().astype(int)
    drawn = np.union1d(charts.usual().order[spread], outliers[:MOST_LEAVES])
    products = rows[:, drawn].T @ rows[:, drawn]
    tree = Tree.of(np.sqrt((products.diagonal() + products.diagonal()[:, None] - 2 * products).clip(0)))
    leaves = drawn[tree.order]

    usual = [*charts.usual().variables, *_batches(study, charts), *map(charts.variable, charts.traits)]
    chosen = [charts.variable(name) for name in by] or list(dict.fromkeys(usual))[:MOST_BARS]
    bars = [replace(one, values=one.values[leaves]) for one in told_apart(chosen)]
    strips = bar_rows(bars, 1.7)
    left = max(strips.room, 0.6)
    place = Place.new(np.clip(left + 0.13 * len(leaves), WIDTH, WIDE))
    names = None
    if len(leaves) <= MOST_NAMED_LEAVES:
        names = ColumnNames(list(charts.samples[leaves]), (place.width - left - 0.06) / len(leaves), left)
    margins = {"left": left - 0.133, "right": 0.06, "bottom": names.room if names else 0.03}
    axes = place.axes(1.9, "", "Distance", **margins)
    starts, ends = tree.branches()
    axes.strokes(starts, ends, INK, 0.6 if names else 0.35, square_ends=True, role="tree")
    axes.x.span(-0.5, len(leaves) - 0.5)
    axes.y.span(0, 1.12 * tree.heights.max() or 1)
    axes.x.shown, axes.y.name_gap = False, 0.36
    far = np.flatnonzero(np.isin(leaves, outliers))
    axes.strokes(far, far + 1j * tree.stems[far], UP, 0.9)
    axes.dots(far, tree.stems[far], UP, size=3.5, opacity=1)
    if names:
        names.draw(place.sheet, axes)
    else:
        named = far[np.argsort(-tree.stems[far])][:MOST_NAMED]
        tops = np.linspace(starts, ends, 40).ravel()
        name_points(
            place.sheet, axes, named + 1j * tree.stems[named], list(charts.samples[leaves[named]]), tops, backed=True
        )
    draw_key(place, *trait_bars(place, bars, strips, left), ("", [Entry.dot("Outlier", UP, size=3.5)] * bool(len(far))))
    some = f"{len(leaves):,} of the " * (len(leaves) < count)
    used = _genes_used(genes, expression)
    place.paragraph(f"Average linkage of {some}{count:,} samples, on their Euclidean distance over {used}.")
    return place


def most_variable(expression: Any) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the genes that vary most, and their centred values."""
    values = expression.values.to_numpy()
    variances = np.concatenate([block.var(axis=1) for block in np.array_split(values, values.size // 2**22 + 1)])
    genes = np.sort(np.argsort(-variances, kind="stable")[:GENES])
    return genes, values[genes] - values[genes].mean(axis=1, keepdims=True, dtype=float)


def principal_components(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The samples' places on the first two, and the share of the variance that each explains."""
    places = leading_components(rows, 2)
    places *= np.where(places[[0, 1], np.abs(places).argmax(axis=1)] < 0, -1, 1)[:, None]
    return places, (places**2).sum(axis=1) / (np.vdot(rows, rows) or 1)


def _batches(study: Any, charts: Charts) -> list[Variable]:
    """The groups that were adjusted for, and then those named like a batch."""
    names = [*study.expression.design.covariates, *filter(_BATCH.search, charts.variables)]
    return [one for name in dict.fromkeys(names) if (one := charts.variables.get(name)) and one.levels]


def _outliers(expression: Any) -> np.ndarray:
    return np.flatnonzero(expression.values.columns.isin(expression.outliers))


def _genes_used(genes: np.ndarray, expression: Any) -> str:
    return (
        f"the {len(genes):,} most variable genes"
        if len(genes) < len(expression.values)
        else f"all {len(genes):,} genes"
    )
