"""Recognise single cells, and get back their counts."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.errors import InputError
from cybridge.model import id_texts
from cybridge.model.cells import FEWEST_CELLS, PART, SparseMatrix, SparseReading
from cybridge.options.expression import PrepareOptions
from cybridge.preparation.matrix import WorkingMatrix, identity_of, is_anndata, sparse_source
from cybridge.preparation.scales import LARGEST_LOG, are_multiples
from cybridge.reading.limits import check_sparse

_DEEPEST_CELL = 100_000
_CELLS_LOOKED_AT = 50
_BARCODE = "[ACGT]{14}"
Undo = Callable[[np.ndarray], np.ndarray]
_SCALES: dict[str, Undo] = {
    "natural logs": np.expm1,
    "log2 values": lambda values: np.exp2(values) - 1,
    "values": np.asarray,
}
_NO_COUNTS = (
    "Single cells need their counts, or counts that were only scaled to a total and logged, and these values are "
    "neither. Choose the counts with `layer`, pass `data_kind='counts'` if they are estimated counts, or pass "
    "`single_cells=False` if the columns are not cells."
)


def checked(data: Any) -> SparseReading | WorkingMatrix:
    """`data` as a sparse matrix if it is one with many columns, and otherwise as a dense one."""
    if isinstance(data, SparseReading):
        return data
    if not (is_anndata(data) and sparse.issparse(data.X) and len(data.obs_names) >= FEWEST_CELLS):
        return WorkingMatrix.of(data)
    check_sparse(len(data.var_names), len(data.obs_names), data.X.nnz, "The AnnData")
    matrix, cells = _in_parts(data.X), pd.Index(id_texts(data.obs_names))
    identity = identity_of(data, pd.DataFrame(index=data.var_names))
    return SparseReading(matrix=matrix, samples=cells, identity=identity, source=sparse_source(matrix, identity, cells))


def scale_of_cells(data: SparseReading | WorkingMatrix, options: PrepareOptions) -> str | None:
    """If the columns are single cells, what their values are: "counts", or a key of `_SCALES`."""
    names, cells, told = data.samples, len(data.samples), options.single_cells
    if told is False or (
        told is None and (options.preset == "paper" or options.normalize is False or cells < FEWEST_CELLS)
    ):
        return None
    some = np.linspace(0, cells - 1, min(cells, _CELLS_LOOKED_AT)).astype(int)
    if isinstance(data, SparseReading):
        seen = data.matrix.rows(names.argsort()[some]).toarray().T
    else:
        seen = data.values[:, names.argsort()[some]]
    # Where each gene was scaled, as by scanpy's `scale`, its zeros have become its lowest value.
    zeros = np.mean(seen == seen.min(axis=1, keepdims=True))
    surely = told or (cells >= 4 * FEWEST_CELLS and (zeros > 0.85 or names[some].str.contains(_BARCODE).all()))
    if not np.ptp(seen, axis=1).any() or not (surely or np.mean(seen == 0) >= 0.3):
        return None
    seen = seen[:, seen.any(axis=0)]
    are_counts = options.data_kind == "counts" or (options.data_kind is None and (seen == np.rint(seen)).all())
    scale = "counts" if are_counts else _scale_of(seen)
    if not (seen >= 0).all() or not scale:
        if surely:
            raise InputError(_NO_COUNTS)
        return None
    if not are_counts:
        seen = _SCALES[scale](seen)
        seen /= np.min(seen, axis=0, where=seen > 0, initial=np.inf)
    return scale if told or (np.median(seen.sum(axis=0)) < _DEEPEST_CELL and np.median(seen[seen > 0]) < 3.5) else None


def as_cells(data: SparseReading | WorkingMatrix, options: PrepareOptions) -> tuple[SparseMatrix, list[str]] | None:
    """The counts and the steps that gave them, if the columns are single cells."""
    if (scale := scale_of_cells(data, options)) is None:
        return None
    matrix = data.matrix if isinstance(data, SparseReading) else _in_parts(data.values.T)
    if not all(part.data.min(initial=0) >= 0 and part.data.max(initial=0) < 2**40 for part in matrix.parts):
        raise InputError("Some counts of these single cells are missing, negative or absurdly large. Correct them.")
    steps = [f"{'Took' if options.single_cells else 'Recognised'} the columns as single cells."]
    if scale != "counts":
        return _counts(matrix, _SCALES[scale]), [*steps, f"Turned their normalised {scale} back into counts."]
    return matrix, steps


def _scale_of(columns: np.ndarray) -> str | None:
    """The scale on which the columns are counts that were divided by each cell's depth, if there is one."""
    possible = list(_SCALES) if columns.max(initial=0) < LARGEST_LOG else ["values"]
    return next((name for name in possible if are_multiples(_SCALES[name](columns))), None)


def _counts(matrix: SparseMatrix, undo: Undo) -> SparseMatrix:
    """Each cell's least value stands for a count of 1."""
    least = np.full(matrix.shape[0], np.inf)
    for part in matrix.parts:
        filled = np.flatnonzero(np.diff(part.indptr))
        least[filled] = np.minimum(least[filled], np.minimum.reduceat(part.data, part.indptr[filled]))
    parts = []
    for part in matrix.parts:
        counts = np.rint(undo(part.data.astype(float)) / np.repeat(undo(least), np.diff(part.indptr)))
        small = counts.astype(np.uint16 if counts.max(initial=0) < 2**16 else float)
        parts.append(sparse.csr_array((small, part.indices, part.indptr), part.shape))
    return SparseMatrix(parts, matrix.shape)


def _in_parts(values: Any) -> SparseMatrix:
    """From a dense or sparse array of cells x genes."""
    by_gene = getattr(values, "format", None) == "csc"
    lines = values.T if by_gene else values
    step = max(1, PART * lines.shape[0] // max(1, lines.size))

    def entries(start: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        block = sparse.coo_array(lines[start : start + step])
        return (block.col, block.row + start, block.data) if by_gene else (block.row + start, block.col, block.data)

    return SparseMatrix.of(map(entries, range(0, lines.shape[0], step)), values.shape)
