"""Names beside rows, under columns and next to points. Plain text draws several times faster than ticks."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from cybridge.report.plots.canvas import EDGE, SOFT, WIDE, WIDTH, Place, strokes
from cybridge.report.plots.lettering import (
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

GAP, DOT = 0.05, 0.11
_DIRECTIONS = np.array([1, -1, -1j, 1j, 1 + 1j, -1 + 1j, 1 - 1j, -1 - 1j])


def size_of(axes: Axes) -> np.ndarray:
    """Its width and height in inches."""
    return axes.bbox.size / axes.figure.dpi


class Rows:
    """Names for the rows 0, 1, ... from the top down, each with a dot if there are `colours`.

    They need a margin of `room`, and axes of `height`.
    """

    def __init__(
        self, names: Sequence[object], widest_name: float, colours: Sequence[str] = (), pitch: float = 0.155
    ) -> None:
        usual = np.quantile([width_of(plain(name), SMALL) for name in names] or 0, 0.9, method="higher")
        width = float(np.clip(usual + 0.001, 0.75 * widest_name, widest_name))  # A few long names do not set it.
        self.texts, self.colours = [wrap(name, width, SMALL) for name in names], colours
        two_lines = 2.5 * line_height(SMALL)
        heights = [0, *(height_of(text, SMALL) for text in self.texts), 0]
        self.pitch = max(
            [pitch, *((one + other) / 2 + 0.03 * (one + other > two_lines) for one, other in pairwise(heights[1:-1]))]
        )
        self.overhang = max(heights[1] - self.pitch, heights[-2] - self.pitch, 0) / 2
        self.room = EDGE + widest(self.texts, SMALL) + GAP + DOT * bool(len(colours))
        self.height = self.pitch * len(self.texts)

    @property
    def margins(self) -> dict[str, float]:
        return {"left": self.room, "top": 0.04 + self.overhang}

    def draw(self, axes: Axes) -> None:
        axes.set_ylim(len(self.texts) - 0.5, -0.5)
        axes.yaxis.set_visible(False)
        axes.spines["left"].set_visible(False)
        inch, transform = 1 / size_of(axes)[0], axes.get_yaxis_transform()
        if len(self.colours):
            _colour_dots(
                axes, np.full(len(self.texts), -DOT / 1.6 * inch), range(len(self.texts)), self.colours, transform
            )
        x = -(GAP + DOT * bool(len(self.colours))) * inch
        for row, text in enumerate(self.texts):
            axes.text(x, row, text, transform=transform, ha="right", va="center", size=SMALL)


class ColumnNames:
    """Names under the columns 0, 1, ... that are `pitch` apart: level if they fit, and else slanted or upright.

    They need a margin of `room`. `left` is the margin beside the first column, into which slanted names may reach.
    """

    def __init__(self, names: Sequence[object], pitch: float, left: float, colours: Sequence[str] = ()) -> None:
        texts, self.colours = [plain(name) for name in names], colours
        self.size = SMALL if pitch >= line_height(SMALL) else TINY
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

    def draw(self, axes: Axes) -> None:
        axes.set_xlim(-0.5, len(self.texts) - 0.5)
        axes.set_xticks([])
        inch, transform = 1 / size_of(axes)[1], axes.get_xaxis_transform()
        if len(self.colours):
            _colour_dots(
                axes, range(len(self.texts)), np.full(len(self.texts), -DOT / 1.4 * inch), self.colours, transform
            )
        y = -(GAP + DOT * bool(len(self.colours))) * inch
        turned = {"rotation": self.angle, "rotation_mode": "anchor", "ha": "right"}
        look: dict[str, Any] = {"va": "center" if self.angle == 90 else "top", "ha": "center"}
        for column, text in enumerate(self.texts):
            axes.text(column, y, text, transform=transform, size=self.size, **look | (turned if self.angle else {}))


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
    left.draw(axes)
    below.draw(axes)
    if xlabel:
        place.figure.write(left.room + width / 2, place.y, xlabel, ha="center", va="top")
        place.skip(line_height() + 0.04)
    return place, axes


def row_axes(place: Place, rows: Rows, xlabel: str, right: float = 0.14) -> Axes:
    """Axes with a value along each of the named rows."""
    axes = place.axes(rows.height, xlabel, right=right, bottom=max(0.22, rows.overhang), **rows.margins)
    rows.draw(axes)
    return axes


def _colour_dots(axes: Axes, x: ArrayLike, y: ArrayLike, colours: Sequence[str], transform: Any) -> None:
    axes.scatter(x, y, s=24, c=colours, linewidths=0, transform=transform, clip_on=False)


def overlaps(centre: complex, size: complex, centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Which of some boxes a box meets. Centres are x + yi, and sizes width + height i."""
    apart, needed = centres - centre, (sizes + size) / 2
    return (np.abs(apart.real) < needed.real) & (np.abs(apart.imag) < needed.imag)


