"""Read an expression matrix as it was saved, and say how. docs/input.md has each rule."""

import hashlib
import os
from typing import Any, Unpack

import numpy as np
import pandas as pd
import pyarrow as pa

from cybridge import progress
from cybridge.errors import InputError
from cybridge.model import Genes, Reading, keeps_warnings
from cybridge.model.genes import are_probe_numbers
from cybridge.options.base import takes
from cybridge.options.expression import ReadOptions
from cybridge.options.keywords import ReadKeywords
from cybridge.reading import sample_files, tenx
from cybridge.reading.folders import open_folder
from cybridge.reading.found import Found, refuse_other_options
from cybridge.reading.ids import DATE, are_transcripts, id_warnings, placeholders
from cybridge.reading.sparse import dense_frame
from cybridge.reading.table_matrix import from_table
from cybridge.reading.tables import files
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.headings import CONTROL
from cybridge.reading.tables.numbers import matches
from cybridge.reading.tables.roles import chosen
from cybridge.wording import count, listed


@takes(ReadOptions)
def read_expression(path: PathLike, **options: Unpack[ReadKeywords]) -> pd.DataFrame:
    """Read an expression matrix from text, a workbook, an h5ad file or a folder, as the file has it.

    How the file was read is noted. An ambiguous file raises an InputError that names the option that settles it.

    Parameters
    ----------
    path
        The file, which may be compressed, or a folder or its archive: 10x's, or one with a table for each sample.

    Returns
    -------
    DataFrame
        Genes x samples, with ids as typed and NaN for gaps. Its `attrs` carry on its gene symbols and traits.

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
    return reading.frame()


@takes(ReadOptions)
@keeps_warnings
def read_matrix(path: PathLike, **options: Unpack[ReadKeywords]) -> Reading:
    """Read a matrix, with the file's own gene symbols, its hash, and an account of what was set aside.

    Parameters
    ----------
    path
        The file or folder.
    """
    given = ReadOptions.parse(options)
    name = files.name_of(path)
    with progress.task("Reading the matrix"):
        found = _read(path, given)
    if skipped := sorted(chosen(found.values.columns.tolist(), found.skip, name)):
        found.remarks.append(f"Left out {count(len(skipped), 'sample')} ({listed(found.values.columns[skipped])}).")
        kept = np.delete(np.arange(found.values.shape[1]), skipped)
        found.values, found.sheet = found.values.iloc[:, kept], None if found.sheet is None else found.sheet.iloc[kept]
    controls = matches(pa.array(found.values.index, pa.string()), f"^(?:{CONTROL})")
    found.set_aside(controls, "of controls, decoys or contaminants")
    values = found.values
    if values.empty:
        raise InputError(f"{name} has no genes with values. A matrix has a row of sample names, then a row per gene.")
    if probes := are_probe_numbers(values.index):
        found.remarks.append("The ids are probe or row numbers, not Entrez ids; `probe_map` gives them genes.")
    if are_transcripts(values.index):
        found.remarks.append("The ids are transcripts; with their genes as `probe_map`, they are summed by gene.")
    if found.sheet is not None:
        found.remarks.append(f"The file gives the samples' {listed(found.sheet, 8)}.")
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
        blank = placeholders(found.symbols, least=1)
        symbols = [None if one in blank or DATE.fullmatch(one) else one for one in found.symbols]
    oriented = given.transpose is not None or found.form in ("h5ad", tenx.FORM, sample_files.FORM)
    for text in id_warnings(values.index.tolist(), values.columns.tolist(), oriented):
        progress.warn(text)
    return Reading(
        values=values,
        identity=Genes.of(values.index.tolist(), symbols, probes),
        sheet=None if found.sheet is None else found.sheet.set_axis(values.columns),
        kind=found.kind,
        form=found.form,
        remarks=tuple(found.remarks),
        params=given.as_dict(),
        source=source_of(path, given),
    )


def source_of(path: PathLike, options: ReadOptions) -> dict[str, Any]:
    """What tells one matrix from another: the file's content, and which of its matrices is meant if it has several."""
    name = files.name_of(path)
    return {"name": name, "sha256": _digest(path, name), "part": options.sheet or options.layer}


def _digest(path: PathLike, name: str) -> str:
    """The hash of a file or an archive, or one hash of those files of a folder that are read."""
    if not os.path.isdir(files.expanded(path)):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        market = tenx.files_of(path, None)
        return hashlib.sha256(b"".join(map(_hash, market))).hexdigest() if market else _hash(path).hex()
    with open_folder(path) as folder:
        if market := tenx.files_of(path, folder):
            return hashlib.sha256(b"".join(map(_hash, market))).hexdigest()
        tables = sample_files.tables_in(folder or {}, name)
        return hashlib.sha256(b"".join(str(one).encode() + _hash(tables[one]) for one in sorted(tables))).hexdigest()


def _hash(source: files.Source) -> bytes:
    with files.opened(source) as file:
        return hashlib.file_digest(file, "sha256").digest()


def is_hdf5(path: PathLike) -> bool:
    with files.opened(path) as file:
        return files.starts_with(file, files.HDF5)


def _read(path: PathLike, options: ReadOptions) -> Found:
    with open_folder(path) as folder:
        if market := tenx.files_of(path, folder):
            refuse_other_options(options, ["skip_columns"], tenx.FORM)
            cells = tenx.read_tenx(*market)
            values = dense_frame(cells.matrix, cells.genes, cells.cells, files.name_of(market[0]))
            return Found(values, cells.symbols, cells.form, cells.remarks, options.skip_columns)
        if folder is not None:
            return sample_files.from_sample_files(folder, files.name_of(path), options)
    return _from_h5ad(path, options) if is_hdf5(path) else from_table(path, options)


def _from_h5ad(path: PathLike, options: ReadOptions) -> Found:
    from cybridge.reading.h5ad import read_h5ad

    refuse_other_options(options, ["layer", "transpose", "skip_columns"], "an h5ad file")
    with files.opened(path) as file:
        # An h5ad file has its samples in rows, so only `transpose=False` changes anything.
        values, symbols, remarks = read_h5ad(file, options.layer, transpose=options.transpose is False)
    return Found(values, symbols, "h5ad", remarks, options.skip_columns)
