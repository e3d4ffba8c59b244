"""Read an expression matrix as it was saved, and say how. docs/input.md has each rule."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from cybridge import progress
from cybridge.errors import InputError
from cybridge.files import file_name
from cybridge.model import Genes, Reading, keeps_warnings
from cybridge.model.genes import are_probe_numbers
from cybridge.options.base import takes
from cybridge.options.expression import ReadOptions
from cybridge.options.keywords import ReadKeywords
from cybridge.reading import tenx
from cybridge.reading.ids import id_warnings
from cybridge.reading.sparse import dense_frame
from cybridge.reading.strangers import not_genes, not_samples
from cybridge.reading.tables import files
from cybridge.reading.tables.body import Body
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.header import find_header
from cybridge.reading.tables.headings import CONTROL, PROTEIN_AMOUNT
from cybridge.reading.tables.numbers import NO_NUMBER, Numbers
from cybridge.reading.tables.roles import assign_roles, chosen, label
from cybridge.reading.tables.table import open_table
from cybridge.wording import count, listed, shown


@dataclass
class _Found:
    values: pd.DataFrame
    symbols: list[str] | None
    form: str
    remarks: list[str]
    skip: Sequence[str]  # samples still to leave out


@takes(ReadOptions)
def read_expression(path: PathLike, **options: Unpack[ReadKeywords]) -> pd.DataFrame:
    """Read an expression matrix from text, a workbook, an h5ad file or a 10x folder, as the file has it.

    How the file was read is noted. An ambiguous file raises an InputError that names the option that settles it.

    Parameters
    ----------
    path
        The file, which may be compressed.

    Returns
    -------
    DataFrame
        Genes x samples, with ids as typed and NaN for gaps. Its `attrs` carry the file's gene symbols onward.

    References
    ----------
    docs/input.md has each rule.

    Examples
    --------
    >>> cb.read_expression(example.MATRIX).shape
    (4147, 252)
    """
    reading = read_matrix(path, **options)
    progress.note(reading.summary())
    return reading.identity.attach_to(reading.values)


@takes(ReadOptions)
@keeps_warnings
def read_matrix(path: PathLike, **options: Unpack[ReadKeywords]) -> Reading:
    """Read a matrix, with the file's own gene symbols, its hash, and an account of what was set aside.

    Parameters
    ----------
    path
        The file, which may be compressed.
    """
    given = ReadOptions.parse(options)
    market = tenx.matrix_file(path)
    with files.opened(market or path) as file, progress.task("Reading the matrix"):
        name = file_name(path)
        if market:
            found = _from_tenx(market, given)
        else:
            found = _from_h5ad(file, given) if files.starts_with(file, files.HDF5) else _from_table(path, given)
    values = found.values
    if skipped := sorted(chosen(values.columns.tolist(), found.skip, name)):
        found.remarks.append(f"Left out {count(len(skipped), 'sample')} ({listed(values.columns[skipped])}).")
        values = values.iloc[:, np.delete(np.arange(values.shape[1]), skipped)]
    controls = np.array([CONTROL.match(gene) is not None for gene in values.index], bool)
    if controls.any() and not controls.all():
        rows = count(controls.sum(), "row")
        found.remarks.append(
            f"Set aside {rows} of controls, decoys or contaminants ({listed(values.index[controls], 3)})."
        )
        values, found.symbols = values[~controls], found.symbols and list(compress(found.symbols, ~controls))
    if values.empty:
        raise InputError(f"{name} has no genes with values. A matrix has a row of sample names, then a row per gene.")
    if probes := are_probe_numbers(values.index):
        found.remarks.append("The ids are probe or row numbers, not Entrez ids; `probe_map` gives them genes.")
    if repeated := values.index.duplicated().sum():
        found.remarks.append(
            f"Repeated ids: {count(repeated, 'row')} ({listed(values.index[values.index.duplicated()].unique(), 3)})."
        )
    if values.columns.has_duplicates:
        found.remarks.append(
            f"Repeated sample names: {listed(values.columns[values.columns.duplicated()].unique(), 3)}."
        )
    symbols = None
    if found.symbols is not None:
        blank = {*NO_NUMBER, "0"}
        symbols = [None if one.lower() in blank and one not in ("nan", "na") else one for one in found.symbols]
    oriented = given.transpose is not None or found.form in ("h5ad", tenx.FORM)
    for text in id_warnings(values.index.tolist(), values.columns.tolist(), oriented):
        progress.warn(text)
    return Reading(
        values=values,
        identity=Genes.of(values.index.tolist(), symbols, probes),
        form=found.form,
        remarks=tuple(found.remarks),
        params=given.as_dict(),
        source=source_of(path, given),
    )


def source_of(path: PathLike, options: ReadOptions) -> dict[str, Any]:
    """What tells one matrix from another: the file's content, and which of its matrices is meant if it has several."""
    if market := tenx.matrix_file(path):
        digest = tenx.digest(market)
    else:
        with files.opened(path) as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    return {"name": file_name(path), "sha256": digest, "part": options.sheet or options.layer}


