"""Pictures from Cytoscape Desktop: taken once it has finished painting, and cut to what is drawn."""

import io
import re
import time
from dataclasses import dataclass

import numpy as np

from cybridge.cytoscape.client import SLOW_SECONDS, Cytoscape
from cybridge.errors import CytoscapeError, InputError

FORMATS = ("png", "svg", "pdf")
PAINT_PAUSES = (0.5,) * 60
_THUMBNAIL = 300  # pixels high
_MARGIN = 0.015  # of the window's height
Box = tuple[float, float, float, float]  # left, top, right and bottom, in heights of the window


@dataclass(frozen=True, repr=False)
class Picture:
    """An image from Cytoscape. A notebook shows it."""

    data: bytes
    format: str

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def __repr__(self) -> str:
        return f"<Picture: {self.format}, {len(self.data):,} bytes>"


def take_picture(cytoscape: Cytoscape, network: int, format: str, height: int) -> Picture:
    """Cytoscape exports what it last painted, in the shape of its window, and puts a PDF on a Letter page."""
    if format not in FORMATS or (cytoscape.bridged and format != "svg"):
        raise InputError(f"Cytoscape cannot send {format!r}. Ask for png, svg or pdf (over Jupyter-Bridge, svg).")
    url = f"{cytoscape.url}/networks/{network}/views/first"
    if cytoscape.bridged:  # It carries only text, so there are no thumbnails.
        return Picture(cytoscape.send("GET", f"{url}.svg", SLOW_SECONDS).text.encode(), format)
    box, aspect = _drawn_part(_settled_thumbnail(cytoscape, url))
    data = cytoscape.send("GET", f"{url}.{format}", SLOW_SECONDS, {"h": height}).content
    if format == "pdf":
        return Picture(_cut_pdf(data, box, aspect), format)
    return Picture(_cut_png(data, box) if format == "png" else _cut_svg(data, box), format)


def _settled_thumbnail(cytoscape: Cytoscape, url: str) -> bytes:
    """An export during a repaint is out of date or corrupt, so wait until two agree."""
    earlier = None
    for pause in PAINT_PAUSES:
        time.sleep(pause)
        if (now := cytoscape.send("GET", f"{url}.png", SLOW_SECONDS, {"h": _THUMBNAIL}).content) == earlier:
            return now
        earlier = now
    raise CytoscapeError("Cytoscape keeps repainting the network. Leave its window alone, and ask again.")


def _drawn_part(thumbnail: bytes) -> tuple[Box, float]:
    """The part of the window that is not blank, with a margin, and the window's width."""
    from PIL import Image

    pixels = np.asarray(Image.open(io.BytesIO(thumbnail)).convert("RGB"))
    height, aspect = len(pixels), pixels.shape[1] / len(pixels)
    # Drawn is what differs from any corner. So nothing is cut from a view that is zoomed in over a corner.
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]]
    rows, columns = np.nonzero((pixels[:, :, None] != corners).any(axis=(2, 3)))
    if not len(rows):
        return (0, 0, aspect, 1), aspect
    left, top = (max(int(one.min()) / height - _MARGIN, 0) for one in (columns, rows))
    right, bottom = (int(one.max() + 1) / height + _MARGIN for one in (columns, rows))
    return (left, top, min(right, aspect), min(bottom, 1)), aspect


def _cut_png(data: bytes, box: Box) -> bytes:
    from PIL import Image

    image, file = Image.open(io.BytesIO(data)), io.BytesIO()
    left, top, right, bottom = (round(side * image.height) for side in box)
    image.crop((left, top, min(right, image.width), bottom)).save(file, "png")
    return file.getvalue()


def _cut_svg(data: bytes, box: Box) -> bytes:
    def cut(found: re.Match[bytes]) -> bytes:
        left, top, right, bottom = (side * float(found[1]) for side in box)
        width, height = f"{right - left:.0f}", f"{bottom - top:.0f}"
        return f'width="{width}px" height="{height}px" viewBox="{left:.0f} {top:.0f} {width} {height}"'.encode()

    return re.sub(rb'width="\d+px"\s+height="\d+px"\s+viewBox="0 0 \d+ (\d+)"', cut, data, count=1)


def _cut_pdf(data: bytes, box: Box, aspect: float) -> bytes:
    """The window lies in the page's top left corner, as large as fits."""
    from pypdf import PdfWriter
    from pypdf.generic import RectangleObject

    document, file = PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    page = document.pages[0]
    height = page.mediabox.height
    left, top, right, bottom = (side * min(page.mediabox.width / aspect, height) for side in box)
    page.mediabox = page.cropbox = RectangleObject((left, height - bottom, right, height - top))
    document.write(file)
    return file.getvalue()