def box_of(text: str, size: float) -> complex:
    return complex(width_of(text, size), height_of(text, size))


def backing(axes: Axes, centres: np.ndarray, sizes: np.ndarray) -> None:
    """Pale boxes to go behind text. An outline would turn the text into curves."""
    corners = (
        centres[:, None] + (sizes.real[:, None] * [-1, 1, 1, -1] + 0.9j * sizes.imag[:, None] * [-1, -1, 1, 1]) / 2
    )
    boxes = np.stack([corners.real, corners.imag], axis=2)
    axes.add_collection(
        PolyCollection(list(boxes), facecolors="white", alpha=0.7, linewidths=0, zorder=2.9, clip_on=False),
        autolim=False,
    )


def name_points(
    axes: Axes, x: ArrayLike, y: ArrayLike, names: Sequence[object], others: ArrayLike = (), clear: float = 0.04
) -> None:
    """Put each name near its point, the first ones first, where it covers no other name and the fewest points.

    `others` are further points to keep clear of, as rows of x and y. Call this once the limits are set.
    """
    across, up = size_of(axes)
    axes.autoscale_view()
    axes.set_autoscale_on(False)
    to_axes = axes.transData + axes.transAxes.inverted()
    everything = np.vstack([np.column_stack([x, y]), np.reshape(others, (-1, 2))]).astype(float)
    points = to_axes.transform(everything) @ [across, 1j * up]
    own, spot = points[: len(names)], np.array(2 * clear * (1 + 1j))
    centres, sizes, leaders = np.zeros(0, complex), np.zeros(0, complex), []
    for point, name in zip(own, names, strict=True):
        size = box_of(text := wrap(name, across / 2.2, TINY), TINY)
        free = []
        for reach in (clear + 0.01, clear + 0.13, clear + 0.28):
            for way in _DIRECTIONS:
                edge = point + reach * way / abs(way)
                centre = edge + complex(way.real * size.real, way.imag * size.imag) / 2
                inside = size.real / 2 < centre.real < across + 0.1 - size.real / 2 and 0.04 < centre.imag < up
                if inside and not (
                    overlaps(centre, size, centres, sizes).any() or overlaps(centre, size * 0.9, own, spot * 0.7).any()
                ):
                    free.append((overlaps(centre, size, points, spot / 2).sum() + 12 * reach, centre, edge))
            if free and min(free, key=lambda one: one[0])[0] < 12 * reach + 1:
                break
        if free:
            _, centre, edge = min(free, key=lambda one: one[0])
            centres, sizes = np.append(centres, centre), np.append(sizes, size + 0.02)
            at = (centre.real / across, centre.imag / up)
            axes.text(*at, text, transform=axes.transAxes, ha="center", va="center", size=TINY)
            if abs(edge - point) > 2 * clear + 0.02:
                leaders.append([point + (edge - point) * clear / abs(edge - point), edge])
    if leaders:
        ends = np.real(leaders) / across + 1j * np.imag(leaders) / up
        strokes(axes, *ends.T, color=SOFT, linewidth=0.4, transform=axes.transAxes, clip_on=False)
