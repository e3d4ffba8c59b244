"""The captions and names of a network view. Paper cannot be zoomed, so each is legible or left out."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.report.plots.axes import Axes
from cybridge.report.plots.labels import backing, box_of, overlaps
from cybridge.report.plots.lettering import (
    BOLD,
    FONT_SIZE,
    LEAST,
    plain,
)
from cybridge.report.plots.marks import (
    INK,
)
from cybridge.views import View
from cybridge.views.facts import module_words

# The size in points from which a text is worth enlarging to LEAST. Any smaller, and it would hide other nodes.
CAPTION, HEADLINE, MARKED, PLAIN = -1, 0, 1.6, 3.2
# The same for a caption to be written whole, and not only its id: that of a module, and that of a submodule.
WHOLE_CAPTION, WHOLE_INNER_CAPTION = 2.8, 3.6
INNER_CAPTION = 1.5
FEW_NODES = 600  # Among so few, a name that is too small is still written where it hides no node.
_SIDES = {"top": -1, "center": 0, "bottom": 1}


class _Text(NamedTuple):
    """It lies to one `side` of a disc, 1 for below. All lengths are in the view's units."""

    worth: float
    text: str
    centre: complex
    radius: float
    side: int
    font: float
    colour: str

    @property
    def is_inner(self) -> bool:
        """Whether it is the caption of a submodule."""
        return self.worth == CAPTION and "." in self.text.partition("·")[0]

    def size(self, scale: float) -> float:
        """In points, at `scale` inches for a unit."""
        return round(min(max(self.font * scale * 72, LEAST), FONT_SIZE), 1)

    def places(self, scale: float) -> Iterator[tuple[str, complex, complex]]:
        """Its text, centre and box: where the view has it, and then where else it may go."""
        texts = [self.text, *[self.text.replace("\n", " ").partition(" ·")[0]] * (self.worth == CAPTION)]
        whole = self.font * scale * 72 >= (WHOLE_INNER_CAPTION if self.is_inner else WHOLE_CAPTION)
        for text in texts if whole else texts[-1:]:
            box = box_of(text, self.size(scale)) / scale
            box = complex(box.real * (BOLD if self.worth == HEADLINE else 1), box.imag)
            for side, shift in [(self.side, 0), (self.side, -0.3), (self.side, 0.3), (-self.side, 0)]:
                yield text, self.centre + shift * box.real + 1j * side * (self.radius + box.imag / 2), box


class Lettering:
    """Captions come first, then the view's own headlines, then the names of nodes with a border, then the others."""

    def __init__(self, study: Study, view: View, nodes: pd.DataFrame, points: np.ndarray) -> None:
        radii, border = (nodes["size"] + nodes["border_width"]).to_numpy(float) / 2, nodes["border_width"]
        worth = np.select([nodes["layer"] > 0, border > border.mode()[0]], [HEADLINE, MARKED], PLAIN).tolist()
        looks = (nodes["label"].astype(str), points, radii, nodes["label_side"].map(_SIDES))
        texts = [_Text(*row) for row in zip(worth, *looks, nodes["label_size"], nodes["label_colour"], strict=True)]
        for one in view.regions:
            texts.append(_Text(CAPTION, "\n".join(one.caption), complex(one.x, one.y), one.radius, -1, one.font, INK))
        self._discs = np.array([(one.centre, one.radius * (1.02 + 1.02j)) for one in texts])
        self._nodes = points, radii * (1.6 + 1.6j)
        whole = [*module_words(study).values(), *view.nodes.get("description", pd.Series()).dropna()]
        texts.sort(key=lambda one: (one.worth, -one.radius))
        self._texts = [one._replace(text=_uncut(one.text, whole)) for one in texts if one.text]

    def _worth_drawing(self, scale: float) -> list[_Text]:
        return [one for one in self._texts if one.font * scale * 72 >= (INNER_CAPTION if one.is_inner else one.worth)]

    def bounds(self, scale: float) -> tuple[complex, complex]:
        """The corners of the whole drawing."""
        first = (next(one.places(scale)) for one in self._worth_drawing(scale))
        centres, reach = np.array([*self._discs, *((centre, box / 2) for _, centre, box in first)]).T
        low, high = centres - reach, centres + reach
        return complex(low.real.min(), low.imag.min()), complex(high.real.max(), high.imag.max())

    def draw(self, axes: Axes, scale: float) -> int:
        """Write each where it covers no earlier one. Returns the number of nodes that are left without their name."""
        (left, right), (bottom, top) = axes.x.limits, axes.y.limits
        middle, frame = (
            complex(left + right, bottom + top) / 2,
            complex(right - left, bottom - top) + 0.08 / scale * (1 + 1j),
        )
        centres, sizes = np.zeros((2, 0), complex)
        unnamed = sum(one.worth != CAPTION for one in self._texts)
        for one in self._texts if len(self._nodes[0]) <= FEW_NODES else self._worth_drawing(scale):
            for text, centre, box in one.places(scale):
                core = complex(box.real, 0.8 * box.imag)
                if not overlaps(centre, -box, middle, frame) or overlaps(centre, core, centres, sizes).any():
                    continue
                if one.font * scale * 72 >= one.worth or not overlaps(centre, core, *self._nodes).any():
                    centres, sizes = np.append(centres, centre), np.append(sizes, box)
                    axes.write([centre], [text], size=one.size(scale), colour=one.colour, bold=one.worth == HEADLINE)
                    unnamed -= one.worth != CAPTION
                    break
        axes.add(backing(centres, sizes))
        return unnamed


def _uncut(text: str, whole: list[str]) -> str:
    """A view ends a long label with an ellipsis, since a screen shows the rest on a click."""
    lines = [plain(line) for line in text.split("\n")]
    if text.endswith("…"):
        start = "".join(text[:-1].split())
        if len(found := {one for one in whole if "".join(one.split()).startswith(start)}) == 1:
            lines = textwrap.wrap(plain(found.pop()), max(map(len, lines)) + 2)
    return "\n".join(lines)
