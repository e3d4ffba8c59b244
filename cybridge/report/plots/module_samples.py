"""A module across the samples: its eigengene, and a heat map of its genes."""

from typing import Any

import numpy as np

from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import Place
from cybridge.report.plots.cells import MOST_NAMED_SAMPLES, sample_heat_map
from cybridge.report.plots.keys import SHAPES, Entry, draw_key
from cybridge.report.plots.labels import ColumnNames, Rows
from cybridge.report.plots.lettering import (
    line_height,
    p_text,
    wrap,
)
from cybridge.report.plots.marks import (
    INK,
    SOFT,
)
from cybridge.report.plots.module_subject import Subject
from cybridge.report.profile_charts import Chart, Means

EIGENGENE = "Eigengene (z-score)"
_LEFT, _RIGHT = 0.36, 0.1


def eigengene_panel(place: Place, subject: Subject) -> None:
    profile, chart = subject.profile, subject.profile.chart
    axes, names = _axes(place, subject)
    axes.rule(y=0)
    points = subject.profiles.points[chart.known[subject.profiles.points]]
    size = float(np.clip(32 / max(len(points), 1) ** 0.5, 1.5, 4))
    colours, marks = chart.colour.colours if chart.colour else (subject.colour,), []
    for level, colour in enumerate(colours):
        own = chart.known & (chart.colour.values == level if chart.colour else True)
        shape = SHAPES[level % len(SHAPES)]
        if not own.any():
            continue
        shown = points[own[points]]
        x, y = chart.x.values[shown] if chart.x else shown + (not names), profile.eigengene[shown]
        if chart.kind == "groups":
            x = x + _offset(chart, level) + _jitter(len(x)) * 0.55 / len(colours)
        opacity = 0.3 if chart.kind == "course" else 0.6
        look: dict[str, Any] = {"opacity": opacity, "size": size, "shape": shape, "role": "samples"}
        if chart.kind == "groups" and chart.x and not chart.colour:
            for group, shade in enumerate(chart.x.colours):
                axes.dots(x[chart.x.values[shown] == group], y[chart.x.values[shown] == group], shade, **look)
        else:
            axes.dots(x, y, colour, **look)
        if profile.means:
            _draw_means(axes, chart, profile.means, level, colour, shape)
        elif chart.x:
            fitted_line(axes, chart.x.values[own], profile.eigengene[own], colour if chart.colour else INK)
        if chart.colour:
            marks.append(Entry.dot(chart.colour.levels[level], colour, shape))
    if names:
        names.draw(place.sheet, axes)
    if chart.colour:
        draw_key(place, (chart.colour.name, marks))
    place.paragraph(" ".join(_explanation(subject, len(points))))


def _axes(place: Place, subject: Subject) -> tuple[Axes, ColumnNames | None]:
    """With the names of the groups or of a few samples, if those are on the axis."""
    x, samples = subject.profile.chart.x, subject.profiles.charts.samples
    height = subject.room.height
    texts = x.levels if x else list(samples) * (len(samples) <= MOST_NAMED_SAMPLES)
    left = _LEFT + line_height() * (1 + wrap(EIGENGENE, height + 0.1).count("\n"))
    names = ColumnNames(texts, (place.width - left - _RIGHT) / len(texts), left) if texts else None
    xlabel = x.name if x else "" if names else "Sample, in the order of the matrix"
    return place.axes(height, xlabel, EIGENGENE, left=_LEFT, right=_RIGHT, bottom=names.room if names else 0.22), names


def _offset(chart: Chart, level: int) -> float:
    """Within a group, the colours stand side by side."""
    count = len(chart.colour.levels) if chart.colour else 1
    return 0.8 * ((level + 0.5) / count - 0.5)


def _jitter(count: int) -> np.ndarray:
    return (np.arange(count) * 0.618034 + 0.5) % 1 - 0.5


def _draw_means(axes: Axes, chart: Chart, means: Means, level: int, colour: str, shape: str) -> None:
    own = means.colour == level
    centres, errors = means.x[own] + 1j * means.mean[own], 1j * np.nan_to_num(means.error[own])
    if chart.kind == "course":
        axes.line(centres.real, centres.imag, colour, shape, layer=3, role="means")
    else:
        centres, colour = centres + _offset(chart, level), INK
        half = 0.25 / (len(chart.colour.levels) if chart.colour else 1)
        axes.strokes(centres - half, centres + half, INK, 1.2, layer=3, role="means")
    axes.strokes(centres - errors, centres + errors, colour, 0.8, layer=3, role="errors")


def fitted_line(axes: Axes, x: np.ndarray, y: np.ndarray, colour: str = SOFT) -> None:
    if np.ptp(x) > 1e-9 * np.abs(x).max():
        ends = np.array([x.min(), x.max()])
        slope = np.cov(x, y)[0, 1] / x.var(ddof=1)
        axes.line(ends, y.mean() + slope * (ends - x.mean()), colour, width=1, layer=3, role="fit")


def _explanation(subject: Subject, drawn: int) -> list[str]:
    profile, known = subject.profile, subject.profile.chart.known
    sentences = [f"Points are {f'{drawn:,} of the ' * int(drawn < known.sum())}{known.sum():,} samples."]
    if (means := profile.means) is not None:
        fewest, most = means.n.min(), means.n.max()
        n = f"{fewest:,}" + f" to {most:,}" * int(most > fewest)
        repeated = len(np.unique(profile.chart.subjects)) < len(known)
        sentences.append(f"Bars show the mean ± standard error of {n} {'subjects' if repeated else 'samples'}.")
    elif profile.chart.x:
        sentences.append("The line is fitted by least squares.")
    if test := profile.association:
        sentences.append(f"Test of {test.trait}: adjusted p {p_text(test.p_adjusted)}.")
    return sentences


def heat_map_panel(place: Place, subject: Subject) -> None:
    found = subject.profile.heat_map
    assert found
    rows = Rows(subject.symbols(found.genes), 2.4, pitch=0.115)
    sample_heat_map(
        place,
        found.values,
        rows,
        found.columns,
        found.bars,
        subject.profiles.charts.samples,
        subject.top(len(found.genes)),
    )
