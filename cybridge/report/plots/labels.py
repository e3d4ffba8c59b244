"""Names beside rows, under columns and next to points."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import EDGE, WIDE, WIDTH, Place, Sheet
from cybridge.report.plots.lettering import (
    LEAST,
    SMALL,
    TINY,
    fits_in_words,
    height_of,
    line_height,
    plain,
    widest,
    width_of,
    wrap,
    wrap_into,
)
from cybridge.report.plots.marks import (
    SOFT,
    WHITE,
    Dots,
    Lines,
    Shapes,
    boxes,
)

GAP, DOT = 0.05, 0.11
TALLEST = 8.3  # inches of rows that leave room on a page for the rest of a figure
_DIRECTIONS = np.array([1, -1, -1j, 1j, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j])


class Rows:
    """Names for the rows 0, 1, ... from the top down, each with a dot if there are `colours`.

    They need a margin of `room`, and axes of `height`.
    """

    def __init__(
        self, names: Sequence[object], widest_name: float, colours: Sequence[str] = (), pitch: float = 0.155
    ) -> None:
        for self.size in (SMALL, TINY):
            self.texts = [wrap(name, widest_name, self.size) for name in names]
            heights = np.array([height_of(text, self.size) for text in self.texts] or [0])
            apart = (heights[1:] + heights[:-1]) / 2
            self.pitch = (apart + 0.02 * (apart > 1.2 * line_height(self.size))).max(initial=pitch)
            self.height = self.pitch * len(self.texts)
            if self.height <= TALLEST:
                break
        self.colours, self.overhang = colours, max(heights[0] - self.pitch, heights[-1] - self.pitch, 0) / 2
        self.room = EDGE + widest(self.texts, self.size) + GAP + DOT * bool(len(colours))

    @property
    def margins(self) -> dict[str, float]:
        return {"left": self.room, "top": 0.04 + self.overhang}

    def draw(self, sheet: Sheet, axes: Axes) -> None:
        axes.y.span(len(self.texts) - 0.5, -0.5)
        axes.y.shown = False
        x, y = axes.x.start, axes.y.at(range(len(self.texts)))
        if len(self.colours):
            sheet.marks.append(Dots(x - DOT / 1.6 + 1j * y, self.colours))
        sheet.write(x - GAP - DOT * bool(len(self.colours)), y, self.texts, ha="right", size=self.size)


class ColumnNames:
    """Names under the columns 0, 1, ... that are `pitch` apart: level if they fit, and else slanted or upright.

    They need a margin of `room`. `left` is the margin beside the first column, into which slanted names may reach.
    """

    def __init__(self, names: Sequence[object], pitch: float, left: float, colours: Sequence[str] = ()) -> None:
        texts, self.colours = [plain(name) for name in names], colours
        fitting = (one for one in (SMALL, TINY) if pitch >= line_height(one))
        self.size = next(fitting, LEAST)
        if all(map(str.isdecimal, texts)) and widest(texts, self.size) > pitch - 0.02:
            self.size = min(self.size, TINY)
        self.texts, self.angle = [wrap(text, pitch - 0.02, self.size) for text in texts], 0
        depth = max(height_of(text, self.size) for text in self.texts)
        if depth > 3.5 * line_height(self.size) or not all(
            fits_in_words(one, pitch - 0.02, self.size) for one in texts
        ):
            for self.angle, across in ((45, 0.7), (90, 1)):
                lines = int(pitch * across / line_height(self.size))
                self.texts = [wrap_into(text, lines, 1.4, self.size) for text in texts]
                widths = np.array([width_of(text, self.size) for text in self.texts])
                depth = widths.max() * across + (self.angle == 45) * max(
                    height_of(one, self.size) for one in self.texts
                )
                if lines and np.all(0.71 * widths + 0.05 < left + pitch * (np.arange(len(widths)) + 0.5)):
                    break
        self.room = GAP + DOT * bool(len(colours)) + depth + 0.04

    def draw(self, sheet: Sheet, axes: Axes) -> None:
        axes.x.span(-0.5, len(self.texts) - 0.5)
        axes.x.steps = 0
        x, y = axes.x.at(range(len(self.texts))), axes.y.start
        if len(self.colours):
            sheet.marks.append(Dots(x + 1j * (y + DOT / 1.4), self.colours))
        sides = {"ha": "right" if self.angle else "center", "va": "center" if self.angle == 90 else "top"}
        x -= 0.04 * (self.angle == 45)
        sheet.write(x, y + GAP + DOT * bool(len(self.colours)), self.texts, size=self.size, angle=self.angle, **sides)


def grid_axes(
    rows: Sequence[object],
    columns: Sequence[object],
    pitch: float,
    *,
    row_colours: Sequence[str] = (),
    column_colours: Sequence[str] = (),
    xlabel: str = "",
) -> tuple[Place, Axes]:
    """A new figure with named rows and columns. Those are `pitch` apart, or less if the page is too narrow."""
    left = Rows(rows, np.clip(WIDE - 0.4 - 0.15 * len(columns), 2.3, 3.45), row_colours)
    width = min(pitch * len(columns), WIDE - left.room - 0.1)
    below = ColumnNames(columns, width / len(columns), left.room, column_colours)
    place = Place.new(max(left.room + width + 0.1, WIDTH))
    margins = {"right": place.width - left.room - width, "bottom": max(below.room, left.overhang), **left.margins}
    axes = place.bare_axes(left.height, **margins)
    left.draw(place.sheet, axes)
    below.draw(place.sheet, axes)
    if xlabel:
        place.sheet.write(left.room + width / 2, place.y, xlabel, ha="center", va="top")
        place.skip(line_height() + 0.04)
    return place, axes


def row_axes(place: Place, rows: Rows, xlabel: str, right: float = 0.14) -> Axes:
    """Axes with a value along each of the named rows."""
    axes = place.axes(rows.height, xlabel, "", right=right, bottom=max(0.22, rows.overhang), **rows.margins)
    rows.draw(place.sheet, axes)
    return axes


def overlaps(centre: Any, size: complex, centres: Any, sizes: Any) -> np.ndarray:
    """Which of some boxes a box meets. Centres are x + yi, and sizes width + height i."""
    apart, needed = centres - centre, (sizes + size) / 2
    return (np.abs(apart.real) < needed.real) & (np.abs(apart.imag) < needed.imag)


def box_of(text: str, size: float) -> complex:
    return complex(width_of(text, size), height_of(text, size))


def backing(centres: np.ndarray, sizes: np.ndarray) -> Shapes:
    """Pale boxes to go behind text. An outline would turn the text into curves."""
    reach = (sizes.real + 0.9j * sizes.imag) / 2
    return Shapes(boxes(centres - reach, centres + reach), WHITE, opacity=0.7, layer=5)


def name_points(
    sheet: Sheet,
    axes: Axes,
    points: ArrayLike,
    names: Sequence[object],
    others: ArrayLike = (),
    clear: float = 0.04,
    backed: bool = False,
) -> None:
    """Put each name near its point, the first ones first, where it covers no other name and the fewest `others`.

    Call this once all else is on the axes.
    """
    axes.freeze()
    own, spot = axes.at(points), 2 * clear * (1 + 1j)
    everything = np.r_[own, axes.at(others)]
    frame = complex(axes.x.length + 0.1, axes.y.length)
    middle = complex(axes.x.start, axes.y.end) + frame / 2
    reaches = np.repeat(clear + np.array([0.01, 0.13, 0.28]), len(_DIRECTIONS))
    ways = np.tile(_DIRECTIONS, 3)
    texts, centres, sizes, leaders = [], np.zeros(0, complex), np.zeros(0, complex), []
    for point, name in zip(own, names, strict=True):
        size = box_of(text := wrap(name, axes.x.length / 2.2, TINY), TINY)
        edges = point + reaches * ways / abs(ways)
        places = (edges + (ways.real * size.real + 1j * ways.imag * size.imag) / 2)[:, None]
        free = overlaps(places[:, 0], -size, middle, frame)
        free &= ~overlaps(places, size, centres, sizes).any(axis=1)
        free &= ~overlaps(places, size * 0.9, own, spot * 0.7).any(axis=1)
        if free.any():
            covered = overlaps(places, size, everything[abs(everything - point) < 0.5 + abs(size)], spot / 2).sum(
                axis=1
            )
            best = np.where(free, covered + 12 * reaches, np.inf).argmin()
            texts.append(text)
            centres, sizes = np.append(centres, places[best]), np.append(sizes, size + 0.02)
            if reaches[best] > clear + 0.1:
                leaders.append([point + clear * ways[best] / abs(ways[best]), edges[best]])
    sheet.marks.append(Lines(np.array(leaders), SOFT, 0.4))
    if backed:
        sheet.marks.append(backing(centres, sizes))
    sheet.write(centres.real, centres.imag, texts, ha="center", size=TINY)
