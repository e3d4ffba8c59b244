"""The look that all plots share.

Margins are worked out here, in inches, because matplotlib's layout engines draw each figure twice.
"""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, StrMethodFormatter

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.cm import ScalarMappable
    from matplotlib.colorbar import Colorbar
    from matplotlib.image import AxesImage
    from numpy.typing import ArrayLike

INK, SOFT, FAINT, ACCENT = "#1d2733", "#5a6675", "#c5ccd5", "#0b66a3"
FONT_SIZE = 9
MOST_DOTS = 50_000
WIDTH, HEIGHT, WIDE = 4.25, 3.3, 11.0

_FONTS = ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"]  # The last comes with matplotlib.
_STYLE: dict[Any, Any] = {
    # Name the font that margins are measured with: a bare "sans-serif" is looked up anew when the user saves a figure.
    "font.family": [next(font for font in _FONTS if font in fontManager.get_font_names()), "sans-serif"],
    "font.sans-serif": _FONTS,
    "font.size": FONT_SIZE,
    "text.color": INK,
    "text.parse_math": False,  # A name may hold dollar signs.
    "text.usetex": False,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "axes.edgecolor": SOFT,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": FONT_SIZE,
    "axes.titley": 1.0,
    "xtick.color": SOFT,
    "ytick.color": SOFT,
    "legend.frameon": False,
    "legend.handletextpad": 0.3,
    "legend.handlelength": 1.2,
    "legend.columnspacing": 1,
    "lines.markersize": 3.5,
    "lines.linewidth": 1.3,
    "savefig.bbox": None,
    "pdf.fonttype": 42,  # TrueType, since journals refuse Type 3.
    "ps.fonttype": 42,
    "svg.fonttype": "none",  # Text stays text, which is quick, and editable in a drawing program.
    "svg.hashsalt": "cybridge",
}


