"""A sheet as SVG 1.1, with only what drawing programs and converters all read: paths, circles and plain text."""

from collections.abc import Iterator
from html import escape

import numpy as np

from cybridge.report.plots.axes import Axes
from cybridge.report.plots.canvas import FRAME, TICK, TICK_GAP, Sheet
from cybridge.report.plots.lettering import FAMILIES, SMALL, baselines
from cybridge.report.plots.marks import OUTLINES, SOFT, Dots, Lines, Mark, Shapes, Texts, in_layers

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def as_svg(sheet: Sheet) -> str:
    placed = [(mark, axes.at(mark.points)) for axes in sheet.axes for mark in in_layers(axes.marks)]
    placed += [(mark, mark.points) for axes in sheet.axes for mark in _frame(axes)]
    placed += [(mark, mark.points) for mark in in_layers(sheet.marks)]
    width, height = f"{72 * sheet.width:.1f}", f"{72 * sheet.height:.1f}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
            f'viewBox="0 0 {width} {height}" font-family="{", ".join(FAMILIES)}, sans-serif" '
            'text-rendering="geometricPrecision">',
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            *(_element(mark, 72 * inches) for mark, inches in placed if inches.size),
            "</svg>\n",
        ]
    )


def _frame(axes: Axes) -> Iterator[Mark]:
    """The lines, ticks and names of its axes, in inches."""
    x, y = axes.x, axes.y
    corner = complex(x.start, y.start)
    for axis, end, outward in ((x, complex(x.end, y.start), 1j), (y, complex(x.start, y.end), -1)):
        if axis.shown:
            ticks = axis.ticks()
            feet = corner + (end - corner) * abs(axis.at(list(ticks)) - axis.start) / axis.length
            yield Lines(np.r_[[[corner, end]], np.c_[feet, feet + outward * TICK / 72]], SOFT, FRAME, role="axis")
            points, labels = feet + outward * (TICK + TICK_GAP) / 72, list(ticks.values())
            yield Texts(
                points, labels, SMALL, ha="center" if axis is x else "right", va="top" if axis is x else "center"
            )
        if axis.name:
            points = np.array([(corner + end) / 2 + outward * axis.name_gap])
            yield Texts(points, [axis.name], ha="center", va="top" if axis is x else "bottom", angle=90 * (axis is y))


def _element(mark: Mark, points: np.ndarray) -> str:
    look = f' class="{mark.role}"' * bool(mark.role)
    if mark.opacity < 1:
        look += f' fill-opacity="{mark.opacity:.3g}" stroke-opacity="{mark.opacity:.3g}"'
    if isinstance(mark, Texts):
        look += f' fill="{mark.colour}" font-size="{mark.size:g}" text-anchor="{_ANCHORS[mark.ha]}"'
        look += ' font-weight="bold"' * mark.bold
        return f"<g{look}>{''.join(_texts(mark, points))}</g>"
    if isinstance(mark, Lines):
        look += f' fill="none" stroke="{mark.colour}" stroke-width="{mark.width:.3g}" stroke-linejoin="round"'
        look += ' stroke-linecap="square"' * mark.square_ends
        if mark.dashes:
            look += f' stroke-dasharray="{",".join(f"{one * mark.width:.3g}" for one in mark.dashes)}"'
        return f'<path{look} d="{_path(points)}"/>'
    assert isinstance(mark, Shapes | Dots)
    look += f' stroke="{mark.edge}" stroke-width="{mark.edge_width:.3g}"'
    if isinstance(mark, Shapes):
        return f'<path{look} fill="{mark.colour}" d="{_path(points, "Z")}"/>'
    colours, radii = (np.broadcast_to(one, len(points)) for one in (mark.colour, mark.size / 2))
    groups = ((colour, colours == colour) for colour in np.unique(colours))
    return "".join(
        f'<g{look} fill="{colour}">{_dots(mark.shape, points[own], radii[own])}</g>' for colour, own in groups
    )


def _texts(mark: Texts, points: np.ndarray) -> Iterator[str]:
    for point, text in zip(points.tolist(), mark.texts, strict=True):
        turn = f' transform="rotate({-mark.angle:g} {point.real:.2f} {point.imag:.2f})"' * bool(mark.angle)
        for line, down in baselines(text, mark.size, mark.va):
            yield f'<text x="{point.real:.2f}" y="{point.imag + down:.2f}"{turn}>{escape(line, quote=False)}</text>'


def _dots(shape: str, centres: np.ndarray, radii: np.ndarray) -> str:
    if shape == "ellipse":
        return _repeated('<circle cx="%.2f" cy="%.2f" r="%.3g"/>', np.c_[centres.real, centres.imag, radii])
    corners = centres[:, None] + radii[:, None] * OUTLINES[shape].conj()
    return _repeated(f'<path d="{_steps(corners)}Z"/>', corners.view(float))


def _path(points: np.ndarray, end: str = "") -> str:
    return _repeated(_steps(points) + end, np.ascontiguousarray(points).view(float))


def _steps(points: np.ndarray) -> str:
    return "M" + "L".join(["%.2f %.2f"] * points.shape[1])


def _repeated(form: str, rows: np.ndarray) -> str:
    return (form * len(rows)) % tuple(rows.ravel().tolist())
