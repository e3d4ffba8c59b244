"""Read a sample sheet and match it to a matrix by name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from cybridge import progress
from cybridge.errors import InputError
from cybridge.model import id_text
from cybridge.model.columns import CODE
from cybridge.reading.ids import numbered
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.numbers import NO_VALUE, NUMBER, WORD, classify
from cybridge.reading.tables.roles import counts_up
from cybridge.reading.tables.table import Table, open_table
from cybridge.wording import count, listed, shown

_MOST_TRAITS = 1000
_UNKNOWN = ("unknown", "not available", "[not available]", "not reported", "not applicable", "[not applicable]")
_FILE_ENDING = re.compile(
    r"(?:[._]?aligned|[._]sorted\w*+|\.out|[._]counts?|\.(?:[bs]am|cram|cel|txt|tsv|tab|gz)){1,6}$", re.I
)


def read_samples(source: PathLike | pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """A sample sheet's rows for the samples `names`, in that order: numeric columns as numbers, the others as text.

    The column of sample names is the one that matches best. A sample that the sheet lacks is an error, and rows for
    other samples are set aside with a warning.
    """
    index = pd.Index([str(name) for name in names], name="sample")
    if isinstance(source, pd.DataFrame | pd.Series):
        frame = pd.DataFrame(source).infer_objects()
        frame = frame.set_axis(numbered(map(str, frame.columns)), axis=1)
        text = frame.astype(object).map(id_text)
        text.insert(0, numbered([*frame.columns, "index"])[-1], [id_text(one) for one in frame.index])
        ids, rows = _match(text, list(index), "The sample sheet")
        return pd.DataFrame({name: _plain(frame[name].iloc[rows]) for name in frame if name != ids}, index=index)
    with open_table(source) as table:
        cells = _cells(table, list(index))
    ids, rows = _match(cells, list(index), table.name)
    sheet = pd.DataFrame({name: _typed(table, cells[name].iloc[rows]) for name in cells if name != ids}, index=index)
    progress.note(f"Read {table.name} as {table.form}, with the samples' names from {shown(ids)}.")
    return sheet


def _loosely(name: str) -> str:
    """A name without what programs add or change: a folder, a file's ending, and R's X and dots."""
    name = unicodedata.normalize("NFC", name)
    if _FILE_ENDING.search(name[-40:]):
        name = _FILE_ENDING.sub("", re.split(r"[/\\]", name[-200:])[-1])
    return re.sub(r"^X(?=\d)", "", re.sub(r"[\W_]", ".", name))


def _roughly(name: str) -> str:
    """Enough to find the column of names, though not to pair them."""
    return _loosely(name).lstrip("0")


def _hits(lines: Iterable[np.ndarray], names: list[str]) -> np.ndarray:
    """How many of the samples each line of cells names. Unless one names them all, rough matches count too."""
    exact, sets = set(names), [set(line) - {""} for line in lines]
    hits = np.array([len(exact & cells) for cells in sets])
    if len(exact) in hits:
        return hits
    rough = set(map(_roughly, names))
    return np.array([len(rough.intersection(map(_roughly, cells))) for cells in sets]) + hits / (len(exact) + 1)


def _cells(table: Table, names: list[str]) -> pd.DataFrame:
    """The sheet as named columns of text with a row per sample, also if it has a column per sample."""
    if table.geo or table.width > max(_MOST_TRAITS, 2 * len(names)):
        raise _is_matrix(table)
    first = table.first_row()
    if _hits(table.grid[first : first + 3], names).max() >= max(2, _hits(table.grid.T, names).max() + 1):
        cells = table.columns(range(table.width), first, table.width).T
        if cells.shape[1] > _MOST_TRAITS:
            raise _is_matrix(table)
        headers, cells = list(cells.iloc[0]), cells.iloc[1:].set_axis([table.head.lines[first]] * (table.width - 1))
    else:
        headers, start = _header(table, names)
        cells = table.columns(range(len(headers)), start, len(headers))
    cells = cells.set_axis(numbered(header or f"column_{at + 1}" for at, header in enumerate(headers)), axis=1)
    row_numbers = [cells.columns[0]] if not headers[0] and counts_up(list(cells.iloc[:, 0])) else []
    return cells.drop(
        columns=[
            name
            for name in cells
            if not cells[name].any() or (name in row_numbers and names[0] not in set(cells[name]))
        ]
    )


def _is_matrix(table: Table) -> InputError:
    return InputError(
        f"{table.name} looks like an expression matrix, not a sample sheet. A sheet has a row per sample: its name, "
        f"then up to {_MOST_TRAITS:,} columns such as condition or age."
    )


def _header(table: Table, names: list[str]) -> tuple[list[str], int]:
    """The header is the row above the samples that names the most columns; of equals, the first."""
    rough = set(map(_roughly, names))
    column = table.grid[:, np.argmax(_hits(table.grid.T, names))]
    first = next((row for row, cell in enumerate(column) if cell and _roughly(cell) in rough), len(column) - 1)
    rows = [row for row in range(first) if table.could_head(row)]
    if not rows:
        return [""] * table.width, min(first, table.first_row())
    row = max(rows, key=lambda row: (len(set(table.names(row)[1:]) - {""}), not table.comments[row], -row))
    return table.names(row), row + 1


def _match(cells: pd.DataFrame, names: list[str], sheet: str) -> tuple[str, list[int]]:
    """The column of sample names, and the row of each sample."""
    hits = _hits(cells.to_numpy().T, names)
    if not hits.any():
        example = listed(cells.iloc[:3, 0]) if cells.size else "nothing"
        raise InputError(
            f"{sheet} names none of the matrix's samples ({listed(names, 3)}); its first column has {example}. Add a "
            "column with the names as the matrix has them."
        )
    ids, wanted = cells.columns[np.argmax(hits)], set(names)
    rows: dict[str, int] = {}
    for row, name in enumerate(cells[ids]):
        if rows.setdefault(name, row) != row and name in wanted and not cells.iloc[row].equals(cells.iloc[rows[name]]):
            raise InputError(f"{sheet} has rows that differ for the sample {shown(name)}. Keep one row per sample.")
    paired = _pair(
        [name for name in names if name not in rows], [one for one in rows if one and one not in wanted], sheet
    )
    return ids, [rows[paired.get(name, name)] for name in names]


def _pair(absent: list[str], spare: list[str], sheet: str) -> dict[str, str]:
    """Pair the names that only the matrix has with those that only the sheet has, where there is just one way."""
    loose = {_loosely(name): name for name in spare}
    claims = Counter(map(_loosely, spare + absent))
    paired = {name: loose[_loosely(name)] for name in absent if _loosely(name) in loose and claims[_loosely(name)] == 2}
    taken = {*paired, *paired.values()}
    absent, spare = ([name for name in side if name not in taken] for side in (absent, spare))
    if absent:
        remedy = "Correct the names, add the rows (cells may be empty), or leave samples out with `skip_columns`."
        if {name.lstrip("0") for name in absent} & {name.lstrip("0") for name in spare}:
            remedy = "A spreadsheet may have dropped leading zeros: format the names as text and type them again."
        others = f" Only in the sheet: {listed(spare, 10)}." if spare else ""
        raise InputError(
            f"{sheet} lacks {count(len(absent), 'sample')} of the matrix: {listed(absent, 10)}.{others} {remedy}"
        )
    if paired:
        pairs = "; ".join(f"{shown(one)} = {shown(other)}" for one, other in list(paired.items())[:2])
        progress.warn(f"{sheet} spells {count(len(paired), 'sample')} differently, and was matched thus: {pairs}.")
    if spare:
        progress.warn(f"Set aside {count(len(spare), 'row')} of {sheet} that the matrix lacks: {listed(spare, 10)}.")
    return paired


def _plain(column: pd.Series) -> np.ndarray:
    if column.dtype.kind in "iu" and not column.hasnans:
        return column.to_numpy(int)
    if column.dtype.kind in "fiu":
        return column.to_numpy(float, na_value=np.nan)
    return np.array([np.nan if gap else str(cell) for cell, gap in zip(column, column.isna(), strict=True)], object)


def _typed(table: Table, cells: pd.Series) -> np.ndarray:
    """Numbers if the column is one of measurements, where a stray word is an error. Codes such as 007 stay text."""
    texts = np.array([" ".join(unicodedata.normalize("NFC", text).split()) for text in cells], object)
    kinds = classify(pa.array(texts, pa.string()), _UNKNOWN)
    numbers, words = texts[kinds == NUMBER], texts[kinds == WORD]
    measured = len(set(numbers)) >= 5 and len(words) <= len(numbers) / 4 and not CODE.search(str(cells.name))
    all_numbers = len(numbers) and not len(words) and not any(text.lower() == "none" for text in texts)
    if (measured or all_numbers) and not any(re.match(r"0\d|\d{16}", number) for number in numbers):
        values = table.numbers(cells.to_frame(), _UNKNOWN)[:, 0]
        values = np.where(np.isinf(values), np.nan, values)
        return values.astype(int) if ((values == np.rint(values)) & (np.abs(values) < 2**53)).all() else values
    spellings = Counter(word.lower() for word in set(words))
    if mixed := sorted(word for word in set(words) if spellings[word.lower()] > 1):
        progress.warn(
            f"In {shown(cells.name)!r} of {table.name}, {listed(mixed)} count as different. Use one spelling."
        )
    return np.array([np.nan if text.lower() in NO_VALUE else text for text in texts], object)
