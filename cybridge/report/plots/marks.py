"""All that a figure is made of. A point is x + yi, and sizes and widths are in points of 1/72 inch."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np

from cybridge.report.plots.lettering import FONT_SIZE

INK, SOFT, FAINT, GRID, ACCENT, WHITE = "#1d2733", "#5a6675", "#c5ccd5", "#e9edf1", "#0b66a3", "#ffffff"
DASHED, DOTTED = (3, 1.6), (1, 1.4)  # in widths of the line

_QUARTERS = np.array([1, 1j, -1, -1j])
_PLUS = np.outer(_QUARTERS, [1 - 0.36j, 1 + 0.36j, 0.36 + 0.36j]).ravel()
# The corners of dots with a radius of 1, y upwards. The only other shape is "ellipse", as in the styles of the views.
OUTLINES = {
    "rectangle": _QUARTERS * (0.9 + 0.9j),
    "triangle": np.array([1.1j, -1.1 - 0.9j, 1.1 - 0.9j]),
    "diamond": _QUARTERS * 1.15,
    "vee": np.array([-1 + 1j, 0.3j, 1 + 1j, -1j]),
    "plus": _PLUS * 1.1,
    "cross": _PLUS * (0.8 + 0.8j),
    "star": 1j * np.exp(0.2j * np.pi * np.arange(10)) * np.tile([1.3, 0.6], 5),
}


@dataclass(frozen=True, eq=False)
class Mark:
    """A higher `layer` lies on top. `role` names its group in a file, and `label` is its meaning in a key."""

    points: np.ndarray
    _: KW_ONLY
    opacity: float = 1
    layer: float = 2
    role: str = ""
    label: str = ""


@dataclass(frozen=True, eq=False)
class Lines(Mark):
    """Each row of `points` is one line."""

    colour: str
    width: float = 1.1
    dashes: tuple[float, ...] = ()
    square_ends: bool = False


@dataclass(frozen=True, eq=False)
class Shapes(Mark):
    """Each row of `points` has the corners of one shape."""

    colour: str
    edge: str = "none"
    edge_width: float = 0


@dataclass(frozen=True, eq=False)
class Dots(Mark):
    """Their `colour`, and their `size` across, are those of all or of each."""

    colour: str | Sequence[str] | np.ndarray
    size: float | np.ndarray = 5
    shape: str = "ellipse"
    edge: str = "none"
    edge_width: float = 0.6


@dataclass(frozen=True, eq=False)
class Texts(Mark):
    """A text at each point, which is on its `ha` and `va` side. It is turned anticlockwise about that by `angle`."""

    texts: Sequence[str]
    size: float = FONT_SIZE
    colour: str = INK
    bold: bool = False
    ha: Literal["left", "center", "right"] = "left"
    va: Literal["top", "center", "bottom"] = "center"
    angle: float = 0


def in_layers(marks: Sequence[Mark]) -> list[Mark]:
    """From the bottom up, with the text over all else."""
    return sorted((mark for mark in marks if mark.points.size), key=lambda mark: (isinstance(mark, Texts), mark.layer))


def boxes(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The four corners of each box, from two opposite ones."""
    return np.column_stack([starts, ends.real + 1j * starts.imag, ends, starts.real + 1j * ends.imag])


def blend(colours: Sequence[str], stops: Sequence[float] | np.ndarray, values: np.ndarray) -> np.ndarray:
    """The colour of each value, on a scale that has the `colours` at the `stops`."""
    channels = np.transpose([list(bytes.fromhex(colour[1:])) for colour in colours])
    mixed = np.column_stack([np.interp(values, stops, channel) for channel in channels]).round().astype(np.uint8)
    return np.array([f"#{one.tobytes().hex()}" for one in mixed])
