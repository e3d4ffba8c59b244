"""The paper that a figure is drawn on. It is filled from the top down, in inches, and grows as it goes.

A sheet is only data. `svg` writes it for the report, and `picture` hands it to matplotlib for PDF, PNG and notebooks.
The report does without matplotlib, which would make its plots several times slower.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cybridge.report.plots.axes import Axes, Axis
from cybridge.report.plots.lettering import BOLD, FONT_SIZE, SMALL, height_of, line_height, wrap
from cybridge.report.plots.marks import INK, SOFT, Mark, Texts

WIDTH, MEDIUM, WIDE = 3.5, 5.3, 7.2  # a journal's one, one and a half and two columns: 89, 135 and 183 mm
HEIGHT, EDGE = 2.2, 0.06
FRAME, TICK, TICK_GAP = 0.6, 2.5, 2.5  # in points: an axis's line width, a tick's length, and from there to its label


@dataclass
class Sheet:
    """Its own `marks` lie over its `axes`, and are placed in inches from the upper left corner."""

    width: float
    height: float = EDGE
    axes: list[Axes] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    def reach(self, x: float, y: float) -> None:
        """Grow to hold this point."""
        self.width, self.height = max(self.width, x), max(self.height, y + EDGE)

    def axes_at(self, x: float, y: float, width: float, height: float) -> Axes:
        self.reach(x + width, y + height)
        across, up = (int(np.clip(steps, 3, 8)) for steps in (2.5 * width, 4.2 * height))
        self.axes.append(Axes(Axis(x, x + width, across), Axis(y + height, y, up)))
        return self.axes[-1]

    def write(self, x: ArrayLike, y: ArrayLike, texts: str | Sequence[str], **look: Any) -> None:
        texts = [texts] if isinstance(texts, str) else texts
        self.marks.append(Texts(np.broadcast_to(np.add(x, 1j * np.asarray(y)), len(texts)), texts, **look))


@dataclass
class Place:
    """A column of a sheet. `y` is how far down it has been filled."""

    sheet: Sheet
    x: float
    y: float
    width: float

    @classmethod
    def new(cls, width: float = WIDTH) -> "Place":
        return cls(Sheet(width), 0, EDGE, width)

    def skip(self, inches: float) -> None:
        self.y += inches
        self.sheet.reach(self.x + self.width, self.y)

    def paragraph(self, text: str, size: float = SMALL, colour: str = SOFT, bold: bool = False) -> None:
        lines = wrap(text, (self.width - 2 * EDGE) / (BOLD if bold else 1), size)
        self.sheet.write(self.x + EDGE, self.y, lines, va="top", size=size, colour=colour, bold=bold)
        self.skip(height_of(lines, size) + 0.04)

    def heading(self, text: str, size: float = FONT_SIZE) -> None:
        self.paragraph(text, size, INK, bold=True)

    def axes(
        self,
        height: float = HEIGHT,
        xlabel: str = "",
        ylabel: str = "",
        *,
        left: float = 0.42,
        right: float = 0.16,
        top: float = 0.06,
        bottom: float = 0.21,
    ) -> Axes:
        """Axes of this height. The margins are those for the ticks' labels, and the axes' names get room beyond."""
        ylabel = wrap(ylabel, height + 0.1)
        gap, left = left - EDGE, left + height_of(ylabel)
        width = max(self.width - left - right, 0.8)
        xlabel = wrap(xlabel, width + 2 * min(left, right) - EDGE)
        axes = self.sheet.axes_at(self.x + left, self.y + top, width, height)
        axes.x.name, axes.x.name_gap, axes.y.name, axes.y.name_gap = xlabel, bottom, ylabel, gap
        self.sheet.reach(self.x + left + width + right, 0)
        self.skip(top + height + bottom + height_of(xlabel) + bool(xlabel) * line_height() / 3)
        return axes

    def bare_axes(self, height: float, *, left: float = EDGE, right: float = EDGE, **margins: float) -> Axes:
        axes = self.axes(height, "", "", left=left, right=right, **{"top": 0.02, "bottom": 0.02, **margins})
        axes.x.shown = axes.y.shown = False
        return axes

    def stacked_axes(self, xlabel: str, upper: str, lower: str) -> tuple[Axes, Axes]:
        """A larger panel above a smaller one, on one x axis."""
        above = self.axes(1.35, ylabel=upper, left=0.6, bottom=0.06)
        below = self.axes(0.75, xlabel, lower, left=0.6)
        above.x.seen, above.x.steps = below.x.seen, 0
        return above, below

    def split(self, *shares: float, gap: float = 0.2) -> list["Place"]:
        """Columns side by side, from here down. Pass them to `resume` once they are filled."""
        widths = np.array(shares) / sum(shares) * (self.width - gap * (len(shares) - 1))
        starts = self.x + np.cumsum(widths + gap) - widths - gap
        return [Place(self.sheet, x, self.y, width) for x, width in zip(starts, widths, strict=True)]

    def resume(self, columns: list["Place"]) -> None:
        self.y = max(column.y for column in columns)
