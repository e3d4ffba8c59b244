"""Measuring text, and wrapping it so that no name is ever cut short. Lengths are in inches, and sizes in points."""

import functools
import re
import unicodedata
from collections.abc import Iterable

FONT_SIZE, SMALL, TINY, LEAST = 8, 7, 6, 5  # Journals take none under 5.
FAMILIES = ("Arial", "Liberation Sans", "Helvetica")  # Their letters have the same widths.
BOLD = 1.12  # times as wide
_WIDTHS = {
    letter: width
    for width, letters in {
        0.22: "'ijl",
        0.28: " !,./:;I[\\]ft·|",
        0.33: "()-`r{}",
        0.39: '"*',
        0.5: "^Jcksvxyz",
        0.56: "#$0123456789?L_abdeghnopqu±≤≥",
        0.61: "+<=>~\N{MINUS SIGN}FTZ",
        0.67: "&ABEKPSVXY",
        0.72: "CDHNRUw",
        0.83: "GOQMm",
        1.0: "%W@…",
    }.items()
    for letter in letters
}
_SLACK = 1.03  # Viewers round the widths of letters.
_PIECES = re.compile(r"(?=.)(?: [=<·] |\de-\d|[^ _/|=-])*[ _/|=-]*")  # "p = 1e-5" is one piece.


@functools.cache
def _letter_width(letter: str) -> float:
    """In a font 1 inch high. An accent adds nothing, and the letters of other scripts are taken to be wide."""
    usual = 1 if unicodedata.east_asian_width(letter) in "WF" else 0.75
    return _WIDTHS.get(unicodedata.normalize("NFD", letter)[0], usual)


def width_of(text: str, size: float = FONT_SIZE) -> float:
    return _SLACK * size / 72 * max(sum(map(_letter_width, line)) for line in text.split("\n"))


def widest(texts: Iterable[str], size: float = FONT_SIZE) -> float:
    return max((width_of(text, size) for text in texts), default=0)


def line_height(size: float = FONT_SIZE) -> float:
    return 1.2 * size / 72


def height_of(text: str, size: float = FONT_SIZE) -> float:
    return line_height(size) * (text.count("\n") + 1) if text else 0


def baselines(text: str, size: float, side: str) -> list[tuple[str, float]]:
    """Each line, with how many points its foot lies below the "top", "center" or "bottom" of the text."""
    top = -72 * height_of(text, size) * {"top": 0, "center": 0.5, "bottom": 1}[side]
    return [(line, top + size * (1.2 * row + 0.93)) for row, line in enumerate(text.split("\n")) if line]


def plain(text: object) -> str:
    """A user's text on one line, without what cannot be printed."""
    if not (text := str(text)).isprintable():
        text = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(text.split())


def wrap(text: object, width: float, size: float = FONT_SIZE) -> str:
    """Lines of at most `width`. They end at a space, hyphen, slash or the like, or else within a word."""
    if width_of(text := plain(text), size) <= width:
        return text
    lines = [""]
    for piece in _PIECES.findall(text):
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
