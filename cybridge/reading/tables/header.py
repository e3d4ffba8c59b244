"""Find the row of a matrix that names its columns, and the row where its values begin."""

import re
from dataclasses import dataclass

import numpy as np

from cybridge.errors import InputError
from cybridge.reading.tables import headings
from cybridge.reading.tables.numbers import EMPTY, MISSING, NUMBER, WORD
from cybridge.reading.tables.table import Table
from cybridge.wording import count, listed

_FAULTY_NUMBER = re.compile(r"[-<>(~$]*[\d.,]+[-%)*]*")


@dataclass(frozen=True)
class Header:
    """`row` is None in a file without a header.

    A GCT file says how many columns come before its samples (`described`), and how many genes it has (`declared`).
    """

    row: int | None
    start: int
    names: list[str]
    described: int = 0
    declared: int | None = None


def shape_of(name: str) -> str:
    """What names of one series share: GSM12 and GSM345 both give GSM0."""
    return re.sub(r"\d+", "0", name)


def find_header(table: Table, line: int | None) -> Header:
    """`line` is the user's own choice."""
    if table.grid[0, 0].startswith("%%MatrixMarket"):
        raise InputError(f"{table.name} is a Matrix Market file, which has no gene ids. Save the data as h5ad.")
    if line is None and re.fullmatch(r"#1[.,][23]", table.grid[0, 0]):
        return _gct(table)
    if line is None and (export := _nanostring(table)):
        return export
    search = _Search(table)
    if line is None:
        return search.best()
    if line == 0:
        return Header(None, search.first, [""] * search.width)
    if line not in table.head.lines[:-1]:
        raise InputError(f"`header_line` names {table.place(line)}, which is empty or has no rows close below it.")
    return search.at(int(np.searchsorted(table.head.lines, line)))


def _gct(table: Table) -> Header:
    sizes = [int(one) for one in re.findall(r"\d{1,9}", " ".join(table.grid[1:2].ravel()))]
    if len(table.head) < 3 or len(sizes) not in (2, 4):
        raise InputError(f"{table.name} starts as a GCT file, but lacks the line with its size or the header.")
    genes, samples, about_genes, about_samples = [*sizes, 1, 0][:4]
    names = _trimmed(table.head.row(2))
    if len(names) != 1 + about_genes + samples:
        raise InputError(
            f"Line 2 of {table.name} promises {count(samples, 'sample')}, but the header has "
            f"{len(names) - 1 - about_genes}. Correct that line, or pass `header_line={table.head.lines[2]}`."
        )
    return Header(2, 3 + about_samples, names, 1 + about_genes, genes)


def _nanostring(table: Table) -> Header | None:
    """NanoString's collected files name the samples among their attributes, far above the row that heads the probes."""
    labels = [headings.key(cell) for cell in table.grid[:60, 0]]
    if "reportercounts" not in labels or "codeclass" not in labels:
        return None
    row = labels.index("codeclass")
    named = [_trimmed(table.head.row(labels.index(one))) for one in ("sampleid", "filename") if one in labels]
    names = max(named, key=lambda names: len(set(names) - {""}), default=[])
    return Header(row, row + 1, table.head.row(row)[:3] + names[3:]) if names else None


def _trimmed(names: list[str]) -> list[str]:
    return names[: max((at + 1 for at, name in enumerate(names) if name), default=0)]