class Picture(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_svg_(self) -> str:
        return self.svg()

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with house_style():
            super().savefig(*arguments, **keywords)

    def svg(self) -> str:
        return self.as_bytes("svg", dpi=144).decode()

    def as_bytes(self, kind: str, dpi: int = 300) -> bytes:
        """A PDF, SVG or PNG file. It has no date, so that the same figure gives the same bytes."""
        buffer = io.BytesIO()
        self.savefig(buffer, format=kind, dpi=dpi, metadata={"CreationDate" if kind == "pdf" else "Date": None})
        return buffer.getvalue()


@contextmanager
def house_style() -> Iterator[None]:
    with rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # Whoever views an SVG draws its text with their fonts.
        yield


def new_axes(
    width: float = WIDTH,
    height: float = HEIGHT,
    *,
    left: float = 0.65,
    right: float = 0.15,
    bottom: float = 0.5,
    top: float = 0.15,
) -> Axes:
    """A new picture with one pair of axes inside these margins."""
    return add_axes(Picture(figsize=(width, height)), left, bottom, width - left - right, height - bottom - top)


def add_axes(figure: Any, left: float, bottom: float, width: float, height: float) -> Axes:
    """Axes at this place, in inches from the lower left corner."""
    across, up = figure.get_size_inches()
    axes = figure.add_axes((left / across, bottom / up, width / across, height / up))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return axes


def stacked_axes() -> tuple[Axes, Axes]:
    """A new picture with a larger panel above a smaller one, on one x axis."""
    upper = new_axes(left=0.75, bottom=1.55, top=0.35)
    lower = add_axes(upper.figure, 0.75, 0.5, WIDTH - 0.9, 0.9)
    lower.sharex(upper)
    upper.tick_params(labelbottom=False)
    return upper, lower


def log_scale(axis: Axis) -> None:
    """A log axis with plain numbers."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})  # type: ignore[attr-defined]
    low, high = axis.get_view_interval()
    axis.set_major_locator(LogLocator(subs=(1,) if high > 300 * low else (1, 2, 5)))
    axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axis.set_minor_locator(NullLocator())


def whole_numbers(axis: Axis, most: int = 7) -> None:
    axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10], integer=True))
    axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def shorten(text: object, length: int = 48) -> str:
    """One line of at most `length` characters. The end is kept, since names often differ only there."""
    label = " ".join("".join(c if c.isprintable() else " " for c in str(text)).split())
    end = length // 3
    return label if len(label) <= length else f"{label[: length - end - 1]}…{label[-end:]}"


def room(labels: Iterable[str]) -> float:
    """The inches that the widest of these labels needs, with its gap to the axes."""
    longest = sorted(labels, key=len)[-5:]
    measure = text_to_path.get_text_width_height_descent
    return 0.25 + max((measure(label, FontProperties(), ismath=False)[0] for label in longest), default=0) * 1.08 / 72


def label_rows(axes: Axes, labels: Sequence[str], colours: Sequence[str] = ()) -> None:
    """Name the rows 0, 1, ... from the top down. Plain text draws several times faster than ticks."""
    axes.set(yticks=[], ylim=(len(labels) - 0.5, -0.5))
    _label(axes, labels, colours, along_x=False, ha="right", va="center")


def label_columns(axes: Axes, labels: Sequence[str], colours: Sequence[str] = ()) -> None:
    """Name the columns 0, 1, ... under the axes, at a slant unless the names are short."""
    axes.set(xticks=[], xlim=(-0.5, len(labels) - 0.5))
    slant: dict[str, Any] = {"rotation": 40, "rotation_mode": "anchor", "ha": "right"}
    _label(axes, labels, colours, along_x=True, va="top", **(slant if _slanted(labels) else {"ha": "center"}))


def column_room(labels: Sequence[str]) -> float:
    """The inches that `label_columns` needs."""
    return 0.1 + 0.64 * room(labels) if _slanted(labels) else 0.55


def _slanted(labels: Sequence[str]) -> bool:
    return max(map(len, labels), default=0) > 3


def _label(axes: Axes, labels: Sequence[str], colours: Sequence[str], *, along_x: bool, **text: Any) -> None:
    inches = axes.bbox.height if along_x else axes.bbox.width
    point = axes.figure.dpi / 72 / inches
    transform = axes.get_xaxis_transform() if along_x else axes.get_yaxis_transform()

    def at(place: Any, points: float) -> tuple[Any, Any]:
        offset = np.full(np.shape(place), -points * point)
        return (place, offset) if along_x else (offset, place)

    if colours:
        axes.scatter(*at(np.arange(len(colours)), 7), s=34, c=colours, linewidths=0, transform=transform, clip_on=False)
    for place, label in enumerate(labels):
        axes.text(*at(place, 13 if colours else 4), label, transform=transform, **text)


def colour_bar(axes: Axes, shades: ScalarMappable, label: str, extend: str = "neither") -> Colorbar:
    """A key to `shades`, in the right margin, which needs 0.9 inches."""
    box = axes.bbox.transformed(axes.figure.dpi_scale_trans.inverted())
    height = min(box.height, 1.5)
    key = add_axes(axes.figure, box.x1 + 0.15, box.y1 - height, 0.11, height)
    bar = key.figure.colorbar(shades, cax=key, label=label, ticks=MaxNLocator(4, steps=[1, 2, 5, 10]), extend=extend)
    key.spines[:].set_visible(False)
    return bar


def heat_map(axes: Axes, values: ArrayLike, colours: str, low: float, high: float) -> AxesImage:
    axes.spines[:].set_visible(False)
    return axes.imshow(values, cmap=colours, vmin=low, vmax=high, aspect="auto", interpolation="none")


def dots(axes: Axes, x: ArrayLike, y: ArrayLike, colour: str, label: str | None = None, size: float = 2.5) -> None:
    """Points of one colour, evenly thinned past `MOST_DOTS`. They go into an SVG as one bitmap."""
    x, y = (np.asarray(values, float)[:: np.size(values) // MOST_DOTS + 1] for values in (x, y))
    axes.plot(x, y, "o", color=colour, markersize=size, markeredgewidth=0, alpha=0.75, label=label, rasterized=True)


def legend(axes: Axes, markerscale: float = 1.6) -> None:
    """A legend in a row above the axes, which need a top margin of 0.35 inches."""
    lines = [line for line in axes.lines if not str(line.get_label()).startswith("_child")]
    labels = [str(line.get_label()) for line in lines]
    axes.legend(lines, labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=3, markerscale=markerscale)


def minus_log10(p: ArrayLike) -> np.ndarray:
    return -np.log10(np.maximum(np.asarray(p, dtype=float), 1e-300))
