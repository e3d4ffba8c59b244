"""The key under a figure: what its colours, shapes, sizes, widths and stars mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import EDGE, Place, Sheet
from cybridge.report.plots.lettering import BOLD, SMALL, TINY, height_of, line_height, number, width_of, wrap
from cybridge.report.plots.marks import Dots, Lines, Shapes, blend, boxes

SHADES = 21
# From Cynthia Brewer's RdBu and Blues, and van der Walt and Smith's viridis.
BLUE_TO_RED = ("#053061", "#327cb7", "#a7d0e4", "#f7f7f7", "#f8b799", "#c43c3c", "#67001f")
BLUES = ("#f7fbff", "#c6dbef", "#6baed6", "#2171b5", "#08306b")
VIRIDIS = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")
GREYS = ("#f4f4f4", "#c4c4c4", "#505050")
# For groups, so that they can be told apart without their colours.
SHAPES = ("ellipse", "rectangle", "triangle", "diamond", "cross", "plus", "star", "vee")
_BAR, _SPACE, _LINE = 0.9, 0.11, 0.22
MOST_IN_LINE = 8  # Longer lists go in columns.
_NOWHERE = np.zeros(0, complex)


@dataclass(frozen=True)
class Entry:
    """A sample of a dot, a line or both, with its meaning."""

    label: str
    parts: Sequence[Dots | Lines]

    @classmethod
    def dot(cls, label: str, colour: str, shape: str = "ellipse", size: float = 5, edge: str = "none") -> "Entry":
        return cls(label, [Dots(_NOWHERE, colour, size, shape, edge)])

    @classmethod
    def line(cls, label: str, colour: str, width: float = 1.1, dashes: tuple[float, ...] = ()) -> "Entry":
        return cls(label, [Lines(_NOWHERE, colour, width, dashes)])

    @property
    def symbol(self) -> complex:
        """The width + height i of the sample."""
        across = max((float(part.size) / 72 for part in self.parts if isinstance(part, Dots)), default=0)
        lined = any(isinstance(part, Lines) for part in self.parts)
        return complex((_LINE if lined else max(across, 0.07)) + 0.04, across + 0.02)


@dataclass(frozen=True)
class Scale:
    """Values from `low` to `high` as SHADES colours. `clipped` says that some lie beyond."""

    colours: Sequence[str]
    low: float
    high: float
    clipped: bool = False

    @cached_property
    def shades(self) -> np.ndarray:
        return blend(self.colours, np.linspace(0, 1, len(self.colours)), np.linspace(0, 1, SHADES))

    def steps(self, values: Any) -> np.ndarray:
        """Each value's place in `shades`, or -1 for NaN."""
        share = (np.asarray(values, float) - self.low) / (self.high - self.low or 1)
        return np.nan_to_num(np.rint(share.clip(0, 1) * (SHADES - 1)), nan=-1).astype(int)

    @property
    def ends(self) -> tuple[str, str]:
        low, high = (number(end, ".3g" if abs(end) < 999 else ",.0f") for end in (self.low, self.high))
        return "≤ " * bool(self.clipped and self.low < 0) + low, "≥ " * self.clipped + high


Group = tuple[str, Sequence[Entry] | Scale]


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
            items += [_Item(one.label, line.width, one) for one in content]
        else:
            continue
        if line.used + sum(item.width for item in items) > line.width:
            line.end()
        line.add(items)
        line.used += _SPACE
    line.end()


def legend(place: Place, axes: Axes) -> None:
    """A key to the lines and points of `axes` that have a label."""
    parts: dict[str, list[Dots | Lines]] = {}
    for mark in axes.marks:
        if mark.label and isinstance(mark, Dots | Lines):
            large = replace(mark, size=max(float(mark.size), 4)) if isinstance(mark, Dots) else mark
            parts.setdefault(mark.label, []).append(large)
    draw_key(place, ("", [Entry(*one) for one in parts.items()]))


class _Item:
    """A title, an entry, or a scale, measured for a line of at most `most` inches."""

    def __init__(self, text: str, most: float, shows: Entry | Scale | None = None, bold: bool = False) -> None:
        self.shows, self.bold = shows, bold
        symbol = shows.symbol if isinstance(shows, Entry) else 0j
        if isinstance(shows, Scale):
            symbol = complex(_BAR + sum(width_of(end, TINY) + 0.04 for end in shows.ends), 0)
        stretch = BOLD if bold else 1
        self.text, self.indent = wrap(text, (most - symbol.real - _SPACE) / stretch, SMALL), symbol.real
        self.width = symbol.real + stretch * width_of(self.text, SMALL) + (0.06 if bold else _SPACE)
        self.height = max(height_of(self.text, SMALL), line_height(SMALL), symbol.imag) + 0.025

    def draw(self, sheet: Sheet, x: float, y: float) -> None:
        """From `x`, with its middle at `y`."""
        if self.text:
            sheet.write(x + self.indent, y, self.text, size=SMALL, bold=self.bold)
        if isinstance(self.shows, Entry):
            ends = complex(x, y) + np.array([[0, self.indent - 0.04]])
            for part in self.shows.parts:
                points = ends if isinstance(part, Lines) else ends.mean(axis=1)
                sheet.marks.append(replace(part, points=points, layer=2, role="key"))
        elif self.shows:
            low, high = self.shows.ends
            start = x + width_of(low, TINY) + 0.04
            sheet.write([x, start + _BAR + 0.04], y, [low, high], size=TINY)
            starts = complex(start, y - 0.045) + _BAR * np.arange(SHADES) / SHADES
            ends = np.full(SHADES, complex(start + _BAR, y + 0.045))  # Each shade lies over the last, so no seam shows.
            for box, shade in zip(boxes(starts, ends), self.shows.shades, strict=True):
                sheet.marks.append(Shapes(box[None], shade, role="key"))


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
            item.draw(self.place.sheet, self.place.x + EDGE + x, self.place.y + height / 2)
        self.place.skip(height)
        self._items, self.used = [], 0


def _draw_columns(place: Place, entries: Sequence[Entry]) -> None:
    width = place.width - EDGE
    usual = np.quantile([_Item(one.label, width, one).width for one in entries], 0.75)
    columns = max(int(width / min(usual, 2.3)), 1)
    items = [_Item(one.label, width / columns, one) for one in entries]
    tops = np.cumsum([0, *(item.height for item in items)])
    column = np.minimum((tops[:-1] * columns / tops[-1] + 1e-6).astype(int), columns - 1)
    down = tops[:-1] - tops[np.searchsorted(column, column)]
    for item, across, top in zip(items, column, down, strict=True):
        item.draw(place.sheet, place.x + EDGE + across * width / columns, place.y + top + item.height / 2)
    place.skip(max(down + np.diff(tops)) + 0.03)
