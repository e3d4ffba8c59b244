"""A sheet as a matplotlib figure, with real axes that a user can change."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib import rc_context, style
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, Transform

from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import FRAME, TICK, TICK_GAP, Sheet
from cybridge.report.plots.lettering import FAMILIES, FONT_SIZE, SMALL
from cybridge.report.plots.marks import INK, OUTLINES, SOFT, Dots, Lines, Mark, Shapes, Texts, in_layers

DPI = 400
_FONTS = [*(font for font in FAMILIES if font in fontManager.get_font_names()), "DejaVu Sans"]
_SHRINK = 1 if len(_FONTS) > 1 else 0.85  # matplotlib's own font is wider than those that the text was measured in.
_STYLE: dict[Any, Any] = {
    "font.family": _FONTS,
    "font.size": FONT_SIZE * _SHRINK,
    "text.parse_math": False,  # A name may hold dollar signs.
    "text.hinting": "no_hinting",
    "figure.autolayout": False,
    "axes.facecolor": "none",
    "axes.edgecolor": SOFT,
    "axes.labelcolor": INK,
    "axes.linewidth": FRAME,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # TrueType, since journals refuse Type 3.
    "ps.fonttype": 42,
    "svg.fonttype": "none",
    "path.simplify": False,
    "path.snap": False,
}
_SAVING = {name: value for name, value in _STYLE.items() if name.endswith(("fonttype", "hinting", "autolayout"))}


class Picture(Figure):
    """A figure that keeps its text as text when it is saved, and that a notebook shows without pyplot."""

    def savefig(self, *arguments: Any, **keywords: Any) -> None:
        with rc_context(_SAVING):
            super().savefig(*arguments, **keywords)

    def as_bytes(self, kind: str) -> bytes:
        """It has no date, so that the same figure gives the same bytes."""
        buffer = io.BytesIO()
        with rc_context({"savefig.bbox": None}):
            self.savefig(buffer, format=kind, dpi=DPI, metadata={"CreationDate" if kind == "pdf" else "Date": None})
        return buffer.getvalue()

    def _repr_svg_(self) -> str:
        with missing_letters():  # A browser has its own fonts.
            return self.as_bytes("svg").decode()


def as_picture(sheet: Sheet) -> Picture:
    with style.context(["default", _STYLE]):
        picture = Picture((sheet.width, sheet.height))
        shares = Affine2D().scale(1 / sheet.width, -1 / sheet.height).translate(0, 1)
        for axes in sheet.axes:
            _add_axes(picture, axes, shares)
        for artist in _artists(sheet.marks, shares + picture.transFigure):
            picture.add_artist(artist)
    return picture


def _add_axes(picture: Picture, axes: Axes, shares: Transform) -> None:
    x, y = axes.x, axes.y
    made = picture.add_axes(Bbox(shares.transform([(x.start, y.start), (x.end, y.end)])).bounds)
    made.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    for axis, theirs, side in ((x, made.xaxis, "bottom"), (y, made.yaxis, "left")):
        ticks = axis.ticks() if axis.shown else {}
        theirs.set_ticks(list(ticks), list(ticks.values()))
        theirs.set_ticks([], minor=True)
        theirs.set_label_text(axis.name)
        made.spines[side].set_visible(axis.shown)
    made.tick_params(length=TICK, width=FRAME, pad=TICK_GAP, color=SOFT, labelcolor=INK, labelsize=SMALL * _SHRINK)
    made.xaxis.set_label_coords(0.5, -x.name_gap / y.length)
    made.yaxis.set_label_coords(-y.name_gap / x.length, 0.5)
    made.set(xlim=x.limits, ylim=y.limits)
    for artist in _artists(axes.marks, made.transData):
        made.add_artist(artist)


def _artists(marks: list[Mark], transform: Transform) -> Iterator[Artist]:
    for mark in in_layers(marks):
        common: dict[str, Any] = {"alpha": mark.opacity, "clip_on": False, "zorder": 2, "label": mark.label}
        xy = np.stack([mark.points.real, mark.points.imag], axis=-1)
        if isinstance(mark, Texts):
            common |= {"ha": mark.ha, "va": mark.va, "rotation": mark.angle, "rotation_mode": "anchor"}
            common |= {"size": mark.size * _SHRINK, "color": mark.colour, "weight": "bold" if mark.bold else "normal"}
            for (x, y), text in zip(xy, mark.texts, strict=True):
                yield Text(x, y, text, transform=transform, **common)
        elif isinstance(mark, Lines):
            x, y = np.pad(xy, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)[:-1].T
            common |= {"linestyle": (0, mark.dashes) if mark.dashes else "solid", "transform": transform}
            yield Line2D(
                x,
                y,
                color=mark.colour,
                lw=mark.width,
                solid_capstyle="projecting" if mark.square_ends else "butt",
                **common,
            )
        elif isinstance(mark, Shapes):
            path = Path.make_compound_path_from_polys(xy)
            yield PathPatch(path, fc=mark.colour, ec=mark.edge, lw=mark.edge_width, transform=transform, **common)
        elif isinstance(mark, Dots):
            common |= {"offsets": xy, "offset_transform": transform, "transform": IdentityTransform()}
            # A collection's alpha would turn "none" black.
            faces = [to_rgba(str(one), mark.opacity) for one in np.atleast_1d(mark.colour)]
            common |= {"facecolors": faces, "edgecolors": to_rgba(mark.edge, mark.opacity), "alpha": None}
            common["linewidths"] = mark.edge_width * (mark.edge != "none")
            yield PathCollection([_outline(mark.shape)], np.atleast_1d(mark.size / 2) ** 2, **common)


def _outline(shape: str) -> Path:
    if shape == "ellipse":
        return Path.unit_circle()
    return Path.make_compound_path_from_polys(np.c_[OUTLINES[shape].real, OUTLINES[shape].imag][None])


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
