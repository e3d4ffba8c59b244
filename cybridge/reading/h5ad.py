"""Read an AnnData file, or Cell Ranger's HDF5 file, with h5py, a slice at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd

from cybridge.errors import CybridgeError, InputError
from cybridge.model.cells import FEWEST_CELLS, PART, SparseMatrix
from cybridge.reading.limits import check_memory, check_shape, check_sparse
from cybridge.reading.sparse import Entries, SparseFile, dense_frame
from cybridge.reading.tables import headings
from cybridge.wording import listed, shown

_MOST_DENSE_VALUES = 10**10  # A file of a few bytes can state more zeros than could ever be read.


def read_h5ad(file: Any, layer: str | None, transpose: bool) -> tuple[pd.DataFrame, list[str] | None, list[str]]:
    """The matrix as genes x samples, the genes' symbols if `var` has them, and remarks on what was not read."""
    name = Path(file.name).name
    with _opened(file) as root:
        if _is_from_cell_ranger(root):
            found = _from_cell_ranger(root, name, layer)
            return dense_frame(found.matrix, found.genes, found.cells, name), found.symbols, found.remarks
        matrix, (rows, columns), remarks = _matrix(root, name, layer)
        check_shape(*((rows, columns) if transpose else (columns, rows)), name)
        check_memory(rows * columns, name)
        samples, (genes, symbols) = _index(_part(root, "obs"), rows), _genes(root, layer, columns)
        if isinstance(matrix, h5py.Dataset):
            values = _dense(matrix)
        else:
            values = SparseMatrix.of(_entries(matrix, rows, columns), (rows, columns)).dense()
    if transpose:
        return pd.DataFrame(values, index=samples, columns=genes, copy=False), None, remarks
    return pd.DataFrame(values.T, index=genes, columns=samples, copy=False), symbols, remarks


def read_sparse_h5ad(file: Any, layer: str | None) -> SparseFile | None:
    """The file with its `obs`, if it has enough columns and zeros to hold single cells."""
    name = Path(file.name).name
    with _opened(file) as root:
        if _is_from_cell_ranger(root):
            return _from_cell_ranger(root, name, layer)
        matrix, (cells, genes), remarks = _matrix(root, name, layer)
        if cells < FEWEST_CELLS or not genes:
            return None
        check_sparse(genes, cells, 0, name)
        filled = (
            np.mean(matrix[:10] != 0)
            if isinstance(matrix, h5py.Dataset)
            else len(_part(matrix, "data")) / cells / genes
        )
        if filled > 0.7:
            return None
        if isinstance(matrix, h5py.Dataset) and cells * genes > _MOST_DENSE_VALUES:
            check_shape(genes, cells, name)
        check_sparse(genes, cells, round(filled * cells * genes), name)
        obs = _part(root, "obs")
        found = SparseFile("h5ad", _index(obs, cells), *_genes(root, layer, genes), _sheet(obs, cells), remarks)
        found.matrix = SparseMatrix.of(_entries(matrix, cells, genes), (cells, genes))
    return found


@contextmanager
def _opened(file: Any) -> Iterator[h5py.File]:
    try:
        with h5py.File(file) as root:
            yield root
    except CybridgeError:
        raise
    except (OSError, KeyError, ValueError, TypeError, IndexError, AttributeError, RuntimeError, OverflowError) as error:
        raise InputError(
            f"{Path(file.name).name} is damaged, or not an h5ad file ({shown(error)}). Save it again with anndata."
        ) from None


def _is_from_cell_ranger(root: h5py.File) -> bool:
    return "X" not in root and "matrix" in root and "barcodes" in _part(root, "matrix")


def _from_cell_ranger(root: h5py.File, name: str, layer: str | None) -> SparseFile:
    if layer is not None:
        raise InputError(f"{name} is from Cell Ranger, so it has no layers. Leave out `layer`.")
    matrix = _part(root, "matrix")
    genes, cells = map(int, _part(matrix, "shape")[:2])
    check_sparse(genes, cells, len(_part(matrix, "data")), name)
    ids, symbols, kinds = (_texts(_part(matrix, f"features/{one}"), genes) for one in ("id", "name", "feature_type"))
    found = SparseFile("a 10x h5 file", _texts(_part(matrix, "barcodes"), cells), ids, symbols)
    entries = found.without_other_features(_compressed(matrix, cells, genes), kinds)
    found.matrix = SparseMatrix.of(entries, (cells, len(found.genes)))
    return found


def _matrix(root: h5py.File, name: str, layer: str | None) -> tuple[Any, tuple[int, int], list[str]]:
    """The chosen matrix, its shape, and a remark on the others."""
    places = {"X": "X", "raw": f"{_raw(root)}X"} | {
        one: f"layers/{one}" for one in (_part(root, "layers") if "layers" in root else ())
    }
    places = {one: place for one, place in places.items() if place.split("/")[0] in root}
    if (layer or "X") not in places:
        remedy = f"Pass `layer` with one of: {listed(places, 12)}." if places else "Save it as h5ad with anndata."
        raise InputError(f"{name} has no matrix named {shown(layer or 'X')!r}. {remedy}")
    matrix = _part(root, places.pop(layer or "X"))
    dense = isinstance(matrix, h5py.Dataset)
    rows, columns = map(int, matrix.shape if dense else matrix.attrs.get("shape", matrix.attrs.get("h5sparse_shape")))
    remarks = [f"Took {shown(layer or 'X')}; `layer` chooses among: {listed(places)}."] if places else []
    return matrix, (rows, columns), remarks