def refuse_other_options(options: ReadOptions, applying: Sequence[str], form: str) -> None:
    for option, value in options.as_dict().items():
        if value not in (None, ()) and option not in applying:
            raise InputError(f"`{option}` does not apply to {form}. Leave it out.")


def _from_tenx(matrix: Path, options: ReadOptions) -> _Found:
    refuse_other_options(options, ["skip_columns"], tenx.FORM)
    found = tenx.read_tenx(matrix)
    values = dense_frame(found.matrix, found.genes, found.cells, matrix.name)
    return _Found(values, found.symbols, found.form, found.remarks, options.skip_columns)


def _from_h5ad(file: Any, options: ReadOptions) -> _Found:
    from cybridge.reading.h5ad import read_h5ad

    refuse_other_options(options, ["layer", "transpose", "skip_columns"], "an h5ad file")
    # An h5ad file has its samples in rows, so only `transpose=False` changes anything.
    values, symbols, remarks = read_h5ad(file, options.layer, transpose=options.transpose is False)
    return _Found(values, symbols, "h5ad", remarks, options.skip_columns)


def _from_table(path: PathLike, options: ReadOptions) -> _Found:
    if options.layer is not None:
        raise InputError(f"{Path(path).name} is not an h5ad file, so it has no layers. Leave out `layer`.")
    with open_table(path, options.sheet, numeric=True) as table:
        table.missing = options.missing
        header = find_header(table, options.header_line)
        roles = assign_roles(table, header, options)
        remedy = "Pass `decimal='point'` or `decimal='comma'` to say which is the decimal mark."
        body = Body(
            table, header, roles, Numbers(table.name, table.separator, options.decimal, options.missing, remedy)
        )
        values, kept = body.read(path)
    if header.declared is not None and body.rows != header.declared:
        raise InputError(
            f"Line 2 of {table.name} promises {count(header.declared, 'row')}, but there are {body.rows:,}. If the "
            "file is not cut short, correct that line."
        )
    columns = np.array(roles.values)
    if roles.transposed:  # A gene without values is still a gene.
        kept |= np.array([bool(header.names[column]) and at not in body.strays for at, column in enumerate(columns)])
    remarks = []
    if header.row is None:
        if (strand := _star_column(body.summaries, values)) is not None:
            kept = np.arange(3) == strand
            remarks.append(f"Of STAR's three counts, took the {('unstranded', 'forward', 'reverse')[strand]} one.")
        names = (
            [table.name.split(".")[0] or "sample"]
            if kept.sum() == 1
            else [f"sample_{n + 1}" for n in range(kept.sum())]
        )
        remarks.append(f"There is no header, so the samples were named {listed(names, 2)}.")
    else:
        names = [header.names[column] for column in columns[kept]]
    values = values if kept.all() else values[:, kept]
    insisted, strangers = np.isin(columns[kept], list(roles.insisted)), np.zeros(len(names), bool)
    if roles.transposed:
        strangers = not_genes(values) & ~insisted
    elif not header.described:
        _refuse_other_layouts(body, columns[kept], names)
        strangers = not_samples(values, names, insisted, table.name)
    if strangers.any():
        remarks.append(
            f"Set aside {listed(compress(names, strangers), 8)}, whose values are unlike the others'; "
            "`keep_columns` keeps them."
        )
        values, names = values[:, ~strangers], list(compress(names, ~strangers))
    if all(map(PROTEIN_AMOUNT.search, names)) and (values == 0).any():
        remarks.append("A protein's intensity of 0 means that it was not measured, so zeros are missing values.")
        values = np.where(values == 0, np.nan, values)
    frame = pd.DataFrame(
        values, index=pd.Index(body.ids, name=header.names[roles.ids] or None), columns=names, copy=False
    )
    empty = [column for column in columns[~kept] if header.names[column]]
    form = "a GEO series matrix" if table.geo else "GCT" if header.described else table.form
    symbols = None if roles.symbols is None else body.symbols
    frame = frame.T.rename_axis(columns=None) if roles.transposed else frame
    return _Found(frame, symbols, form, remarks + _account(body, empty), roles.skipped_rows)


