"""Regions, captions and the legend as Cytoscape annotations: shapes and text that are drawn beside the network."""

import uuid
from typing import Any

import numpy as np

from cybridge.views.colours import INK
from cybridge.views.layout import LETTER, LINE, wrap
from cybridge.views.legend import legend
from cybridge.views.view import View

Annotation = dict[str, Any]

LEGEND = "cybridge legend"
REGION_OPACITY = 0.1
_MOST_ENTRIES = 56
_SHAPES = {"ellipse": "ELLIPSE", "triangle": "TRIANGLE", "diamond": "DIAMOND", "vee": "V"}
_DASHES = {"line": (1, 1.0), "dashed": (2, 0.38), "dotted": (4, 0.12)}
_PACKAGE = "org.cytoscape.view.presentation.annotations"


def region_annotations(view: View) -> list[Annotation]:
    drawn = []
    for region in view.regions:
        left, top, width = region.x - region.radius, region.y - region.radius, 2 * region.radius
        disc = _shape("ELLIPSE", left, top, width, width, region.colour)
        drawn.append(disc | {"canvas": "background", "fillOpacity": 100 * REGION_OPACITY})
        for above, line in enumerate(reversed(region.caption), 1):
            x = region.x - len(line) * region.font * LETTER * 0.45
            drawn.append(_text(line, x, top - above * region.font * LINE, region.font))
    return [{"name": "cybridge region"} | one for one in drawn]


def legend_annotations(view: View) -> list[Annotation]:
    """The legend of the style in use and the view's note, to the right of the network and large enough to read."""
    x, y = np.r_[view.nodes["x"], 0], np.r_[view.nodes["y"], 0]
    entries = legend(view)
    if (extra := len(entries) - _MOST_ENTRIES) > 0:
        entries[_MOST_ENTRIES - 10 : extra + _MOST_ENTRIES - 9] = [{"label": f"and {extra + 1} more", "shape": "text"}]
    entries += [{"label": line, "shape": "text"} for line in wrap(view.note, 48, 8)]
    font = int(max(np.ptp(x) / 95, np.ptp(y) / 70, 13))
    left = max(
        [x.max() + 11 * font, *(region.x + max(region.radius, 7 * region.font) + 2 * font for region in view.regions)]
    )
    drawn = []
    for row, entry in enumerate(entries):
        top, shape = y.min() + 1.45 * font * row, entry["shape"]
        if shape in _DASHES:
            count, share = _DASHES[shape]
            for start in np.linspace(0, 1 - share, count):
                box = (left + 1.5 * font * start, top + 0.5 * font, 1.5 * font * share, 0.2 * font)
                drawn.append(_shape("RECTANGLE", *box, entry["colour"]))
        elif shape != "text":
            swatch = _shape(_SHAPES[shape], left + 0.25 * font, top + 0.1 * font, font, font, entry["colour"])
            drawn.append(swatch | {"edgeColor": entry["border"], "edgeThickness": round(font / 10, 1)})
        drawn.append(_text(wrap(entry["label"], 50, 1)[0], left + 2 * font * (shape != "text"), top, font))
    return [{"name": LEGEND} | one for one in drawn]


def as_attribute(annotations: list[Annotation], seed: str) -> list[str]:
    """The network attribute `__Annotations`. Its syntax has no escapes, so | and = in a text become look-alikes."""
    items = []
    for number, annotation in enumerate(annotations):
        fields: Annotation = annotation | {"uuid": uuid.uuid5(uuid.NAMESPACE_OID, f"{seed} {number}"), "z": number}
        fields["type"] = f"{_PACKAGE}.{'Text' if 'text' in fields else 'Shape'}Annotation"
        for name in fields.keys() & {"color", "fillColor", "edgeColor"}:
            fields[name] = int(fields[name][1:], 16) - 2**24  # opaque, as a signed ARGB integer
        if "text" in fields:
            fields["text"] = fields["text"].replace("|", "\N{BROKEN BAR}").replace("=", "\N{FULLWIDTH EQUALS SIGN}")
            fields["fontStyle"] = 0
        items.append("|".join(f"{name}={value}" for name, value in fields.items()))
    return items


def as_command(annotation: Annotation) -> tuple[str, dict[str, str]]:
    """The command that adds an annotation to an open view, and its arguments, which must be text."""
    renamed = {"shapeType": "type", "name": "newName"}
    arguments = {renamed.get(name, name): str(value) for name, value in annotation.items()}
    return f"add {'text' if 'text' in annotation else 'shape'}", arguments


def _at(x: float, y: float) -> Annotation:
    return {"canvas": "foreground", "x": round(float(x), 1), "y": round(float(y), 1)}


def _text(text: str, x: float, y: float, font: int) -> Annotation:
    return _at(x, y) | {"text": text, "fontFamily": "SansSerif", "fontSize": font, "color": INK}


def _shape(shape: str, x: float, y: float, width: float, height: float, colour: str) -> Annotation:
    size = {"width": round(float(width), 1), "height": round(float(height), 1)}
    paint = {"fillColor": colour, "fillOpacity": 100.0, "edgeColor": colour, "edgeThickness": 0.0}
    return _at(x, y) | {"shapeType": shape} | size | paint