def _raw(root: h5py.File) -> str:
    return "raw." if "raw.X" in root else "raw/"  # The dot is from before anndata 0.7.


def _genes(root: h5py.File, layer: str | None, length: int) -> tuple[list[str], list[str] | None]:
    var = _part(root, f"{_raw(root)}var" if layer == "raw" else "var")
    described = list(var.dtype.names if isinstance(var, h5py.Dataset) else var)
    found = headings.SYMBOL.find(described)
    return _index(var, length), None if found is None else _column(var, described[found], length)


def _sheet(obs: Any, length: int) -> pd.DataFrame | None:
    """The columns of `obs`, as numbers or as text."""
    old = isinstance(obs, h5py.Dataset)
    names = obs.dtype.names[1:] if old else [_text(one) for one in obs.attrs.get("column-order", ())]
    check_memory(length * len(names), "The table of cells")
    columns = {}
    for name in names:
        column = obs.fields(name) if old else _part(obs, name)
        coded = f"uns/{name}_categories" in obs.file if old else "categories" in column.attrs
        mask = _part(column, "mask")[:] if isinstance(column, h5py.Group) and "mask" in column else None
        values = column if mask is None else _part(column, "values")
        if not coded and not isinstance(values, h5py.Group) and values.dtype.kind in "fiu" and len(values) == length:
            cells = pd.Series(values[:])
        else:
            cells = pd.Series(_column(obs, name, length), dtype="category").astype(object)
        columns[name] = cells.mask(cells.eq("") | (False if mask is None else mask))
    return pd.DataFrame(columns) if columns else None


def _part(group: h5py.Group, place: str) -> Any:
    """HDF5 can point into other files, which a file from someone else must not make cybridge read."""
    for name in place.split("/"):
        if not isinstance(group.get(name, getlink=True), h5py.HardLink):
            raise KeyError(f"no {place} in the file itself")
        group = group[name]
    if isinstance(group, h5py.Dataset):
        if group.external or group.is_virtual:
            raise KeyError(f"{place} is stored in another file")
        if group.dtype.itemsize > 4096:
            raise ValueError(f"{place} has oversized entries")
    return group


def _index(frame: Any, length: int) -> list[str]:
    return _column(
        frame, frame.dtype.names[0] if isinstance(frame, h5py.Dataset) else _text(frame.attrs["_index"]), length
    )


def _column(frame: Any, name: str, length: int) -> list[str]:
    if isinstance(frame, h5py.Dataset):
        cells, place = _texts(frame.fields(name), length), f"uns/{name}_categories"
        return _decoded(cells, _part(frame.file, place)) if place in frame.file else cells
    column = _part(frame, name)
    if isinstance(column, h5py.Group) and "codes" not in column:
        return _texts(_part(column, "values"), length)
    if isinstance(column, h5py.Dataset) and "categories" not in column.attrs:
        return _texts(column, length)
    grouped = isinstance(column, h5py.Group)
    codes = _part(column, "codes") if grouped else column
    levels = _part(column, "categories") if grouped else _part(frame, f"__categories/{name}")
    return _decoded(_texts(codes, length), _part(levels, "values") if isinstance(levels, h5py.Group) else levels)


def _decoded(codes: list[str], levels: h5py.Dataset) -> list[str]:
    """The categories that `codes` number. -1 is none."""
    names = [*_texts(levels, min(len(levels), 10**6)), ""]
    return [names[int(code)] for code in codes]


def _texts(column: Any, length: int) -> list[str]:
    if len(column) != length or len(getattr(column, "shape", (0,))) != 1:
        raise ValueError("its names do not fit its matrix")
    return [_text(one) for one in column[:]]


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _dense(matrix: h5py.Dataset) -> np.ndarray:
    values = np.empty(matrix.shape)
    step = max(PART // max(1, values.shape[1]), matrix.chunks[0] if matrix.chunks else 1)
    for start in range(0, len(values), step):
        values[start : start + step] = matrix[start : start + step]
    return values


def _entries(matrix: Any, rows: int, columns: int) -> Entries:
    if isinstance(matrix, h5py.Dataset):
        step = max(1, PART // columns)
        for start in range(0, rows, step):
            block = matrix[start : start + step]
            cells, genes = np.nonzero(block)
            yield cells + start, genes, block[cells, genes]
    elif _text(matrix.attrs.get("encoding-type", matrix.attrs.get("h5sparse_format"))).startswith("csr"):
        yield from _compressed(matrix, rows, columns)
    else:
        yield from ((cells, genes, values) for genes, cells, values in _compressed(matrix, columns, rows))


def _compressed(matrix: h5py.Group, lines: int, width: int) -> Entries:
    """Batches of (line, place in it, value) from the `data`, `indices` and `indptr` of a sparse matrix."""
    data, indices, pointers = (_part(matrix, one) for one in ("data", "indices", "indptr"))
    if pointers.shape != (lines + 1,) or data.shape != indices.shape or data.ndim != 1 or len(data) > 2 * lines * width:
        raise ValueError("the parts of its sparse matrix do not fit")
    ends = pointers[:].astype(np.int64)
    if ends[0] or ends[-1] > len(data) or (np.diff(ends) < 0).any():
        raise ValueError("its sparse matrix is out of order")
    for start in range(0, ends[-1], PART):
        stop = min(start + PART, ends[-1])
        yield np.repeat(np.arange(lines), np.diff(ends.clip(start, stop))), indices[start:stop], data[start:stop]