def _star_column(summaries: list[str], values: np.ndarray) -> int | None:
    """STAR's table of one sample counts each gene three ways. Nearly all reads of a stranded library fall one way."""
    if "N_unmapped" not in summaries or values.shape[1] != 3:
        return None
    both, *strands = np.nansum(values, axis=0)
    if not 0.8 * both <= sum(strands) <= 1.4 * both:
        return None
    return 1 + int(np.argmax(strands)) if max(strands) > 0.8 * sum(strands) else 0


def _refuse_other_layouts(body: Body, columns: np.ndarray, names: list[str]) -> None:
    name = body.table.name
    if "" in names:
        number = columns[names.index("")] + 1
        raise InputError(
            f"Column {number} of {name} has numbers but no name, so the names may be over the wrong columns. Name "
            f"every column, the ids' too, or pass `skip_columns=['{number}']`."
        )
    if len(names) == 1 and body.roles.aside and len(set(body.ids)) <= len(body.ids) / 3:
        raise InputError(f"{name} seems to have a row per gene and sample. Spread it into a column per sample.")


def _account(body: Body, empty: list[int]) -> list[str]:
    """What was chosen and what was set aside, in sentences."""
    table, header, roles = body.table, body.header, body.roles
    above = header.start if header.row is None else header.row
    below = (
        []
        if header.row is None
        else [table.grid[row, 0] or "unnamed" for row in range(header.row + 1, min(header.start, len(table.head)))]
    )
    aside = [
        (len(roles.aside), "column", f" ({listed((label(header.names, one) for one in roles.aside), 8)})"),
        (len(empty), "column", f" without numbers ({listed(header.names[one] for one in empty)})"),
        (0 if header.described else above, "line", " above the table"),
        (len(below), "row", f" about the samples ({listed(below)})"),
        (len(body.summaries), "summary row", f" ({listed(body.summaries)})"),
        (body.nameless, "row", " without an id"),
        (len(body.notes), "line", f" without values (at {listed(body.notes, 3)})"),
        (len(table.other_sheets), "other sheet", f" ({listed(table.other_sheets)}; see `sheet`)"),
    ]
    parts = [count(number, noun) + detail for number, noun, detail in aside if number]
    remarks = [
        (roles.transposed, "The samples are in the rows."),
        (roles.ids > 0, f"The ids are from {shown(label(header.names, roles.ids))}."),
        (roles.symbols is not None, f"Gene symbols are from {shown(label(header.names, roles.symbols or 0))}."),
        (body.numbers.mark == "comma", "Numbers have a decimal comma."),
        (body.numbers.grouped, f"Numbers such as {body.numbers.grouped} have a thousands separator."),
        (parts, f"Set aside {'; '.join(parts)}."),
    ]
    return [text for applies, text in remarks if applies]
