"""Decide which column of a matrix holds the ids, which are samples, and which only describe the genes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.options.expression import ReadOptions
from cybridge.reading.ids import samples_are_rows
from cybridge.reading.tables import headings, measures
from cybridge.reading.tables.header import Header, shape_of
from cybridge.reading.tables.numbers import NUMBER, WORD
from cybridge.reading.tables.table import Table
from cybridge.wording import listed, shown

_ENDS = 200  # columns at an end of a table, among which are those that are no samples
_MOST_TRAITS = 30


@dataclass(frozen=True)
class Roles:
    """Positions of columns.

    Attributes
    ----------
    values
        The samples, or the genes if `transposed`. The user `insisted` on some, and some have `ambiguous` names.
    flags
        Columns, each with the cells in it that rule a row out.
    traits, sample_names
        With samples in rows, the columns about them. With a row for each gene and sample, those that name the sample.
    skipped_rows
        What `skip_columns` says of samples that are not columns.
    """

    ids: int
    symbols: int | None
    values: list[int]
    aside: list[int]
    insisted: set[int]
    ambiguous: list[int]
    flags: dict[int, re.Pattern[str]]
    traits: list[int]
    sample_names: list[int]
    measure: measures.Choice
    proteins: bool
    transposed: bool
    skipped_rows: list[str]

    @property
    def carried(self) -> set[int]:
        """The columns whose text is needed beside the ids."""
        return {*self.flags, *self.traits, *self.sample_names, *([] if self.symbols is None else [self.symbols])}


def label(names: Sequence[str], column: int) -> str:
    return names[column] or f"column {column + 1}"


def handle(names: Sequence[str], column: int) -> str:
    """What names this column and no other in `skip_columns`."""
    name = names[column]
    return name if name and "*" not in name and names.count(name) == 1 else str(column + 1)


def counts_up(cells: Sequence[str] | np.ndarray) -> bool:
    """Row numbers, as R and pandas write them."""
    return (
        len(cells) > 1 and cells[0] in ("0", "1") and list(cells) == [str(int(cells[0]) + n) for n in range(len(cells))]
    )


def id_columns(table: Table, names: Sequence[str], start: int, taken: Collection[int] = ()) -> list[int]:
    """The columns of a table about genes that may hold their ids: row names, those headed as ids, then any text."""
    free = [
        at for at in table.used(start) if at not in taken and at < len(names) and names[at] not in headings.ANNOTATION
    ]
    named = [at for at in free if names[at] in headings.GENE_ID]
    text = [at for at in free if table.is_text(at, start)]
    whole = [
        at
        for at in free[:1]
        if all(map(str.isdecimal, table.grid[start:, at])) and not counts_up(table.grid[start:, at])
    ]
    row_names = [0] if text[:1] == [0] and not names[0] else []
    if not named + text + whole:
        raise InputError(
            f"There is no column of gene ids in {table.name}. Add one headed 'gene'; in R, keep the row names."
        )
    return list(dict.fromkeys(row_names + named + text + whole))


def assign_roles(table: Table, header: Header, options: ReadOptions) -> Roles:
    names = header.names
    rows = np.flatnonzero(~table.comments & (table.kinds == NUMBER).any(axis=1))
    rows = rows[rows >= header.start]
    rows = rows[[not headings.SUMMARY_ROW.fullmatch(cell) for cell in table.grid[rows, 0]]] if len(rows) else rows
    padding = ((0, 0), (0, max(0, len(names) - table.width)))
    cells, kinds = np.pad(table.grid[rows], padding, constant_values=""), np.pad(table.kinds[rows], padding)
    numbers, words = (kinds == NUMBER).sum(axis=0), (kinds == WORD).sum(axis=0)
    if options.id_column is not None:
        ids = min(chosen(names, [options.id_column], table.name))
    else:
        ids = int(header.described > 1 and counts_up(cells[:, 0]))
        ids = ids if header.described else _id_column(table, names, cells, numbers, words)
    others = [column for column in range(len(names)) if column != ids]
    transposed = options.transpose
    if transposed is None:
        transposed = samples_are_rows(list(cells[:, ids]), [names[column] for column in others if numbers[column]])
    # With samples in rows, a name that fits no column is a sample's, which is left out once the matrix is turned.
    later = [one for one in options.skip_columns if transposed and not any(fits(name, one) for name in names)]
    skipped, insisted = _settled(names, [one for one in options.skip_columns if one not in later], options, table.name)
    proteins = measures.are_proteins(names[:_ENDS] + names[-_ENDS:])
    flags = {} if transposed else _flag_columns(names, others, proteins)
    naming = [] if transposed else _sample_name_columns(names, others, words > numbers)
    text = _text_columns(names, others, cells, kinds)

    values: list[int] = []
    ambiguous = [] if transposed else [one for one in ambiguous_columns(names) if one != ids and not words[one]]
    for column in others:
        numbers_rows = not values and names[column] in headings.ROW_NUMBER and counts_up(cells[:, column])
        if column in insisted or 0 < header.described <= column:
            is_value = True
        elif column < header.described or numbers_rows or column in flags or column in naming or column in text:
            is_value = False
        else:
            describes = _is_trait(names, column, text) if transposed else annotates(names, column, cells)
            # Among the samples, a column with many words is still a sample if it has numbers too, so they get named.
            is_value = column in ambiguous or (
                not describes and words[column] <= numbers[column] * (4 if values else 1)
            )
        if is_value and column not in skipped:
            values.append(column)
    measure = measures.Choice(values)
    if not transposed and not header.described:
        summaries = group_summaries([names[one] for one in values])
        values = [one for one in values if one in insisted or one in ambiguous or names[one] not in summaries]
        measure = _one_measure(table, header, values, proteins, insisted, cells)
        values = sorted({*measure.columns, *insisted.intersection(values)})
    if not values:
        raise InputError(
            f"{table.name} has no samples: its columns ({listed(label(names, one) for one in others)}) are text, are "
            "left out or describe the genes. Name any that are samples with `keep_columns`."
        )
    aside = [one for one in sorted(set(others) - set(values)) if names[one] or cells[:, one].any()]
    return Roles(
        ids=ids,
        symbols=None if transposed else _symbol_column(names, cells, [one for one in aside if words[one]], ids, header),
        values=values,
        aside=aside,
        insisted=insisted,
        ambiguous=[one for one in ambiguous if not header.described],
        flags={
            column: mark
            for column, mark in flags.items()
            if column in aside and names[column] not in options.skip_columns
        },
        traits=[one for one in aside if names[one] not in headings.ROW_NUMBER][:_ENDS] if transposed else [],
        sample_names=naming,
        measure=measure,
        proteins=proteins,
        transposed=transposed,
        skipped_rows=later,
    )


def _settled(names: list[str], skip: list[str], options: ReadOptions, file: str) -> tuple[set[int], set[int]]:
    """The columns to skip and those to keep. Of two patterns that name a column, the narrower one holds."""
    keep: dict[int, bool] = {}
    named = [(chosen(names, [one], file), True) for one in options.keep_columns]
    named += [(chosen(names, [one], file), False) for one in skip]
    for columns, kept in sorted(named, key=lambda one: -len(one[0])):
        keep |= dict.fromkeys(columns, kept)
    return {at for at in keep if not keep[at]}, {at for at in keep if keep[at]}


def _flag_columns(names: list[str], columns: list[int], proteins: bool) -> dict[int, re.Pattern[str]]:
    known = headings.PROBE_FLAGS | (headings.PROTEIN_FLAGS if proteins else {})
    ends = columns if proteins else columns[:_ENDS]
    return {at: re.compile(mark, re.I) for at in ends for heading, mark in known.items() if names[at] in heading}


def _sample_name_columns(names: list[str], columns: list[int], is_text: np.ndarray) -> list[int]:
    """The first column of text that is headed as a sample's name would be, or else a condition and a replicate."""
    ranks = {at: headings.OF_SAMPLE.rank(names[at]) for at in columns[:_ENDS]}
    texts = sorted((at for at in ranks if ranks[at] == 0 and is_text[at]), key=lambda at: "cond" in names[at].lower())
    if texts and "cond" in names[texts[0]].lower():
        return texts[:1] + [at for at in ranks if ranks[at] == 1]
    return texts[:1]


