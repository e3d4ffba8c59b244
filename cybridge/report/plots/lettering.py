"""Measuring text, and wrapping it so that no name is ever cut short. Lengths are in inches, and sizes in points."""

import functools
import re
from collections.abc import Iterable

from matplotlib.font_manager import findfont, fontManager, get_font

FONT_SIZE, SMALL, TINY = 8, 7, 6
FAMILY = next(  # The last comes with matplotlib.
    font for font in ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans") if font in fontManager.get_font_names()
)
_SLACK = 1.03  # Viewers round the widths of letters.
_PIECES = re.compile(r"(?=.)(?: [=<·] |\de-\d|[^ _/|=-])*[ _/|=-]*")  # "p = 1e-5" is one piece.


@functools.cache
def _letter_width(letter: str) -> float:
    """At a size of 1. One that the font lacks is taken to be square."""
    font = get_font(findfont(FAMILY))
    if not font.get_char_index(ord(letter)):
        return 1 / 72
    font.set_size(100, 72)
    return font.load_char(ord(letter)).linearHoriAdvance / 65536 / 100 / 72


def width_of(text: str, size: float = FONT_SIZE) -> float:
    return _SLACK * size * max(sum(map(_letter_width, line)) for line in text.split("\n"))


def widest(texts: Iterable[str], size: float = FONT_SIZE) -> float:
    return max((width_of(text, size) for text in texts), default=0)


def line_height(size: float = FONT_SIZE) -> float:
    return 1.2 * size / 72


def height_of(text: str, size: float = FONT_SIZE) -> float:
    return line_height(size) * (text.count("\n") + 1) if text else 0


def plain(text: object) -> str:
    """A user's text on one line, without what cannot be printed."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in str(text)).split())


def wrap(text: object, width: float, size: float = FONT_SIZE) -> str:
    """Lines of at most `width`. They end at a space, hyphen, slash or the like, or else within a word."""
    lines = [""]
    for piece in _PIECES.findall(plain(text)):
        for part in [piece] if width_of(piece.rstrip(), size) <= width else piece:
            if lines[-1] and width_of((lines[-1] + part).rstrip(), size) > width:
                lines.append("")
            lines[-1] += part
    return "\n".join(line.strip() for line in lines)


def wrap_into(text: object, lines: int, width: float, size: float = FONT_SIZE) -> str:
    """At most so many lines, which are longer than `width` if they have to be."""
    while (wrapped := wrap(text, width, size)).count("\n") >= max(lines, 1):
        width *= 1.15
    return wrapped


def fits_in_words(text: str, width: float, size: float = FONT_SIZE) -> bool:
    """Whether it can be wrapped to `width` without breaking a word."""
    return widest((piece.rstrip() for piece in _PIECES.findall(plain(text))), size) <= width


def p_text(p: float) -> str:
    return f"= {p:.2g}" if p >= 0.001 else f"= {p:.0e}".replace("e-0", "e-") if p >= 1e-300 else "< 1e-300"


def number(value: float, form: str = "g") -> str:
    """With a true minus sign, as on the axes."""
    return format(value + 0.0, form).replace("-", "\N{MINUS SIGN}")
