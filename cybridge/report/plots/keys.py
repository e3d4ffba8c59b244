"""The key under a figure: what its colours, shapes, sizes, widths and stars mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import Colormap
from matplotlib.lines import Line2D

from cybridge.report.plots.canvas import EDGE, Picture, Place
from cybridge.report.plots.lettering import SMALL, TINY, height_of, line_height, number, width_of, wrap

SHADES = 21
SHAPES = "os^DvP<X>*"  # for groups, so that they can be told apart without their colours
_BAR, _SPACE, _LINE = 0.9, 0.11, 0.22
MOST_IN_LINE = 8  # Longer lists go in columns.


@dataclass(frozen=True)
class Mark:
    """A sample of a point or a line, with its meaning. `look` is for matplotlib's Line2D."""

    label: str
    look: dict[str, Any]

    @classmethod
    def point(cls, label: str, colour: Any, marker: Any = "o", size: float = 5, edge: Any = None) -> "Mark":
        outline = {"markeredgewidth": 0} if edge is None else {"markeredgewidth": 0.7, "markeredgecolor": edge}
        return cls(label, {"marker": marker, "markersize": size, "color": colour, "linestyle": "none", **outline})

    @classmethod
    def line(cls, label: str, colour: Any, width: float = 1.1, style: Any = "solid", **look: Any) -> "Mark":
        return cls(label, {"color": colour, "linewidth": width, "linestyle": style, "solid_capstyle": "butt", **look})

    @property
    def symbol(self) -> complex:
        """The width + height i of the sample."""
        across = self.look.get("markersize", 0) / 72
        return complex((max(across, 0.07) if self.look["linestyle"] == "none" else _LINE) + 0.04, across + 0.02)


@dataclass(frozen=True)
class Scale:
    """Values from `low` to `high` as SHADES colours. `clipped` says that some lie beyond."""

    colours: str | Colormap
    low: float
    high: float
    clipped: bool = False

    @property
    def shades(self) -> np.ndarray:
        return colormaps.get_cmap(self.colours)(np.linspace(0, 1, SHADES))

    def steps(self, values: Any) -> np.ndarray:
        """Each value's place in `shades`, or -1 for NaN."""
        share = (np.asarray(values, float) - self.low) / (self.high - self.low or 1)
        return np.nan_to_num(np.rint(share.clip(0, 1) * (SHADES - 1)), nan=-1).astype(int)

    @property
    def ends(self) -> tuple[str, str]:
        low, high = (number(end, ".3g" if abs(end) < 1000 else ",.0f") for end in (self.low, self.high))
        return "≤ " * (self.clipped and self.low < 0) + low, "≥ " * self.clipped + high


Group = tuple[str, Sequence[Mark] | Scale]


def draw_key(place: Place, *groups: Group) -> None:
    """Each group has a title, which may be empty. Groups share a line as long as they fit in it."""
    line = _Line(place)
    for title, content in groups:
        items: list[_Item] = [_Item(title, line.width, bold=True)] if title else []
        if isinstance(content, Scale):
            items.append(_Item("", line.width, content))
        elif (
            len(content) > MOST_IN_LINE
            and sum(_Item(one.label, line.width, one).width for one in content) > 2 * line.width
        ):
            line.end()
            line.add(items)
            line.end()
            _draw_columns(place, content)
            continue
        elif content:
            items += [_Item(mark.label, line.width, mark) for mark in content]
        else:
            continue
        if line.used + sum(item.width for item in items) > line.width:
            line.end()
        line.add(items)
        line.used += _SPACE
    line.end()


def legend(place: Place, axes: Axes) -> None:
    """A key to the lines and points of `axes` that have a label."""
    marks = []
    for line in axes.lines:
        if not (label := str(line.get_label())).startswith("_child"):
            point = Mark.point(label, line.get_color(), line.get_marker())
            drawn = Mark.line(
                label, line.get_color(), line.get_linewidth(), line.get_linestyle(), marker=line.get_marker()
            )
            marks.append(point if line.get_linestyle() == "None" else drawn)
    draw_key(place, ("", marks))