def _text_columns(names: list[str], columns: list[int], cells: np.ndarray, kinds: np.ndarray) -> set[int]:
    """Those of nothing but words, and those of many different words, such as bands, under a name of their own."""
    worded = np.flatnonzero((kinds == WORD).any(axis=0)).tolist()
    shapes = Counter(shape_of(names[at]) for at in columns) if worded else Counter()
    return {
        at
        for at in worded
        if NUMBER not in kinds[:, at]
        or (shapes[shape_of(names[at])] == 1 < max(shapes.values()) and len(set(cells[kinds[:, at] == WORD, at])) >= 5)
    }.intersection(columns)


def chosen(names: Sequence[str], patterns: Sequence[str], file: str) -> set[int]:
    """The columns that the user named: by name, by a pattern with *, or by number."""
    columns = set()
    for pattern in patterns:
        found = [at for at, name in enumerate(names) if fits(name, pattern)]
        found = found or [at for at in range(len(names)) if str(at + 1) == pattern]
        if not found:
            raise InputError(f"{file} has no column {shown(pattern)!r}. It has: {listed(filter(None, names), 12)}.")
        columns.update(found)
    return columns


def fits(name: str, pattern: str) -> bool:
    """Only * is special: samples' names hold brackets often enough."""
    return fnmatchcase(name, pattern.replace("[", "[[]").replace("?", "[?]"))


