"""Regions, captions and the legend as Cytoscape annotations: shapes and text that are drawn beside the network."""

import uuid
from typing import Any

import numpy as np

from cybridge.views.colours import INK, REGION_OPACITY
from cybridge.views.layout import LETTER, LINE, brief, wrap
from cybridge.views.legend import legend
from cybridge.views.view import Region, View

Annotation = dict[str, Any]

LEGEND = "cybridge legend"
REGION = "cybridge region"
REGIONS = "cybridge regions"
_MOST_NUMBERED = 24  # modules or term groups in a legend
_LETTERS = 38  # in a line of the legend
_NODE_RADIUS = 25
_LONGEST_LINE = 24  # letters. Longer labels are wrapped.
_SHAPES = {"ellipse": "ELLIPSE", "triangle": "TRIANGLE", "rectangle": "RECTANGLE"}
# Cytoscape Web has no such shapes.
_SIGNS = {"diamond": "\N{BLACK DIAMOND}", "vee": "\N{BLACK DOWN-POINTING TRIANGLE}"}
_DASHES = {"line": (1, 1.0), "dashed": (2, 0.38), "dotted": (4, 0.12)}
_PACKAGE = "org.cytoscape.view.presentation.annotations"
_COMMAND_NAMES = {
    "shapeType": "type",
    "name": "newName",
    "fillOpacity": "opacity",
    "edgeColor": "borderColor",
    "edgeThickness": "borderThickness",
    "edgeOpacity": "borderOpacity",
}


def region_annotations(view: View) -> list[Annotation]:
    """The discs, each before those that lie on it, and their captions."""
    drawn = []
    for region in sorted(view.regions, key=lambda region: region.depth):
        left, top, width = region.x - region.radius, region.y - region.radius, 2 * region.radius
        disc = _shape("ELLIPSE", left, top, width, width, _tint(region)) | {"canvas": "background"}
        drawn.append(disc | _outline(region.colour, region.font / 10) if region.depth else disc)
        for above, line in enumerate(reversed(region.caption), 1):
            x = region.x - len(line) * region.font * LETTER * 0.45
            drawn.append(_text(line, x, top - above * region.font * LINE, region.font))
    return [{"name": REGION} | one for one in drawn]


def legend_annotations(view: View) -> list[Annotation]:
    """The legend of the style in use and the view's note, to the right of the network and large enough to read."""
    entries = legend(view)
    numbered = [row for row, entry in enumerate(entries) if "module" in entry or "group" in entry]
    if len(hidden := numbered[_MOST_NUMBERED:]) > 1:
        entries[hidden[0] : hidden[-1] + 1] = [{"label": f"and {len(hidden)} more", "shape": "text"}]
        if not view.style.pies and (view.regions or view.key == "modules"):  # The picture itself names them.
            what = "term group" if "group" in entries[numbered[0]] else "module"
            entries[numbered[0] : hidden[0] + 1] = [{"label": f"Colour: {what}", "shape": "text"}]
    entries += [{"label": line, "shape": "text"} for line in wrap(view.note, _LETTERS, 14)]
    first, last = extent(view, region_annotations(view))
    font = int(max((last - first).real / 80, (last - first).imag / 62, 13))
    left, drawn = last.real + 1.5 * font, []
    for row, entry in enumerate(entries):
        top, shape = first.imag + 1.45 * font * row, entry["shape"]
        if shape in _DASHES:
            count, share = _DASHES[shape]
            for start in np.linspace(0, 1 - share, count):
                box = (left + 1.5 * font * start, top + 0.5 * font, 1.5 * font * share, 0.2 * font)
                drawn.append(_shape("RECTANGLE", *box, entry["colour"]))
        elif shape in _SIGNS:
            drawn.append(_text(_SIGNS[shape], left + 0.25 * font, top, font) | {"color": entry["colour"]})
        elif shape != "text":
            swatch = _shape(_SHAPES[shape], left + 0.25 * font, top + 0.1 * font, font, font, entry["colour"])
            drawn.append(swatch | _outline(entry["border"], font / 10))
        drawn.append(
            _text(wrap(brief(entry["label"], _LETTERS), _LETTERS, 1)[0], left + 2 * font * (shape != "text"), top, font)
        )
    return [{"name": LEGEND} | one for one in drawn]