class _Search:
    """`numeric` marks the columns of numbers, `width` counts those in use, and `first` is the first row of numbers."""

    def __init__(self, table: Table) -> None:
        self.table, self.grid, self.kinds, self.body = table, table.grid, table.kinds, table.body
        self.usual_width = int(np.sort(table.head.widths[self.body])[len(self.body) // 2])
        body = self.kinds[self.body] * (np.arange(table.width) < self.usual_width)
        numbers, words = (body == NUMBER).sum(axis=0), (body == WORD).sum(axis=0)
        self.numeric = (numbers >= words) & (numbers > 0)
        self.numeric[0] &= not self.numeric[1:].any()
        if len(table.head) < 2 or not self.numeric.any():
            raise self._no_numbers()
        self.width = int(np.flatnonzero((body != EMPTY).any(axis=0))[-1]) + 1
        filled = (self.kinds[:, self.numeric] != EMPTY).sum(axis=1)
        words = (self.kinds[:, self.numeric] == WORD).sum(axis=1)
        self.wide = (filled > (self.numeric.sum() - 1) / 2) & (
            table.head.widths >= min(self.usual_width, self.width) - 1
        )
        self.first = int(np.argmax(self.wide & (filled > 0) & (words <= filled / 2) & ~table.comments))

    def _no_numbers(self) -> InputError:
        table = self.table
        if table.geo:
            return InputError(f"{table.name} has no values. For sequencing, GEO keeps them in supplementary files.")
        return InputError(
            f"{table.name} has no columns of numbers when read as {table.form}; one of its rows is: "
            f"{listed(table.head.row(len(table.head) - 1), 4)}. A matrix has a header, then a row per gene."
        )

    def best(self) -> Header:
        table, first = self.table, self.first
        titled = [row for row, corner in enumerate(self.grid[: first + 30, 0]) if corner in headings.GENE_ID]
        if titled and titled[0] > first and (self.kinds[titled[0], self.numeric] == WORD).all():
            return self.at(titled[0])  # Totals or other figures of the samples stand above it.
        widest = table.head.widths[first:].max()
        rows = [row for row in range(first) if self.wide[row] and not self.kinds[row, widest:].any()]
        rows = [row for row in rows if not table.comments[row] or table.head.widths[row] >= self.width]
        if self._first_row_names_columns(rows):
            rows.append(first)
        if rows:
            return self.at(max(rows, key=self._merit))
        if first and not table.comments[first - 1] and table.head.widths[first - 1] > max(2, self.width / 2):
            raise InputError(
                f"The header in {table.place(table.head.lines[first - 1])} has {table.head.widths[first - 1]} names, "
                f"but the rows have {self.width} cells. Name each column once; put quotes around names with spaces."
            )
        if self.width > 2 and not self._is_gene(first):
            line = table.head.lines[first]
            raise InputError(
                f"It is unclear whether {table.place(line)} ({listed(self.grid[first, : self.width], 4)}) names the "
                f"samples or is a gene. Pass `header_line={line}` if it names them, or `header_line=0` if no line does."
            )
        return Header(None, first, [""] * self.width)

    def _is_gene(self, row: int) -> bool:
        name = self.grid[row, 0]
        alike = np.mean([shape_of(other) == shape_of(name) for other in self.grid[self.body, 0]])
        return bool(headings.SUMMARY_ROW.fullmatch(name) or (alike > 0.2 and re.search(r"\d", name)))

    def _first_row_names_columns(self, above: list[int]) -> bool:
        """Whether the first row of numbers is a header, such as one of time points."""
        row, numeric = self.first, self.numeric
        corner, cells = self.grid[row, 0], self.grid[row, numeric]
        if next((cell for cell in self.grid[row] if cell), "") in headings.GENE_ID and not self._is_gene(row):
            return not any(self.grid[other, 0].lstrip("#") in headings.GENE_ID for other in above)
        if above:
            return False
        if self.table.head.widths[row] == self.usual_width - 1 or any(
            cell in headings.ANNOTATION for cell in cells[:9]
        ):
            return True
        if self._is_gene(row):
            return False
        if corner in headings.SAMPLE_ID or corner in headings.TRAIT or (not corner and self.kinds[self.body, 0].any()):
            return True
        if self.kinds[row, 0] == WORD and (self.kinds[self.body, 0] == NUMBER).all():
            return True
        figures = cells[self.kinds[row, numeric] != WORD]
        if len(set(cells)) < len(cells) or not all(re.fullmatch(r"[0-9]{1,15}", cell) for cell in figures):
            return False
        whole = np.mean([cell.isdecimal() for cell in self.grid[self.body[:20]][:, numeric].ravel()])
        rising = len(figures) >= 8 and (np.diff(figures.astype(int)) > 0).all()
        padded = any(re.match(r"0\d", cell) for cell in figures)
        return bool(len(figures) < len(cells) or rising or padded or (len(cells) >= 3 and whole < 0.05))

    def _merit(self, row: int) -> tuple[bool, bool, int, bool, int]:
        """Of several rows above the values, the header is the one that tells the samples apart."""
        corner = self.grid[row, 0]
        one_short = self.table.head.widths[row] == self.usual_width - 1
        distinct = len(set(self.grid[row, self.numeric]) - {""}) + int(one_short)
        titled = corner in headings.GENE_ID or corner == "GID"
        return titled or not self.table.comments[row], corner not in headings.TRAIT, distinct, titled, row

    def at(self, row: int) -> Header:
        start = row + 1
        while start < len(self.grid) - 1 and self._describes_samples(start, row):
            start += 1
        return Header(row, start, self._names(row))

    def _describes_samples(self, row: int, header: int) -> bool:
        """Whether a row under the header gives the samples' groups, units or weights. AID is also a gene."""
        name, kinds = self.grid[row, 0], self.kinds[row, self.numeric]
        if name in headings.TRAIT:
            return name != "AID" or "GID" in self.grid[header, :1] or self.grid[row, self.numeric][0].startswith("ARRY")
        if row <= header + 2 and name in headings.GENE_ID and (kinds == EMPTY).all():
            return True  # pandas gives the index's name a row of its own under a header of several rows.
        enough = (kinds == WORD).sum() > (max(1, (kinds == MISSING).sum()) if name else 0)
        faulty = all(map(_FAULTY_NUMBER.fullmatch, self.grid[row, self.numeric]))
        return bool(enough and not (kinds == NUMBER).any() and not faulty)

    def _names(self, row: int) -> list[str]:
        """The header's names over their columns. R's write.table names no first column; Excel then pads the row."""
        cells = self.table.head.row(row)
        cells[0] = cells[0].lstrip("#").strip()
        names = _trimmed(cells)
        if len(names) != self.width - 1 or not names:
            return names + [""] * (self.width - len(names))
        first, second = names[0], self.kinds[self.body, 1]
        if first in headings.GENE_ID:
            shifted = (
                (second == WORD).any()
                or first.lower().startswith("entrez")
                or (first in headings.NUMBERED_ID and (self.kinds[self.body, 0] == NUMBER).all())
            )
            shifted = shifted and self.numeric[self.width - 1]
        elif len(cells) < self.width:
            shifted = True
        else:
            alike = any(shape_of(first) == shape_of(name) or first[:3] == name[:3] for name in names[1:])
            shifted = bool(first) and alike and self.numeric[self.width - 1]
        return ["", *names] if shifted else [*names, ""]
