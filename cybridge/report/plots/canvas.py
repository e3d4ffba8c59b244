"""The look that all figures share, and the paper that they are drawn on.

A figure is filled from the top down and grows as it goes. Everything is placed in inches, because matplotlib's layout
engines draw each figure twice.
"""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, StrMethodFormatter
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike

from cybridge.report.plots.lettering import FAMILY, FONT_SIZE, SMALL, height_of, line_height, wrap

INK, SOFT, FAINT, GRID, ACCENT = "#1d2733", "#5a6675", "#c5ccd5", "#e9edf1", "#0b66a3"
WIDTH, MEDIUM, WIDE = 3.5, 5.3, 7.2  # a journal's one, one and a half and two columns: 89, 135 and 183 mm
HEIGHT, EDGE = 2.2, 0.06
MOST_DOTS, MOST_VECTOR_DOTS = 50_000, 2500
DPI = 400

_STYLE: dict[Any, Any] = {
    # Name the font that margins are measured with: a bare "sans-serif" is looked up anew when the user saves a figure.
    "font.family": [FAMILY, "sans-serif"],
    "font.sans-serif": ["DejaVu Sans", "Arial", "Helvetica"],
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,  # A name may hold dollar signs.
    "text.usetex": False,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.facecolor": "white",
    "axes.facecolor": "none",
    "axes.edgecolor": SOFT,
    "axes.labelcolor": INK,
    "axes.labelsize": FONT_SIZE,
    "axes.linewidth": 0.6,
    "axes.grid": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titley": 1.0,
    **{f"{axis}tick.{name}": value for axis in "xy" for name, value in (("color", SOFT), ("labelcolor", INK))},
    **{f"{axis}tick.major.{name}": value for axis in "xy" for name, value in (("size", 2.5), ("width", 0.6))},
    **{f"{axis}tick.labelsize": SMALL for axis in "xy"},
    "lines.markersize": 3,
    "lines.linewidth": 1.1,
}
_SAVING: dict[Any, Any] = {
    "pdf.fonttype": 42,  # TrueType, since journals refuse Type 3.
    "ps.fonttype": 42,
    "svg.fonttype": "none",  # Text stays text, which is quick, and editable in a drawing program.
    "svg.hashsalt": "cybridge",
}
_OUTLINE = re.compile(rb'<path d="[^"]*"')
_NEEDLESS = re.compile(rb"(?<=\.\d\d)\d+| (?=\n)")


@contextmanager
def house_style() -> Iterator[None]:
    with rc_context(_STYLE | _SAVING):
        yield


class Picture(Figure):
    """A figure that a notebook shows without pyplot. `inches` counts from its upper left corner."""

    def __init__(self, width: float = WIDTH, **keywords: Any) -> None:
        super().__init__(**{"figsize": (width, EDGE), **keywords})
        self._fractions = Affine2D()
        self.inches = self._fractions + self.transFigure
        self.reach(0, 0)

    def reach(self, x: float, y: float) -> None:
        """Grow to hold this point. Nothing moves."""
        before = self.get_size_inches()
        across, down = np.maximum(before, (x, y + EDGE))
        self.set_size_inches(across, down)
        self._fractions.clear().scale(1 / across, -1 / down).translate(0, 1)
        shrink = Affine2D().translate(0, -1).scale(before[0] / across, before[1] / down).translate(0, 1)
        for axes in self.axes:
            axes.set_position(axes.get_position(original=True).transformed(shrink))

    def axes_at(self, x: float, y: float, width: float, height: float) -> Axes:
        self.reach(x + width, y + height)
        box = Bbox(self._fractions.transform([(x, y + height), (x + width, y)]))
        axes = self.add_axes(box.bounds)
        for axis, length in ((axes.xaxis, 0.9 * width), (axes.yaxis, 1.3 * height)):
            axis.set_major_locator(MaxNLocator(int(np.clip(2.8 * length, 3, 8)), steps=[1, 2, 5, 10]))
        return axes

    def write(self, x: float, y: float, text: str, **look: Any) -> Text:
        return self.text(x, y, text, transform=self.inches, **look)

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with house_style():  # Ticks are made only now, and so is the choice of fonts.
            super().savefig(*arguments, **keywords)

    def as_bytes(self, kind: str, dpi: int = DPI) -> bytes:
        """A PDF, SVG or PNG file. It has no date, so that the same figure gives the same bytes."""
        buffer = io.BytesIO()
        with rc_context({"savefig.bbox": None}):
            self.savefig(buffer, format=kind, dpi=dpi, metadata={"CreationDate" if kind == "pdf" else "Date": None})
        if kind != "svg":
            return buffer.getvalue()
        return _OUTLINE.sub(lambda outline: _NEEDLESS.sub(b"", outline[0]), buffer.getvalue())

    def svg(self) -> str:
        """For a screen, whose browser has its own fonts for any letter that ours lack."""
        with missing_letters():
            return self.as_bytes("svg", dpi=180).decode()

    def _repr_svg_(self) -> str:
        return self.svg()