def _id_column(table: Table, names: list[str], cells: np.ndarray, numbers: np.ndarray, words: np.ndarray) -> int:
    """The first column in use, unless it numbers the rows, describes the genes or is a sample."""
    used = [column for column in range(len(names)) if numbers[column] + words[column]]
    if "id" in names and measures.are_proteins(names):  # MaxQuant's row numbers
        used = [column for column in used if names[column] != "id" or words[column]]
    if len(used) < 2:
        return 0
    first, second = used[:2]
    if names[first] == "GID":
        return second
    named = [one for one in used if names[one] in headings.GENE_ID or names[one] in headings.SAMPLE_ID]
    texts = [one for one in used if words[one] > numbers[one] and names[one] not in headings.ANNOTATION]
    genes = [one for one in texts if names[one] in headings.GENE_ID]
    if genes and names[first] in headings.OF_SAMPLE and not _could_be_ids(cells[:, first]):
        return genes[0]
    if first in texts and first not in named:  # Classes of genes repeat: a few of them, or many beside a headed column.
        repeats = len(cells) / len(set(cells[:, first]))
        rivals = named + texts if repeats >= 5 else genes if repeats >= 1.5 and names[first] else []
        return next((one for one in rivals if _could_be_ids(cells[:, one])), first)
    if first in named:
        return first
    other = next(iter(named + [one for one in texts if _could_be_ids(cells[:, one])]), None)
    if other is None and first and names[0] in headings.GENE_ID:
        raise InputError(f"The column {shown(names[0])!r} of {table.name} is empty. Fill it in, or pass `id_column`.")
    like_a_sample = bool(names[first]) and any(shape_of(names[first]) == shape_of(names[one]) for one in used[1:])
    plausible = _could_be_ids(cells[:, first]) and not like_a_sample
    if other is None:
        if plausible or words[first] > numbers[first]:
            return first
        raise InputError(
            f"{table.name} seems to have no gene ids: its first column ({label(names, first)}) holds values such as "
            f"{listed(cells[:3, first])}. Add a column of ids, or pass `id_column='{first + 1}'` if these are the ids."
        )
    if not plausible or names[first] in headings.ANNOTATION or (other != second and named):
        return other
    # Whole numbers beside a column of names are Entrez ids, or row numbers. R keeps those through a filter, so they
    # rise without counting up, and through a sort, where only the heading of the real ids gives them away.
    rising = list(cells[:, first]) == sorted(cells[:, first], key=lambda cell: (len(cell), cell))
    headed = other in named and names[other] not in headings.SYMBOL
    return other if names[first] in headings.ROW_NUMBER and (rising or headed) else first


def _could_be_ids(cells: np.ndarray) -> bool:
    """Mostly distinct, and neither fractions nor phrases."""
    ids = [cell for cell in cells if cell]
    fractions = sum(bool(re.fullmatch(r"-?\d*[.,]\d+|-\d+", cell)) for cell in ids)
    return (
        len(set(ids)) >= 0.8 * len(ids)
        and fractions <= len(ids) / 5
        and sum(" " in cell for cell in ids) <= len(ids) / 2
    )


