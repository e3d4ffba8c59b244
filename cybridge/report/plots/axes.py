"""A panel of a figure: two scales, and the marks that are placed by them."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cybridge.report.plots.lettering import number
from cybridge.report.plots.marks import FAINT, Dots, Lines, Mark, Texts

MOST_DOTS, CELLS_ACROSS = 2500, 160


@dataclass
class Axis:
    """Values from `first` to `last` lie from `start` to `end` inches. A limit that is not set follows the marks.

    Its `name` stands `name_gap` inches from the panel. It has about `steps` ticks, and `words` can label them.
    """

    start: float
    end: float
    steps: int
    first: float | None = None
    last: float | None = None
    margin: float = 0.05
    name: str = ""
    name_gap: float = 0
    shown: bool = True
    log: bool = False
    whole: bool = False
    words: Callable[[float], str] | None = None
    seen: list[float] = field(default_factory=list)

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def limits(self) -> tuple[float, float]:
        low, high = self._scaled([min(self.seen, default=1), max(self.seen, default=1)])
        room = self.margin * (high - low) if high - low > 1e-9 * abs(high) else 0.1 * abs(high) or 0.5
        low, high = (10**end if self.log else end for end in (low - room, high + room))
        return low if self.first is None else self.first, high if self.last is None else self.last

    def span(self, first: float | None, last: float | None = None) -> None:
        self.first, self.last = first, last

    def include(self, values: np.ndarray) -> None:
        if values.size:
            self.seen += [values.min(), values.max()]

    def _scaled(self, values: ArrayLike) -> np.ndarray:
        return np.log10(values) if self.log else np.asarray(values, float)

    def at(self, values: ArrayLike) -> np.ndarray:
        """In inches."""
        first, last = self._scaled(self.limits)
        return self.start + (self._scaled(values) - first) * (self.end - self.start) / (last - first)

    def ticks(self) -> dict[float, str]:
        """Round values, with their labels."""
        low, high = sorted(self.limits)
        if not self.steps:
            return {}
        if self.log:
            powers = 10.0 ** np.arange(math.floor(math.log10(low)), math.log10(high) + 1e-9)
            values, form = np.outer(powers, [1] if high > 300 * low else [1, 2, 5]).ravel(), ",.10g"
        else:
            least = max((high - low) / self.steps, float(self.whole))
            step = next(one for one in 10.0 ** math.floor(math.log10(least)) * np.array([1, 2, 5, 10]) if one >= least)
            values = step * np.arange(math.floor(low / step), high / step + 1)
            form = f",.{max(0, -math.floor(math.log10(step) + 1e-9))}f"
        slack = 1e-9 * (high - low)
        inside = values[(values >= low - slack) & (values <= high + slack)].tolist()
        return {value: self.words(value) if self.words else number(value, form) for value in inside}


@dataclass
class Axes:
    """What is drawn on it leaves out the points that are not known."""

    x: Axis
    y: Axis
    _marks: list[Mark] = field(default_factory=list)
    _rules: list[tuple[bool, float, dict[str, Any]]] = field(default_factory=list)

    @property
    def marks(self) -> list[Mark]:
        """With the rules, which reach as far as the limits do by now."""
        across, up = np.array([self.x.limits]), 1j * np.array([self.y.limits])
        rules = [Lines(value + up if upright else across + 1j * value, **look) for upright, value, look in self._rules]
        return [*rules, *self._marks]

    def at(self, points: ArrayLike) -> np.ndarray:
        """In inches."""
        points = np.asarray(points)
        return self.x.at(points.real) + 1j * self.y.at(points.imag)

    def add(self, mark: Mark) -> None:
        self._marks.append(mark)
        self.x.include(mark.points.real)
        self.y.include(mark.points.imag)

    def dots(self, x: ArrayLike, y: ArrayLike, colour: str, size: float = 2.2, **look: Any) -> None:
        """Of thousands, those that nearly coincide are drawn once."""
        points = _known(x, y)
        if len(points) > MOST_DOTS:
            x, y = (np.rint(CELLS_ACROSS * one / (np.ptp(one) or 1)) for one in (points.real, points.imag))
            points = points[np.unique(x * 2 * CELLS_ACROSS + y, return_index=True)[1]]
        self.add(Dots(points, colour, size, **{"opacity": 0.75, **look}))

    def line(self, x: ArrayLike, y: ArrayLike, colour: str, shape: str | None = None, **look: Any) -> None:
        """Through the points, with a dot of this `shape` at each."""
        self.add(line := Lines(_known(x, y)[None], colour, **look))
        if shape:
            self.add(Dots(line.points[0], colour, 4, shape, layer=line.layer, label=line.label))

    def strokes(self, starts: ArrayLike, ends: ArrayLike, colour: str, width: float, **look: Any) -> None:
        points = np.column_stack(np.broadcast_arrays(starts, ends)).astype(complex)
        self.add(Lines(points[np.isfinite(points).all(axis=1)], colour, width, **look))

    def bars(self, lengths: ArrayLike, colours: ArrayLike, thickness: float = 7) -> None:
        """From zero, in the rows 0, 1, ..."""
        lengths = np.asarray(lengths, float)
        colours = np.broadcast_to(colours, len(lengths))
        for colour in np.unique(colours):
            rows = np.flatnonzero(colours == colour)
            self.strokes(1j * rows, lengths[rows] + 1j * rows, colour, thickness, role="bars")

    def rule(self, colour: str = FAINT, *, x: float | None = None, y: float = 0, **look: Any) -> None:
        """A line right through the panel, at this `x` or else at this `y`."""
        axis, value = (self.y, y) if x is None else (self.x, x)
        axis.seen.append(value)
        self._rules.append((x is not None, value, {"colour": colour, "width": 0.6, "layer": 1, **look}))

    def diagonal(self) -> None:
        """The line where x and y are equal. Call this last."""
        self.freeze()
        (left, right), (bottom, top) = self.x.limits, self.y.limits
        if (low := max(left, bottom)) < (high := min(right, top)):
            self.line([low, high], [low, high], FAINT, width=0.8, layer=0)

    def write(self, points: ArrayLike, texts: list[str], **look: Any) -> None:
        """Centred on the points."""
        self.add(Texts(np.asarray(points, complex), texts, ha="center", **look))

    def freeze(self) -> None:
        """Keep the limits as they are now."""
        self.x.span(*self.x.limits)
        self.y.span(*self.y.limits)


def _known(x: ArrayLike, y: ArrayLike) -> np.ndarray:
    x, y = np.asarray(x, float), np.asarray(y, float)
    known = np.isfinite(x) & np.isfinite(y)
    return x[known] + 1j * y[known]


def minus_log10(p: ArrayLike) -> np.ndarray:
    return -np.log10(np.maximum(np.asarray(p, dtype=float), 1e-300))
