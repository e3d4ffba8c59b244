"""Heat maps and bars of traits, as vector shapes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import EDGE, Place
from cybridge.report.plots.keys import BLUE_TO_RED, Entry, Group, Scale, draw_key
from cybridge.report.plots.labels import ColumnNames, Rows
from cybridge.report.plots.marks import (
    WHITE,
    Shapes,
    boxes,
)
from cybridge.report.profile_charts import Columns, Variable

STANDARDISED = Scale(BLUE_TO_RED, -2.5, 2.5, clipped=True)
MOST_NAMED_SAMPLES = 40
SEQUENCES = (
    ("#e6e6e6", "#1a1a1a"),
    ("#e8e6f2", "#46107f"),
    ("#dcf2d7", "#005321"),
    ("#fee0c1", "#8f2d04"),
    ("#d9f3f2", "#00575e"),
    ("#fde0ef", "#8e0152"),
)


def heat_map(axes: Axes, values: ArrayLike, scale: Scale) -> None:
    """Rows 0, 1, ... from the top down, and columns 0, 1, ... Cells that are NaN stay empty."""
    steps = scale.steps(values)
    paint_cells(axes, steps, scale.shades)
    axes.x.span(-0.5, steps.shape[1] - 0.5)
    axes.y.span(len(steps) - 0.5, -0.5)


def paint_cells(
    axes: Axes, steps: np.ndarray, colours: Sequence[str] | np.ndarray, top: float = 0, fill: float = 1
) -> None:
    """Give each cell the colour at its place in `colours`, and none for -1. `fill` is a cell's share of its row.

    Equal neighbours in a row are one box, and all boxes of a colour are one path, which keeps files small and quick.
    """
    row, start = np.nonzero(np.diff(steps, axis=1, prepend=-2))
    end = np.where(np.diff(row, append=-1) == 0, np.roll(start, -1), steps.shape[1])
    corners = boxes(start - 0.5 + 1j * (top + row - fill / 2), end - 0.5 + 1j * (top + row + fill / 2))
    step = steps[row, start]
    for one in np.unique(step[step >= 0]):
        # A hairline in its own colour closes the seams that viewers leave between shapes.
        axes.add(Shapes(corners[step == one], colours[one], colours[one], 0.2, layer=1, role="cells"))


def sample_heat_map(
    place: Place,
    values: np.ndarray,
    rows: Rows,
    columns: Columns,
    bars: Sequence[Variable],
    samples: pd.Index,
    about: str,
) -> None:
    """Standardised `values` of the named rows in `columns` of samples, with the traits above and a key below."""
    strips = bar_rows(bars, max(1.5, rows.room - 0.15))
    left, averaged = max(rows.room, strips.room), columns.sizes.max() > 1
    keys = trait_bars(place, bars, strips, left)
    names = None
    if len(samples) <= MOST_NAMED_SAMPLES:
        names = ColumnNames(list(samples[columns.order]), (place.width - left - EDGE) / len(samples), left)
    bottom = max(names.room if names else 0.06, rows.overhang)
    axes = place.bare_axes(rows.height, left=left, top=rows.margins["top"] - 0.04, bottom=bottom)
    heat_map(axes, values, STANDARDISED)
    rows.draw(place.sheet, axes)
    if names:
        names.draw(place.sheet, axes)
    if bars and bars[0].levels:
        borders = np.flatnonzero(np.diff(bars[0].places)) + 0.5
        axes.strokes(borders - 0.5j, borders + 1j * (len(values) - 0.5), WHITE, 1)
    draw_key(place, ("Standard deviations", STANDARDISED), *keys)
    each = f". Each of the {len(columns.starts)} columns is the mean of neighbouring samples" * int(averaged)
    place.paragraph(f"{about}, in {len(samples):,} samples{' in the order of the matrix' * (not bars)}{each}.")


def bar_rows(bars: Sequence[Variable], widest_name: float) -> Rows:
    return Rows([one.name for one in bars], widest_name, pitch=0.125)


def trait_bars(place: Place, bars: Sequence[Variable], rows: Rows, left: float) -> list[Group]:
    """A named strip for each of `bars`, whose values are by column. Returns their keys."""
    if not bars:
        return []
    axes = place.bare_axes(rows.height, left=left, top=rows.margins["top"], bottom=0.03 + rows.overhang)
    keys: list[Group] = []
    for row, one in enumerate(bars):
        if one.levels:
            steps, colours = one.places, np.array(one.colours)
            keys.append(
                (one.name, [Entry.dot(one.levels[at], colours[at], "rectangle") for at in np.unique(steps[steps >= 0])])
            )
        else:
            scale = scale_of(one, sum(isinstance(key, Scale) for _, key in keys))
            steps, colours = scale.steps(one.values), scale.shades
            keys.append((one.name, scale))
        paint_cells(axes, steps[None], colours, top=row, fill=0.1 / rows.pitch)
    axes.x.span(-0.5, len(bars[0].values) - 0.5)
    rows.draw(place.sheet, axes)
    return keys


def scale_of(measurement: Variable, turn: int = 0) -> Scale:
    """Shades of one hue. The palest is darker than white, which stands for a missing value."""
    known = measurement.values[np.isfinite(measurement.values)]
    return Scale(SEQUENCES[turn % len(SEQUENCES)], *((known.min(), known.max()) if len(known) else (0, 1)))
