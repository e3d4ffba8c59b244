"""How Cytoscape Desktop draws and exports a view, for the double: just enough to show what was seen to go wrong."""

import io

import numpy as np

WINDOW = (1436, 497)
LETTER_PAGE = (612, 792)
GLITCH = (255, 0, 255)


def look(style, network, name, row):
    """A discrete mapping holds only for a column of its own type. Unless told otherwise, a pie covers its node."""
    if name == "NODE_CUSTOMGRAPHICS_SIZE_1" and style.get("dependencies", {}).get("nodeCustomGraphicsSizeSync", True):
        name = "NODE_SIZE"
    value = next((one["value"] for one in style.get("defaults", []) if one["visualProperty"] == name), None)
    for mapping in style.get("mappings", []):
        if mapping["visualProperty"] == name and (cell := row.get(mapping["mappingColumn"])) is not None:
            if points := mapping.get("points"):
                return str(np.interp(cell, [one["value"] for one in points], [float(one["equal"]) for one in points]))
            if mapping["mappingColumnType"] == network.columns[mapping["mappingColumn"]]:
                return {one["key"]: one["value"] for one in mapping["map"]}.get(str(cell), value)
    return value


def added(command, arguments):
    """The annotation that a command makes. It has names of its own for a shape's border, and ignores CX2's."""
    own = {
        "name": arguments.get("newName", "Text"),
        **{name: arguments[name] for name in ("x", "y") if name in arguments},
    }
    if command == "add text":
        return own | {name: arguments[name] for name in ("text", "fontSize", "color") if name in arguments}
    return own | {
        **{name: arguments[name] for name in ("width", "height", "fillColor") if name in arguments},
        "shapeType": arguments["type"],
        "fillOpacity": arguments.get("opacity", "100.0"),
        "edgeColor": arguments.get("borderColor", "#000000"),
        "edgeThickness": arguments.get("borderThickness", "1.0"),
    }


def bounds(network):
    """Left, top, right and bottom of the nodes and of the annotations that have been loaded."""
    nodes = [node for aspect in network.document or [] for node in aspect.get("nodes", [])]
    points = [(node.get("x") or 0, node.get("y") or 0) for node in nodes]
    for one in network.annotations:
        x, y, font = float(one["x"]), float(one["y"]), float(one.get("fontSize", 0))
        width, height = float(one.get("width", font * len(one.get("text", "")) / 2)), float(one.get("height", font))
        points += [(x, y), (x + width, y + height)]
    x, y = zip(*points or [(0, 0)], strict=True)
    return min(x), min(y), max(x), max(y)


def drawn_box(network):
    """Where the fitted picture lies in the window, in pixels."""
    left, top, right, bottom = network.window
    size = np.array([right - left, bottom - top]) + 1
    size = size * 0.98 * min(WINDOW / size)
    return (*(WINDOW - size) / 2, *(WINDOW + size) / 2)


def export(network, kind, height):
    """The window, in its own shape. A grey box stands for the picture, and during a repaint it has a stray line."""
    file = io.BytesIO()
    if kind == "png":
        from PIL import Image, ImageDraw

        scale = height / WINDOW[1]
        image = Image.new("RGB", (int(WINDOW[0] * scale), height), "white")
        ImageDraw.Draw(image).rectangle([side * scale for side in drawn_box(network)], "grey")
        if network.repaints:
            ImageDraw.Draw(image).line([0, network.repaints, image.width, height], GLITCH)
        image.save(file, "png", compress_level=1)
    elif kind == "pdf":
        from pypdf import PdfWriter

        document = PdfWriter()
        document.add_blank_page(*LETTER_PAGE)
        document.write(file)
    else:  # Every shape is opaque, whatever its fillOpacity.
        shapes = [one for one in network.annotations if "shapeType" in one]
        size = 'width="{0}px"      height="{1}px"      viewBox="0 0 {0} {1}"'.format(*WINDOW)
        groups = "".join(
            f'<g fill="{one["fillColor"].lower()}" fill-rule="nonzero" fill-opacity="1" stroke="none"></g>'
            for one in shapes
        )
        file.write(f'<svg xmlns="http://www.w3.org/2000/svg"      {size}      >{groups}</svg>'.encode())
    return file.getvalue()
