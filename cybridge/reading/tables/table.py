"""An open table: its first rows to look at, and then all its rows, block by block."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.errors import InputError, LimitError
from cybridge.reading.limits import MAX_ROWS, MAX_TABLE_CELLS
from cybridge.reading.tables import files
from cybridge.reading.tables.cells import Block, split
from cybridge.reading.tables.files import Lines, Member, Source
from cybridge.reading.tables.headings import SUMMARY_ROW
from cybridge.reading.tables.numbers import EMPTY, NUMBER, WORD, Numbers, classify, matches, proven_mark
from cybridge.reading.tables.separators import SEPARATORS, choose_separator
from cybridge.reading.tables.workbook import sheet_text
from cybridge.wording import shown

_GEO_PREAMBLE = re.compile(r'"?(?:[!^](?:series|sample|platform|annotation|database|dataset|subset)|#[^\t]* = )', re.I)
_GEO_END = re.compile(r'"?!\w+_table_end', re.I)
_GEO_SAMPLES = re.compile(r'"?!sample_(geo_accession|title|description|source_name|characteristics)', re.I)
_HEAD_ROWS, _HEAD_CELLS = 1000, 50_000


class Table:
    """`head` is the first rows, titles included. Rows are counted from there; messages give the file's own lines."""

    def __init__(self, name: str, batches: Iterator[Lines], numeric: bool, sheet: str | None = None) -> None:
        self.name, self.sheet, self.other_sheets = name, sheet, list[str]()
        self.geo = False
        self.missing: Sequence[str] = ()
        self.share_read: Callable[[], float] = lambda: 1.0
        self._sample_lines: Lines = []
        batches = _reporter_counts(self._without_geo_lines(batches), name)
        first: Lines = []
        for batch in batches:
            first += batch
            if len(first) >= 40 or sum(len(line) for _, line in first) > 16 * files.CHUNK:
                break
        if not first:
            raise InputError(f"{name} is empty." if not self.geo else f"{name} has GEO's description, but no table.")
        self.separator = "\t" if sheet else choose_separator(first, numeric)
        self._blocks = split(itertools.chain([first], batches), self.separator)
        self._first = next(self._blocks)
        self.head = self._first[:_HEAD_ROWS]
        self.width = int(self.head.widths.max())
        if self.width > MAX_ROWS + 1000:
            raise LimitError(f"{name} has more than {MAX_ROWS:,} columns, which is the limit. Keep fewer.")
        self.head = self.head[: max(_HEAD_CELLS // self.width, min(20, 3_000_000 // self.width))]

    def _without_geo_lines(self, batches: Iterator[Lines]) -> Iterator[Lines]:
        started = begun = False
        for batch in batches:
            if not started:
                skipped = next((at for at, (_, line) in enumerate(batch) if not _GEO_PREAMBLE.match(line)), len(batch))
                self.geo |= any(line.startswith(("!", '"!')) for _, line in batch[:skipped])
                self._sample_lines += [one for one in batch[:skipped] if _GEO_SAMPLES.match(one[1])]
                begun |= any("_table_begin" in line for _, line in batch[:skipped])
                batch, started = batch[skipped:], skipped < len(batch)
            end = next((at for at, (_, line) in enumerate(batch) if "!" in line[:2] and _GEO_END.match(line)), None)
            if batch[:end]:
                yield batch[:end]
            if end is not None:
                return
        if begun:
            raise InputError(f"{self.name} lacks the !..._table_end line, so it may be cut short. Download it again.")

    @property
    def sample_lines(self) -> Block:
        """The lines of a GEO series matrix that name and describe its samples."""
        return next(split(iter([self._sample_lines]), self.separator), self.head[:0])

    @property
    def form(self) -> str:
        return f"the sheet {shown(self.sheet)!r}" if self.sheet else f"{SEPARATORS[self.separator]}-separated text"

    @cached_property
    def _head_cells(self) -> pa.Array:
        return self.head.text(np.arange(self.width))

    @cached_property
    def grid(self) -> np.ndarray:
        """The head as rows x columns of trimmed text."""
        return self._head_cells.to_numpy(zero_copy_only=False).reshape(len(self.head), self.width)

    @cached_property
    def comments(self) -> np.ndarray:
        """Which rows of the head start as a comment does."""
        return np.array([cell.startswith(("#", "```", "//")) and cell != "#N/A" for cell in self.grid[:, 0]])

    def place(self, line: int) -> str:
        return f"{'row' if self.sheet else 'line'} {line:,} of {self.name}"

    def blocks(self, start: int) -> Iterator[Block]:
        """All rows from row `start` of the head on. A table can be read through once."""
        if start < len(self._first):
            yield self._first[start:]
        yield from self._blocks

    @cached_property
    def kinds(self) -> np.ndarray:
        """What each cell of the head is: EMPTY, MISSING, NUMBER or WORD."""
        return classify(self._head_cells, self.missing).reshape(self.grid.shape)

    @cached_property
    def body(self) -> np.ndarray:
        """The later half of the head's rows, without comments: what the table's rows look like."""
        rows = np.flatnonzero(~self.comments) if not self.comments.all() else np.arange(len(self.head))
        return rows[len(rows) // 2 :]

    def used(self, start: int) -> list[int]:
        """The columns that hold anything from row `start` on."""
        return np.flatnonzero((self.kinds[start:][~self.comments[start:]] != EMPTY).any(axis=0)).tolist()

    def is_text(self, column: int, start: int) -> bool:
        kinds = self.kinds[start:, column]
        return bool((kinds == WORD).sum() >= max(1, (kinds == NUMBER).sum()))

    def first_row(self) -> int:
        """The first row that is no title or comment: the header if there is one."""
        return next((row for row in range(len(self.head)) if not self.comments[row] and self.could_head(row)), 0)

    @cached_property
    def _usual(self) -> tuple[float, int]:
        return np.median((self.kinds[self.body] != EMPTY).sum(axis=1)), self.head.widths[self.body].max()

    def could_head(self, row: int) -> bool:
        """Whether a row fills the table's columns as a header does. A title fills too few, or as words too many."""
        filled, widest = self._usual
        cells = self.kinds[row] != EMPTY
        if self.separator.isspace() and self.separator != "\t" and cells[widest:].any():
            return False
        if self.comments[row]:
            return cells.sum() >= max(2, filled)
        unnamed_first = not cells[0] or self.head.widths[row] == widest - 1
        return cells.sum() + unnamed_first > 0.6 * filled

    def header(self, is_header: Callable[[list[str]], bool]) -> tuple[list[str], int]:
        """The names of the first row that passes, and the row after it; else no names, and the table's first row."""
        first = self.first_row()
        for row in range(min(first + 3, len(self.head))):
            if self.could_head(row) and is_header(names := self.names(row)):
                return names, row + 1
        return [""] * self.width, first

    def names_numbers(self, row: int) -> bool:
        """Whether a row has no number but a word over a column of numbers, as only a header does."""
        own, below = self.kinds[row], self.kinds[row + 1 :]
        numeric = (below == NUMBER).any(axis=0) & (below != WORD).all(axis=0)
        return NUMBER not in own and WORD in own[numeric]

    def names(self, row: int) -> list[str]:
        """A header's names, one per column in use. R's write.table leaves out the name of the first."""
        names = self.head.row(row)
        names[0] = names[0].lstrip("#").strip()
        widths = self.head.widths[row + 1 :][~self.comments[row + 1 :]]
        usual = int(np.median(widths)) if len(widths) else 0
        if usual == len(names) + 1 and self.kinds[row + 1 :, len(names)].any():
            return ["", *names]
        return names + [""] * (usual - len(names))

    def columns(self, wanted: Sequence[int], start: int, width: int | None = None, whole: bool = False) -> pd.DataFrame:
        """Some columns as text, indexed by line, without comment lines.

        A row with cells past `width` is an error. If `whole`, so is one that has numbers but too few cells.
        """
        parts, size = [], 0
        for block in self.blocks(start):
            size += len(block) * len(wanted)
            if size > MAX_TABLE_CELLS:
                raise LimitError(f"{self.name} has more than {MAX_TABLE_CELLS:,} cells, which is the limit.")
            block = block[~matches(block.raw([0]), "^(#[# ]|```)")]
            if width is not None:
                self.refuse_long_rows(block, width)
            if whole:
                block, _ = self.without_short_rows(block, max(wanted) + 1)
            cells = block.text(wanted).to_numpy(zero_copy_only=False).reshape(len(block), len(wanted))
            parts.append(pd.DataFrame(cells, index=block.lines, columns=list(wanted), dtype=object))
        if not sum(map(len, parts)):
            raise InputError(f"{self.name} has no rows below its header or comments.")
        return pd.concat(parts)

    def without_short_rows(self, block: Block, width: int) -> tuple[Block, list[int]]:
        """Set aside comments, subheadings and footers, and give their lines.

        A short row with numbers is an error, since its cells may have shifted.
        """
        short = block[block.widths < width]
        if not len(short):
            return block, []
        rows, positions = short.from_column(1)
        faulty = short[np.unique(rows[classify(pc.utf8_trim_whitespace(block.cells.take(positions))) == NUMBER])]
        for name, cells, line in zip(faulty.text([0]).to_pylist(), faulty.widths, faulty.lines, strict=True):
            if not name.startswith("#") and not SUMMARY_ROW.fullmatch(name):
                raise InputError(
                    f"There are {cells} cells in {self.place(line)} ({shown(name)}), where {width} are needed. If the "
                    "file is cut short, save it again; write NA for a missing value."
                )
        return block[block.widths >= width], short.lines.tolist()

    def refuse_long_rows(self, block: Block, width: int) -> None:
        rows, positions = block.from_column(width)
        if len(rows) and len(filled := rows[matches(block.cells.take(positions), r"\S")]):
            raise InputError(
                f"There are more cells than the {width} columns in {self.place(block.lines[filled[0]])} "
                f"({shown(block.row(filled[0])[0])}). Put quotes around any cell that holds the separator."
            )

    @cached_property
    def _proven_mark(self) -> str | None:
        return proven_mark(self._head_cells)

    def numbers(self, cells: pd.DataFrame, missing: Sequence[str] = ()) -> np.ndarray:
        """Named columns of text as numbers, or an error that names the first cell that is none."""
        flat = pa.array(cells.to_numpy(object).ravel(), pa.string())
        values, strays = Numbers(self.name, self.separator, self._proven_mark, missing).parse(flat)
        if len(strays):
            row, column = divmod(strays[0], cells.shape[1])
            raise InputError(
                f"{shown(cells.iat[row, column])!r} is not a number: {self.place(cells.index[row])}, column "
                f"{shown(cells.columns[column])!r}. Correct the cell, or leave it empty."
            )
        return values.reshape(cells.shape)


def _reporter_counts(batches: Iterator[Lines], name: str) -> Iterator[Lines]:
    """Of NanoString's RCC file, which is small, only the section with the table. Any other file whole."""
    first = next(batches, [])
    texts = [line.strip(" ,\t") for _, line in first] if first and first[0][1].startswith("<Header>") else []
    if "<Code_Summary>" not in texts:
        return itertools.chain([first], batches)
    if "</Code_Summary>" not in texts:
        raise InputError(f"{name} lacks the line </Code_Summary>, so it may be cut short. Copy it again.")
    return iter([first[texts.index("<Code_Summary>") + 1 : texts.index("</Code_Summary>")]])


@contextmanager
def open_table(
    source: Source, sheet: str | None = None, numeric: bool = False, most: int = MAX_ROWS
) -> Iterator[Table]:
    """Open text, packed or not, or a workbook. `numeric` says that most cells are numbers; `most` limits the rows."""
    name = files.name_of(source)
    with files.opened(source) as file, ExitStack() as stack:
        if not isinstance(source, Member) and (size := files.workbook_bytes(file)) is not None:
            stream, chosen, others = stack.enter_context(sheet_text(files.expanded(source), size, sheet, numeric))
            table = Table(name, files.read_lines(stream, name, most), numeric, chosen)
            table.other_sheets = others
        elif sheet is not None:
            raise InputError(f"{name} is not a workbook, so it has no sheets. Leave out `sheet`.")
        else:
            table = Table(name, files.read_lines(files.unpacked(file, name, stack), name, most), numeric)
            whole = source.size if isinstance(source, Member) else files.expanded(source).stat().st_size
            table.share_read = lambda: file.tell() / whole
        yield table


def count_rows(source: Source) -> Iterator[int]:
    """The running count of a text file's rows, in little memory."""
    with files.opened(source) as file, ExitStack() as stack:
        name = files.name_of(source)
        yield from itertools.accumulate(map(len, files.read_lines(files.unpacked(file, name, stack), name, MAX_ROWS)))