@contextmanager
def missing_letters() -> Iterator[list[str]]:
    """Collect the letters that the font lacks, in place of matplotlib's warning for each."""
    letters: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", r"Glyph \d+ .*missing")
        yield letters
    for warning in caught:
        if found := re.match(r"Glyph (\d+) .*missing", str(warning.message)):
            letters.append(chr(int(found[1])))
        else:
            warnings.warn_explicit(warning.message, warning.category, warning.filename, warning.lineno)


@dataclass
class Place:
    """A column of a figure. `y` is how far down it has been filled."""

    figure: Picture
    x: float
    y: float
    width: float

    @classmethod
    def new(cls, width: float = WIDTH) -> "Place":
        return cls(Picture(width), 0, EDGE, width)

    def skip(self, inches: float) -> None:
        self.y += inches
        self.figure.reach(self.x + self.width, self.y)

    def paragraph(self, text: str, size: float = SMALL, colour: str = SOFT, bold: bool = False) -> None:
        lines = wrap(text, (self.width - 2 * EDGE) / (1.15 if bold else 1), size)
        look = {"size": size, "color": colour, "weight": "bold" if bold else "normal"}
        self.figure.write(self.x + EDGE, self.y, lines, va="top", **look)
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
        right: float = 0.14,
        top: float = 0.06,
        bottom: float = 0.22,
    ) -> Axes:
        """Axes of this height. The margins are those for the ticks' labels, and the axes' names get room beyond."""
        ylabel = wrap(ylabel, height + 0.1)
        outer, left = EDGE + height_of(ylabel), left + height_of(ylabel)
        width = max(self.width - left - right, 0.8)
        xlabel = wrap(xlabel, width + 2 * min(left, right) - EDGE)
        axes = self.figure.axes_at(self.x + left, self.y + top, width, height)
        axes.set(xlabel=xlabel, ylabel=ylabel)
        axes.xaxis.set_label_coords(0.5, -bottom / height)
        axes.yaxis.set_label_coords((outer - left) / width, 0.5)
        self.figure.reach(self.x + left + width + right, 0)
        self.skip(top + height + bottom + height_of(xlabel) + bool(xlabel) * line_height() / 3)
        return axes

    def bare_axes(self, height: float, *, left: float = EDGE, right: float = EDGE, **margins: float) -> Axes:
        """Without ticks or frame, which take most of the time that axes need."""
        axes = self.axes(height, left=left, right=right, **{"top": 0.02, "bottom": 0.02, **margins})
        axes.set_axis_off()
        return axes

    def stacked_axes(self, xlabel: str, upper: str, lower: str) -> tuple[Axes, Axes]:
        """A larger panel above a smaller one, on one x axis."""
        above = self.axes(1.35, ylabel=upper, left=0.55, bottom=0.06)
        below = self.axes(0.75, xlabel, lower, left=0.55 + line_height() * (bool(upper) - bool(lower)))
        below.sharex(above)
        above.tick_params(labelbottom=False)
        below.locator_params(axis="y", nbins=3)
        return above, below

    def split(self, *shares: float, gap: float = 0.2) -> list["Place"]:
        """Columns side by side, from here down. Pass them to `resume` once they are filled."""
        widths = np.array(shares) / sum(shares) * (self.width - gap * (len(shares) - 1))
        starts = self.x + np.cumsum(widths + gap) - widths - gap
        return [Place(self.figure, x, self.y, width) for x, width in zip(starts, widths, strict=True)]

    def resume(self, columns: list["Place"]) -> None:
        self.y = max(column.y for column in columns)


def log_scale(axis: Axis) -> None:
    """A log axis with plain numbers."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})  # type: ignore[attr-defined]
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
    axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axis.set_minor_locator(NullLocator())


def whole_numbers(axis: Axis, most: int = 6) -> None:
    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=True))
    axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def dots(
    axes: Axes, x: ArrayLike, y: ArrayLike, colour: Any, label: str | None = None, size: float = 2.2, **look: Any
) -> None:
    """Points of one colour, evenly thinned past `MOST_DOTS`. Thousands go into a PDF or SVG as one fine bitmap."""
    x, y = (np.asarray(values, float)[:: np.size(values) // MOST_DOTS + 1] for values in (x, y))
    look = {"marker": "o", "markeredgewidth": 0, "alpha": 0.75, "rasterized": len(x) > MOST_VECTOR_DOTS, **look}
    axes.plot(x, y, linestyle="none", color=colour, markersize=size, label=label, **look)


def strokes(axes: Axes, starts: ArrayLike, ends: ArrayLike, **look: Any) -> None:
    """Straight lines between points x + yi, as one path."""
    points = np.column_stack([starts, ends, np.full(np.size(starts), complex(np.nan, np.nan))]).ravel()
    axes.plot(points.real, points.imag, **{"solid_capstyle": "butt", **look})


def minus_log10(p: ArrayLike) -> np.ndarray:
    return -np.log10(np.maximum(np.asarray(p, dtype=float), 1e-300))
