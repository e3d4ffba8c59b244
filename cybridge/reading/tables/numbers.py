"""Turn cells into numbers, exactly, under one decimal mark for the whole file."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.errors import InputError

# As a level of a sample sheet, "none" or "-" means something; these never do.
NO_VALUE = ("", "na", "n/a", "n.a.", "nan", "<na>", "null", "#n/a", "#na", "#nv", "#div/0!", "#value!", "#num!")
NO_NUMBER = (
    *NO_VALUE, "#ref!", "#name?", "#null!", "#wert!", "#zahl!", "-nan", "n.a", "nd", "n.d.", "none", "missing", "\\n",
    "filtered",
    "-", "--", "---", "\N{EN DASH}", "\N{EM DASH}", ".", "?", "1.#ind", "-1.#ind", "1.#qnan",
)  # fmt: skip
EMPTY, MISSING, NUMBER, WORD = range(4)

_SPACE = "[ '\N{RIGHT SINGLE QUOTATION MARK}\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}]"
_SIGN = "[-+\N{MINUS SIGN}]?"


def _pattern(mark: str, thousands: str) -> str:
    whole = rf"(?:\d+|[1-9]\d?\d?(?:(?:{thousands}|{_SPACE})\d\d\d)+)"
    return rf"^{_SIGN}(?:(?:{whole}(?:{mark}\d*)?|{mark}\d+)(?:[eE]{_SIGN}\d+)?|(?i:inf|infinity)|∞)$"


_PATTERNS = {"point": _pattern(r"\.", ","), "comma": _pattern(",", r"\.")}
_EITHER_WAY = rf"^{_SIGN}[1-9]\d?\d?[.,]\d\d\d$"


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(cells, pattern).fill_null(False).to_numpy(zero_copy_only=False)


def is_among(cells: pa.Array, spellings: Sequence[str]) -> np.ndarray:
    wanted = pa.array([one.lower() for one in spellings], pa.string())
    return pc.is_in(pc.utf8_lower(cells), wanted).to_numpy(zero_copy_only=False)


def classify(cells: pa.Array, missing: Sequence[str] = ()) -> np.ndarray:
    """EMPTY, MISSING, NUMBER (under either decimal mark) or WORD for each trimmed cell."""
    kinds = np.where(matches(cells, "|".join(_PATTERNS.values())), NUMBER, WORD)
    kinds[is_among(cells, [*NO_NUMBER, *missing])] = MISSING
    kinds[pc.binary_length(cells).to_numpy() == 0] = EMPTY
    return kinds


def proven_mark(cells: pa.Array) -> str | None:
    """The decimal mark, if some trimmed cell is a number only under it, and none only under the other."""
    point, comma = (matches(cells, pattern) for pattern in _PATTERNS.values())
    proven = [mark for mark, only in (("point", point & ~comma), ("comma", comma & ~point)) if only.any()]
    return proven[0] if len(proven) == 1 else None


@dataclass
class Numbers:
    """Parses the cells of one file, batch by batch. `remedy` is how its user can settle the decimal mark."""

    name: str
    separator: str
    mark: str | None = None
    missing: Sequence[str] = ()
    remedy: str = "Save it again without thousands separators, and with a decimal point."
    grouped: str | None = None  # A cell whose thousands separator could also be a decimal mark.
    _guessed: bool = False
    _large: bool = False  # Some value so far is 100 or more.
    _regular: bool = True
    _gaps: set[str] = field(default_factory=set)

    def parse(self, cells: pa.Array) -> tuple[np.ndarray, np.ndarray]:
        """The values, with NaN for what is missing or no number, and the positions of the cells that are no number."""
        if self.mark is None:
            self.mark, self._guessed = self._choose_mark(cells), True
        if self._regular and not self.missing and (values := self._parse_regular(cells)) is not None:
            self._large = self._large or bool((values >= 100).any())
            return values, np.empty(0, int)
        trimmed = pc.utf8_trim_whitespace(cells)
        gaps = is_among(trimmed, [*NO_NUMBER, *self.missing])
        spellings = set(cells.filter(gaps).unique().to_pylist())
        self._regular &= not spellings <= self._gaps
        self._gaps |= spellings
        return self._parse_irregular(pc.if_else(gaps, None, trimmed), gaps)

    def _parse_regular(self, cells: pa.Array) -> np.ndarray | None:
        """The quick way: bare numbers, and gaps spelled as they were before."""
        if not self._gaps:
            return self._floats(cells)
        known = pc.invert(pc.is_in(cells, pa.array(self._gaps, pa.string())))
        if (floats := self._floats(cells.filter(known))) is None:
            return None
        values = np.full(len(cells), np.nan)
        values[known.to_numpy(zero_copy_only=False)] = floats
        return values

    def _floats(self, cells: pa.Array) -> np.ndarray | None:
        if self.mark == "comma":
            if _contains(cells, "."):
                return None
            cells = pc.replace_substring(cells, ",", ".")
        try:
            return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
        except pa.ArrowInvalid:
            return None

    def _parse_irregular(self, cells: pa.Array, gaps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if (values := self._floats(cells)) is not None:
            return values, np.empty(0, int)
        thousands = "[.]" if self.mark == "comma" else ","
        valid = matches(cells, _PATTERNS[self.mark or "point"])
        plain = pc.replace_substring_regex(pc.if_else(valid, cells, None), f"{thousands}|{_SPACE}", "")
        for typed, meant in (("\N{MINUS SIGN}", "-"), ("∞", "inf"), (",", ".")):
            plain = pc.replace_substring(plain, typed, meant)
        values = plain.cast(pa.float64()).to_numpy(zero_copy_only=False)
        doubtful = matches(cells, _EITHER_WAY) & matches(cells, thousands)
        self._large |= bool((values[~doubtful] >= 100).any())
        if doubtful.any():
            self.grouped = cells[int(np.argmax(doubtful))].as_py()
            # Among small numbers, or beside a plain 5678, 1,234 may well be a slip of the decimal mark.
            if self._guessed and (not self._large or matches(cells, r"^-?\d{4}").any()):
                raise self._ambiguous(str(self.grouped))
        return values, np.flatnonzero(~valid & ~gaps)

    def _choose_mark(self, cells: pa.Array) -> str | None:
        """The mark that the cells prove, or the only plausible one. None while no cell has a mark."""
        if not _contains(cells, ".") and not _contains(cells, ","):
            return None
        for seen in (cells[:5000], cells):
            seen = pc.utf8_trim_whitespace(seen)
            point, comma = (matches(seen, pattern) for pattern in _PATTERNS.values())
            if (point != comma).any():
                return "point" if point.sum() >= comma.sum() else "comma"
        doubtful = seen.filter(matches(seen, _EITHER_WAY))
        return self._plausible_mark(seen, doubtful) if len(doubtful) else None

    def _plausible_mark(self, cells: pa.Array, doubtful: pa.Array) -> str:
        """Every mark is followed by exactly three digits, as in 1.234, so only the other cells can tell."""
        commas = matches(doubtful, ",")
        if commas.any() and not commas.all():
            raise self._ambiguous(doubtful[0].as_py())
        as_decimal, as_thousands = ("comma", "point") if commas.any() else ("point", "comma")
        if matches(cells, r"^-?\d{4,}$").any():
            return as_decimal
        hundreds = matches(cells, r"^-?[1-9]\d\d$").any()
        if not hundreds and matches(cells, r"^-?[1-9]\d?$").mean() < 0.1:
            if as_decimal == "point" or self.separator == ";" or not matches(doubtful, r"\d\d\d,").any():
                return as_decimal
        elif matches(doubtful, "0$").any():  # A writer that prints 12 for 12.000 prints 1.23 for 1.230.
            if hundreds and len(doubtful) >= 100:
                return as_thousands
        elif as_decimal == "point" and self.separator != ";":
            return as_decimal
        raise self._ambiguous(doubtful[0].as_py())

    def _ambiguous(self, cell: str) -> InputError:
        whole = cell.replace(",", "").replace(".", "")
        return InputError(f"In {self.name}, {cell} could be a number with three decimals, or {whole}. {self.remedy}")


def _contains(cells: pa.Array, letter: str) -> bool:
    """Whether any cell may hold the letter, from one look at the array's bytes."""
    data = cells.buffers()[2]
    return data is not None and bool((np.frombuffer(data, np.uint8) == ord(letter)).any())