def _is_trait(names: list[str], column: int, text: set[int]) -> bool:
    """Traits stand at either end of a row of genes, as far as the text does; in the middle, AID or rin is a gene."""
    if min(column, len(names) - column) >= _MOST_TRAITS:
        return False
    outer = range(column, _MOST_TRAITS) if column < len(names) / 2 else range(len(names) - _MOST_TRAITS, column)
    among_text = len(names) > 2 * _MOST_TRAITS and not text.isdisjoint(outer)
    return among_text or names[column] in headings.TRAIT or names[column] in headings.SAMPLE_ID


def annotates(names: list[str], column: int, cells: np.ndarray) -> bool:
    """Whether a column's name says that it describes the genes. `cells` are some rows of the table."""
    name = names[column]
    if headings.STATISTIC.search(name) or (column and names[column - 1] + name in headings.TEST_STATISTIC):
        return True
    if name in headings.PLACE:  # A time course has a start and an end too, and an assay a positive control.
        beside = names[max(0, column - 2) : column + 3]
        paired = sum(one in headings.PLACE for one in names[max(0, column - 1) : column + 2]) > 1
        return (
            paired
            or any(one in headings.CHROMOSOME for one in beside)
            or all(re.match(r"\d{4}", str(one)) for one in cells[:, column])
        )
    # Probe1 may well be a sample.
    return name in headings.ANNOTATION or (name in headings.GENE_ID and not name[-1].isdigit())


def ambiguous_columns(names: list[str]) -> list[int]:
    """Those named as annotations that may be samples too: GC, SD, or a series such as median_eminence_1."""
    worded = [at for at, name in enumerate(names) if headings.SERIES_OR_SUMMARY.search(name)]
    shapes = Counter(shape_of(names[at]) for at in worded)
    series = [at for at in worded if 1 < shapes[shape_of(names[at])] < len(names) / 3]
    tested = any(name in headings.ADJUSTED_P for name in names[:_ENDS])  # There, stat is a statistic.
    return series + [
        at for at, name in enumerate(names) if name in headings.AMBIGUOUS or (name in headings.DOUBTFUL and not tested)
    ]


def group_summaries(samples: list[str]) -> set[str]:
    """Columns such as WT_mean, WT_sd and log2FC_KO. Where there are few others, means or changes are the samples."""
    means = {name for name in samples if headings.MEAN.search(name)}
    groups = {headings.key(headings.MEAN.sub("", name)) for name in means}
    spreads = {
        name
        for name in samples
        if headings.SPREAD.search(name) and headings.key(headings.SPREAD.sub("", name)) in groups
    }
    changes = set(filter(headings.CHANGE.search, samples))
    others = sum(name not in means and name not in spreads and name not in changes for name in samples)
    return spreads.union(means if others >= 2 * len(means) else (), changes if others >= 3 else ())


def _one_measure(
    table: Table, header: Header, values: list[int], proteins: bool, insisted: set[int], cells: np.ndarray
) -> measures.Choice:
    """The measures may have a row above or below the samples' names. A merged cell spans the empty ones after it."""
    for at in range(0 if header.row is None else max(0, header.row - 1), 0 if header.row is None else header.start):
        labels = pd.Series(table.grid[at]).replace("", None).ffill().reindex(values).fillna("")
        if at != header.row and (choice := measures.by_label(labels.to_dict(), insisted)):
            return choice

    def rows() -> np.ndarray:
        figures = pd.to_numeric(pd.Series(cells.ravel()).str.replace(",", "."), errors="coerce")
        return figures.to_numpy(float).reshape(cells.shape)

    return measures.one_measure({one: header.names[one] for one in values}, proteins, insisted, rows)


def _symbol_column(names: list[str], cells: np.ndarray, texts: list[int], ids: int, header: Header) -> int | None:
    found = headings.SYMBOL.find([names[one] for one in texts])
    if found is not None:
        return texts[found]
    # GTEx and others keep the symbol in a GCT file's Description.
    if (last := header.described - 1) == ids + 1 and last in texts and not any(" " in one for one in cells[:, last]):
        return last if (cells[:, last] != cells[:, ids]).any() else None
    plain = [one for one in texts if headings.key(names[one]) in ("gene", "genes")]
    return next(iter(plain + [one for one in texts if any(" GN=" in cell for cell in cells[:, one])]), None)
