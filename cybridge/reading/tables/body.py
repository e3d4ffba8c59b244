"""Read the values of a matrix under its header, setting aside the rows that are not genes."""

from dataclasses import dataclass, field
from itertools import compress

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.options.expression import ReadOptions
from cybridge.reading import limits
from cybridge.reading.ids import placeholders
from cybridge.reading.tables import headings
from cybridge.reading.tables.cells import Block
from cybridge.reading.tables.files import Source
from cybridge.reading.tables.header import Header
from cybridge.reading.tables.numbers import NO_VALUE, Numbers, matches
from cybridge.reading.tables.roles import Roles, handle
from cybridge.reading.tables.table import Table, count_rows
from cybridge.wording import setting, shown

_PERHAPS_NO_GENE = rf"^$|^[-#<_]| |^(?:{headings.SUMMARY_ROW.pattern})$"


@dataclass
class Body:
    """The rows read so far. Values grow in one buffer, so the matrix is never held twice.

    `texts` has the cells of the columns that the roles carry along, row for row with `ids` and `lines`.
    """

    table: Table
    header: Header
    roles: Roles
    numbers: Numbers
    options: ReadOptions
    ids: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    texts: dict[int, list[str]] = field(default_factory=dict)
    summaries: list[str] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)
    nameless: int = 0
    rows: int = 0
    _buffer: bytearray = field(default_factory=bytearray)
    strays: dict[int, InputError] = field(default_factory=dict)

    def read(self, path: Source) -> tuple[np.ndarray, np.ndarray]:
        """The values, and which of their columns hold any number."""
        width, self.texts = len(self.roles.values), {column: [] for column in self.roles.carried}
        has_numbers, counted = np.zeros(width, bool), False
        for block in self.table.blocks(self.header.start):
            self.rows += len(block)
            self._check_size(self.rows)
            if not counted and self._may_be_too_large():
                counted = self._count_ahead(path)
            values = self._values(self._genes(block))
            has_numbers |= ~np.isnan(values).all(axis=0)
            # A word in a column without any number may be a rare remark, so it counts only once a number turns up.
            if error := next((error for column, error in self.strays.items() if has_numbers[column]), None):
                raise error
            self._buffer += values.tobytes()
        if self.strays and not has_numbers.any():
            raise next(iter(self.strays.values()))
        return self._without_placeholders(np.frombuffer(self._buffer).reshape(-1, width)), has_numbers

    def flagged(self) -> dict[int, np.ndarray]:
        """The rows that each column of flags rules out."""
        return {
            column: np.array([mark.fullmatch(cell) is not None for cell in self.texts[column]], bool)
            for column, mark in self.roles.flags.items()
        }

    def _check_size(self, rows: int) -> None:
        shape = (rows - len(self.summaries), len(self.roles.values))
        genes, samples = shape[::-1] if self.roles.transposed else shape
        limits.check_shape(genes, samples, self.table.name)

    def _may_be_too_large(self) -> bool:
        """Whether twice the rows that the file's size suggests would pass a limit."""
        if ((share := self.table.share_read()) >= 1 and len(self._buffer) < 2**27) or self.table.sheet:
            return False
        rows = 2 * self.rows / share
        most_cells = min(limits.MAX_CELLS, limits.free_memory() / 8)
        most_rows = limits.MAX_SAMPLES if self.roles.transposed else limits.MAX_ROWS
        return rows > most_rows or rows * len(self.roles.values) > most_cells

    def _count_ahead(self, path: Source) -> bool:
        for rows in count_rows(path):
            self._check_size(max(0, rows - 1000))  # Titles, comments and summaries are not told apart here.
            limits.check_memory(max(0, rows - self.rows) * len(self.roles.values), self.table.name)
        return True

    def _genes(self, block: Block) -> Block:
        """The block without notes, summaries and rows that lack an id."""
        block, short = self.table.without_short_rows(block, max(self.roles.ids, self.roles.values[-1]) + 1)
        self.notes += short
        cells = block.text([self.roles.ids])
        keep, names = np.ones(len(block), bool), cells.to_pylist()
        for row in np.flatnonzero(matches(cells, _PERHAPS_NO_GENE)).tolist():
            name = names[row]
            if name in headings.NO_ID:
                self.nameless += 1
            elif headings.SUMMARY_ROW.fullmatch(name):
                self.summaries.append(name)
            elif name.startswith(("# ", "##")) or (" " in name and self._has_no_values(block, row)):
                self.notes.append(block.lines[row])
            else:
                continue
            keep[row] = False
        block = block[keep]
        self.ids += compress(names, keep.tolist())
        self.table.refuse_long_rows(block, len(self.header.names))
        self.lines += block.lines.tolist()
        for column, texts in self.texts.items():
            texts += block.text([column]).to_pylist()
        return block

    def _has_no_values(self, block: Block, row: int) -> bool:
        return not any(block.cells[block.starts[row] + column].as_py() for column in self.roles.values)

    def _values(self, block: Block) -> np.ndarray:
        width = len(self.roles.values)
        cells = block.raw(self.roles.values)
        values, strays = self.numbers.parse(cells)
        for at, positions in pd.Series(strays).groupby(strays % width, sort=False) if len(strays) else ():
            row = positions.iloc[0] // width
            words = list(dict.fromkeys(one.strip() for one in cells.take(positions.to_numpy()[:50]).to_pylist()))
            column = self.roles.values[at]
            gene, name = shown(self.ids[row - len(block)]), handle(self.header.names, column)
            missing = f"{setting('missing', [*self.options.missing, *map(shown, words)])} if it means no value, or "
            error = InputError(
                f"{shown(words[0])!r} is not a number: {self.table.place(block.lines[row])} ({gene}), "
                f"column {shown(name)!r}. Correct the cell, or pass {missing * (len(words) <= 3)}"
                f"{setting('skip_columns', [*self.options.skip_columns, name])} if that column is not a sample."
            )
            self.strays.setdefault(at, error)
        return values.reshape(len(block), width)

    def _without_placeholders(self, values: np.ndarray) -> np.ndarray:
        blank = placeholders(self.ids, least=2)
        if self.roles.transposed or self.roles.sample_names:  # Here a real name may repeat, such as the time 0.
            blank = {one for one in blank if one.lower() in NO_VALUE}
        if not blank:
            return values
        keep = np.array([one not in blank for one in self.ids])
        self.nameless += int((~keep).sum())
        self.ids, self.lines = list(compress(self.ids, keep)), list(compress(self.lines, keep))
        self.texts = {column: list(compress(cells, keep)) for column, cells in self.texts.items()}
        return values[keep]
