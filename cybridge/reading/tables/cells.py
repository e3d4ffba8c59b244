"""Split lines into cells.

Cells are kept row after row in one Arrow array, so that a cell costs the same in a wide table as in a tall one.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.reading.tables.files import Lines

SPACES = "  "  # The separator that stands for any run of spaces and tabs.
_UNIT = "\x1f"
_LONGEST_QUOTE = 20  # lines
_FORMULA_GUARD = r"^'('* *[=+\-@\t\r])"


@dataclass(frozen=True)
class Block:
    """Some rows of a table: where each starts in `cells`, how many cells it has, and its line in the file."""

    cells: pa.Array
    starts: np.ndarray
    widths: np.ndarray
    lines: np.ndarray

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, rows: slice | np.ndarray) -> "Block":
        return Block(self.cells, self.starts[rows], self.widths[rows], self.lines[rows])

    def raw(self, columns: Sequence[int] | np.ndarray) -> pa.Array:
        """The cells of `columns`, row after row, and empty where a row is too short."""
        wanted = np.asarray(columns, dtype=np.int32)
        positions = (self.starts[:, None] + wanted).ravel()
        if not positions.size or self.widths.min() > wanted.max():
            return self.cells.take(positions)
        return self.cells.take(pa.array(positions, mask=(wanted >= self.widths[:, None]).ravel())).fill_null("")

    def text(self, columns: Sequence[int] | np.ndarray) -> pa.Array:
        """The same without surrounding spaces, or the apostrophe that keeps a spreadsheet from running a formula."""
        cells = pc.utf8_trim_whitespace(self.raw(columns))
        guarded = pc.any(pc.starts_with(cells, "'")).as_py()
        return pc.replace_substring_regex(cells, _FORMULA_GUARD, r"\1") if guarded else cells

    def from_column(self, column: int) -> tuple[np.ndarray, np.ndarray]:
        """The row and the position in `cells` of every cell from `column` on, however ragged the rows are."""
        counts = np.maximum(self.widths - column, 0)
        rows = np.repeat(np.arange(len(self)), counts)
        return rows, np.arange(len(rows)) + (self.starts + column + counts - np.cumsum(counts))[rows]

    def row(self, row: int) -> list[str]:
        return self[row : row + 1].text(np.arange(self.widths[row])).to_pylist()


def split(batches: Iterator[Lines], separator: str) -> Iterator[Block]:
    """A block for each batch of lines."""
    waiting: Lines = []
    for batch in batches:
        block, waiting = _block(lines := waiting + batch, separator, final=False)
        if waiting and len(block) < _LONGEST_QUOTE:  # The first block has to show what the table is like.
            waiting = lines
        elif len(block):
            yield block
    if waiting:
        yield _block(waiting, separator, final=True)[0]


def _block(lines: Lines, separator: str, final: bool) -> tuple[Block, Lines]:
    """Gives back the last lines too, if they open a quote that later ones may close."""
    waiting: Lines = []
    if separator == SPACES or any('"' in line for _, line in lines):
        lines, waiting = _unquote(lines, separator, final)
        separator = _UNIT
    rows = pc.split_pattern(pa.array([line for _, line in lines], pa.string()), separator)
    offsets = rows.offsets.to_numpy()
    return Block(rows.values, offsets[:-1], np.diff(offsets), np.array([number for number, _ in lines])), waiting


def _unquote(lines: Lines, separator: str, final: bool) -> tuple[Lines, Lines]:
    records, at = [], 0
    while at < len(lines):
        number, line = lines[at]
        record, taken = _record(line, separator), 1
        if record is None:
            following = [text for _, text in lines[at + 1 : at + _LONGEST_QUOTE]]
            closing = next((count for count, text in enumerate(following, 1) if text.count('"') % 2), 0)
            if not closing and not final and at + _LONGEST_QUOTE > len(lines):
                break
            joined = " ".join([line, *following[:closing]])
            record, taken = _record(joined, separator), closing + 1
            # A quote that would swallow a whole row is a stray one, not the start of a cell of several lines.
            if record is None or _plain(joined, separator).count(_UNIT) >= 2 * record.count(_UNIT):
                record, taken = _plain(line.strip() if separator == SPACES else line, separator), 1
        records.append((number, record))
        at += taken
    return records, lines[at:]


def _record(line: str, separator: str) -> str | None:
    """The line's cells joined by _UNIT, or None if its quotes do not pair. Only the quoted part is parsed slowly."""
    if separator == SPACES:
        line = line.replace("\t", " ").strip(" ")
    last_quote = line.rfind('"')
    if last_quote < 0:
        return _plain(line, separator)
    end = line.find(separator[0], last_quote)
    quoted, rest = (line, "") if end < 0 else (line[:end], line[end:])
    if quoted[0] == '"' and quoted.find('"', 1) == len(quoted) - 1:
        return quoted[1:-1] + _plain(rest, separator)
    try:
        cells = next(csv.reader([quoted], delimiter=separator[0], skipinitialspace=separator != " ", strict=True))
    except csv.Error:
        return None
    return _UNIT.join(cells) + _plain(rest, separator)


def _plain(text: str, separator: str) -> str:
    if separator == SPACES and ("  " in text or "\t" in text):
        return re.sub(r"[ \t]+", _UNIT, text)
    return text.replace(separator[0], _UNIT)
