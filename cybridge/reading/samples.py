"""Read a sample sheet and match it to a matrix by name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from cybridge import progress
from cybridge.errors import InputError
from cybridge.model import id_text
from cybridge.reading.ids import numbered
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.headings import TRAIT
from cybridge.reading.tables.numbers import NO_VALUE
from cybridge.reading.tables.roles import counts_up
from cybridge.reading.tables.table import Table, open_table
from cybridge.reading.traits import GEO_NAMES, UNKNOWN, geo_cells, own_sheet, spread_characteristics, typed
from cybridge.wording import count, listed, shown

_MOST_TRAITS = 1000
_MOST_PAIRED = 5000  # samples that are looked for within longer names
_OF_A_RUN = re.compile(r"(?<![a-z])(runs?|fastq|fq|bam|lane|file(name|path)?s?|unit|reads?|r[12])(?![a-z])", re.I)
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
        cells = spread_characteristics(text.mask(text.isna() | (text == "nan"), ""))
        ids, rows, differing = _match(cells, list(index), "The sample sheet")
        columns = {name: frame[name] if name in frame else _inferred(cells[name]) for name in cells.columns[1:]}
        sheet = {name: _plain(column.iloc[rows]) for name, column in columns.items() if name not in (ids, *differing)}
        return pd.DataFrame(sheet, index=index)
    with open_table(source) as table:
        cells = geo_cells(table) if table.geo else spread_characteristics(_cells(table, list(index)))
    ids, rows, differing = _match(cells, list(index), table.name)
    cells = cells.iloc[rows].drop(columns=[ids, *differing, *GEO_NAMES * table.geo], errors="ignore")
    form = "a GEO series matrix" if table.geo else table.form
    progress.note(f"Read {table.name} as {form}, with the samples' names from the column {shown(ids)!r}.")
    if table.geo and (traits := own_sheet(table, cells)) is not None:
        return traits.set_axis(index)
    return pd.DataFrame({name: typed(table, cells[name]) for name in cells}, index=index)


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
    roughly = np.array([len(rough.intersection(map(_roughly, cells))) for cells in sets])
    if not roughly.any():
        parts = _parts(names)
        roughly = np.array([len(set(_within(parts, cells).values())) for cells in sets])
    return roughly + hits / (len(exact) + 1)


def _parts(names: Sequence[str]) -> dict[str, list[str]]:
    """Each name's runs of whole words that hold a letter, the longest first: "LFQ intensity WT_1" has "WT.1"."""
    parts = {}
    for name in names if len(names) <= _MOST_PAIRED else ():
        words = re.findall(r"[^\W_]+", name)[-24:]
        runs = (
            ".".join(words[at : at + size]) for size in range(len(words), 0, -1) for at in range(len(words) - size + 1)
        )
        parts[name] = [run for run in runs if not run.replace(".", "").isdecimal()]
    return parts


def _within(parts: dict[str, list[str]], cells: Iterable[str]) -> dict[str, str]:
    """For each of the matrix's names that holds one of the `cells`, the longest that it holds."""
    known = {".".join(re.findall(r"[^\W_]+", _loosely(cell))): cell for cell in cells}
    found = {name: next((known[run] for run in runs if run in known), "") for name, runs in parts.items()}
    return {name: cell for name, cell in found.items() if cell}


def _cells(table: Table, names: list[str]) -> pd.DataFrame:
    """The sheet as named columns of text with a row per sample, also if it has a column per sample."""
    if table.width > max(_MOST_TRAITS, 2 * len(names)):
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
    found = {cell for cell in column if cell and _roughly(cell) in rough} or set(
        _within(_parts(names), column).values()
    )
    first = next((row for row, cell in enumerate(column) if cell in found), len(column) - 1)
    rows = [row for row in range(first) if table.could_head(row)]
    if not rows:
        return [""] * table.width, min(first, table.first_row())
    row = max(rows, key=lambda row: (len(set(table.names(row)[1:]) - {""}), not table.comments[row], -row))
    return table.names(row), row + 1


def _match(cells: pd.DataFrame, names: list[str], sheet: str) -> tuple[str, list[int], list[str]]:
    """The column of sample names, the row of each sample, and the columns that describe its runs and not itself."""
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
        rows.setdefault(name, row)
    absent, spare = [name for name in names if name not in rows], [one for one in rows if one and one not in wanted]
    paired = _pair(absent, spare, sheet, none_alike=len(absent) == len(names))
    own = [paired.get(name, name) for name in names]
    return ids, [rows[name] for name in own], _of_runs(cells[cells[ids].isin(own)], ids, sheet)


def _of_runs(cells: pd.DataFrame, ids: str, sheet: str) -> list[str]:
    """The sheets of SRA and nf-core have a row for each run of a sample. Other rows of one sample must agree."""
    repeated = cells[cells[ids].duplicated(keep=False)]
    differs = repeated.groupby(ids, sort=False).nunique() > 1
    differing = list(differs.columns[differs.any()])
    if not differing:
        return []
    by_run = any(_OF_A_RUN.search(name) and differs[name].mean() >= 0.5 for name in differing)
    if faulty := [name for name in differing if not by_run or name in TRAIT]:
        raise InputError(
            f"{sheet} has rows that differ for the sample {shown(differs[faulty[0]].idxmax())}, in {listed(faulty)}. "
            "Correct them, or keep one row per sample."
        )
    progress.note(
        f"{sheet} has several runs of a sample. Set aside what differs between them: {listed(differing, 12)}."
    )
    if rare := [name for name in differing if differs[name].mean() < 0.5]:
        progress.warn(f"Only a few samples' runs differ in {listed(rare)}. If that is a slip in {sheet}, correct it.")
    return differing


def _pair(absent: list[str], spare: list[str], sheet: str, none_alike: bool) -> dict[str, str]:
    """Pair the names that only the matrix has with those that only the sheet has, where there is just one way."""
    loose = {_loosely(name): name for name in spare}
    claims = Counter(map(_loosely, spare + absent))
    paired = {name: loose[_loosely(name)] for name in absent if _loosely(name) in loose and claims[_loosely(name)] == 2}
    if none_alike and not paired and len(set((held := _within(_parts(absent), spare)).values())) == len(held):
        paired = held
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
        progress.warn(f"{sheet} spells {count(len(paired), 'sample')} differently, and was matched as: {pairs}.")
    if spare:
        progress.warn(f"Set aside {count(len(spare), 'row')} of {sheet} that the matrix lacks: {listed(spare, 10)}.")
    return paired


def _plain(column: pd.Series) -> np.ndarray:
    if column.dtype.kind in "iu" and not column.hasnans:
        return column.to_numpy(int)
    if column.dtype.kind in "fiu":
        return column.to_numpy(float, na_value=np.nan)
    return np.array([np.nan if gap else str(cell) for cell, gap in zip(column, column.isna(), strict=True)], object)


def _inferred(cells: pd.Series) -> pd.Series:
    known = cells.mask(cells.str.lower().isin([*NO_VALUE, *UNKNOWN]))
    numbers = pd.to_numeric(known, errors="coerce")
    return numbers if numbers.count() == known.count() else cells.mask(cells.str.lower().isin(NO_VALUE))