def extent(view: View, annotations: list[Annotation]) -> tuple[complex, complex]:
    """The top left and bottom right corners of the nodes, their labels and `annotations`."""
    corners = []
    for one in annotations:
        size = (
            complex(LETTER * len(one["text"]), LINE) * one["fontSize"]
            if "text" in one
            else complex(one["width"], one["height"])
        )
        corners += [complex(one["x"], one["y"]), complex(one["x"], one["y"]) + size]
    nodes = view.nodes
    places, reach = nodes["x"].to_numpy() + 1j * nodes["y"].to_numpy(), _NODE_RADIUS * (1 + 1j)
    if "label_size" in nodes:
        letters = np.minimum(np.array([*map(len, nodes["label"].tolist())]), _LONGEST_LINE)
        reach += nodes["label_size"].to_numpy() * LETTER * letters / 2
    points = np.r_[corners, places - reach, places + reach, 0]
    return complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())


def as_attribute(annotations: list[Annotation], seed: str) -> list[str]:
    """The network attribute `__Annotations`, with the regions in one group, which can be deleted at one stroke.

    Its syntax has no escapes, so | and = in a text become look-alikes. The lowest `z` is drawn last.
    """
    items: list[Annotation] = []
    for number, annotation in enumerate(annotations):
        fields: Annotation = annotation | {"uuid": _uuid(seed, number), "z": len(annotations) - number}
        fields["type"] = f"{_PACKAGE}.{'Text' if 'text' in fields else 'Shape'}Annotation"
        for name in fields.keys() & {"color", "fillColor", "edgeColor"}:
            fields[name] = int(fields[name][1:], 16) - 2**24  # opaque, as a signed ARGB integer
        if "text" in fields:
            fields["text"] = fields["text"].replace("|", "\N{BROKEN BAR}").replace("=", "\N{FULLWIDTH EQUALS SIGN}")
            fields["fontStyle"] = 0
        items.append(fields)
    if members := [one for one in items if one["name"] == REGION]:
        group = {"name": REGIONS, **_at(members[0]["x"], members[0]["y"]), "uuid": _uuid(seed, -1), "z": 0}
        group |= {"type": f"{_PACKAGE}.GroupAnnotation", "memberUUIDs": ",".join(one["uuid"] for one in members)}
        items.insert(len(members), group)
    return ["|".join(f"{name}={value}" for name, value in fields.items()) for fields in items]


def as_command(annotation: Annotation) -> tuple[str, dict[str, str]]:
    """The command that adds an annotation to an open view, and its arguments, which must be text."""
    arguments = {_COMMAND_NAMES.get(name, name): str(value) for name, value in annotation.items()}
    return f"add {'text' if 'text' in annotation else 'shape'}", arguments


def _uuid(seed: str, number: int) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{seed} {number}"))


def _tint(region: Region) -> str:
    """The region's colour as it looks on white. Desktop's SVG export would make a translucent disc opaque."""
    share = 1 - (1 - REGION_OPACITY) ** (region.depth + 1)
    return "#" + bytes(round(255 - share * (255 - part)) for part in bytes.fromhex(region.colour[1:])).hex().upper()


def _at(x: float, y: float) -> Annotation:
    return {"canvas": "foreground", "x": round(float(x), 1), "y": round(float(y), 1)}


def _outline(colour: str, thickness: float) -> Annotation:
    return {"edgeColor": colour, "edgeThickness": round(thickness, 1), "edgeOpacity": 100.0}


def _text(text: str, x: float, y: float, font: int) -> Annotation:
    return _at(x, y) | {"text": text, "fontFamily": "SansSerif", "fontSize": font, "color": INK}


def _shape(shape: str, x: float, y: float, width: float, height: float, colour: str) -> Annotation:
    size = {"width": round(float(width), 1), "height": round(float(height), 1)}
    # Without `edgeOpacity`, Cytoscape Web outlines every shape in black.
    paint = {"fillColor": colour, "fillOpacity": 100.0, "edgeColor": colour, "edgeThickness": 0.0, "edgeOpacity": 0.0}
    return _at(x, y) | {"shapeType": shape} | size | paint