class _Item:
    """A title, a mark with its label, or a scale, measured for a line of at most `most` inches."""

    def __init__(self, text: str, most: float, shows: Mark | Scale | None = None, bold: bool = False) -> None:
        self.shows, self.bold = shows, bold
        symbol = shows.symbol if isinstance(shows, Mark) else 0j
        if isinstance(shows, Scale):
            symbol = complex(_BAR + sum(width_of(end, TINY) + 0.04 for end in shows.ends), 0)
        stretch = 1.15 if bold else 1
        self.text, self.indent = wrap(text, (most - symbol.real - _SPACE) / stretch, SMALL), symbol.real
        self.width = symbol.real + stretch * width_of(self.text, SMALL) + (0.06 if bold else _SPACE)
        self.height = max(height_of(self.text, SMALL), line_height(SMALL), symbol.imag) + 0.025

    def draw(self, figure: Picture, x: float, y: float) -> None:
        """From `x`, with its middle at `y`."""
        if self.text:
            figure.write(
                x + self.indent, y, self.text, va="center", size=SMALL, weight="bold" if self.bold else "normal"
            )
        if isinstance(self.shows, Mark):
            along = x + (self.indent - 0.04) * np.array(
                [0.5] if self.shows.look["linestyle"] == "none" else [0, 0.5, 1]
            )
            look = {"markevery": [len(along) // 2], **self.shows.look}
            figure.add_artist(Line2D(along, np.full(len(along), y), transform=figure.inches, **look))
        elif self.shows:
            low, high = self.shows.ends
            start = x + width_of(low, TINY) + 0.04
            figure.write(start - 0.04, y, low, va="center", ha="right", size=TINY)
            figure.write(start + _BAR + 0.04, y, high, va="center", size=TINY)
            end, top, bottom = start + _BAR, y - 0.045, y + 0.045  # Each shade lies over the last, so no seam shows.
            starts = start + _BAR * np.arange(SHADES) / SHADES
            boxes = [[(one, top), (end, top), (end, bottom), (one, bottom)] for one in starts]
            figure.add_artist(
                PolyCollection(boxes, facecolors=self.shows.shades, linewidths=0, transform=figure.inches)
            )


class _Line:
    """Items from left to right. They are drawn when the line ends, since the tallest sets its height."""

    def __init__(self, place: Place) -> None:
        self.place, self.width, self.used = place, place.width - 2 * EDGE + _SPACE, 0.0
        self._items: list[tuple[float, _Item]] = []

    def add(self, items: list[_Item]) -> None:
        for item in items:
            if self.used + item.width > self.width:
                self.end()
            self._items.append((self.used, item))
            self.used += item.width

    def end(self) -> None:
        height = max((item.height for _, item in self._items), default=0)
        for x, item in self._items:
            item.draw(self.place.figure, self.place.x + EDGE + x, self.place.y + height / 2)
        self.place.skip(height)
        self._items, self.used = [], 0


def _draw_columns(place: Place, marks: Sequence[Mark]) -> None:
    width = place.width - EDGE
    usual = np.quantile([_Item(mark.label, width, mark).width for mark in marks], 0.75)
    columns = max(int(width / min(usual, 2.3)), 1)
    items = [_Item(mark.label, width / columns, mark) for mark in marks]
    tops = np.cumsum([0, *(item.height for item in items)])
    column = np.minimum((tops[:-1] * columns / tops[-1] + 1e-6).astype(int), columns - 1)
    down = tops[:-1] - tops[np.searchsorted(column, column)]
    for item, across, top in zip(items, column, down, strict=True):
        item.draw(place.figure, place.x + EDGE + across * width / columns, place.y + top + item.height / 2)
    place.skip(max(down + np.diff(tops)) + 0.03)
