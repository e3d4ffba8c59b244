"""Read an AnnData file with h5py, a slice at a time."""

from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd

from cybridge.errors import CybridgeError, InputError
from cybridge.reading.limits import check_memory, check_shape
from cybridge.reading.tables import headings
from cybridge.wording import listed, shown

_SLICE = 2**21  # values


def read_h5ad(file: Any, layer: str | None, transpose: bool) -> tuple[pd.DataFrame, list[str] | None, list[str]]:
    """The matrix as genes x samples, the genes' symbols if `var` has them, and the layers that were not read."""
    name = Path(file.name).name
    try:
        with h5py.File(file) as root:
            return _read(root, name, layer, transpose)
    except CybridgeError:
        raise
    except (OSError, KeyError, ValueError, TypeError, IndexError, AttributeError, RuntimeError, OverflowError) as error:
        raise InputError(
            f"{name} is damaged, or not an h5ad file ({shown(error)}). Save it again with anndata."
        ) from None


def _read(
    root: h5py.File, name: str, layer: str | None, transpose: bool
) -> tuple[pd.DataFrame, list[str] | None, list[str]]:
    raw = "raw." if "raw.X" in root else "raw/"  # The dot is from before anndata 0.7.
    places = {"X": "X", "raw": f"{raw}X"} | {
        one: f"layers/{one}" for one in (_part(root, "layers") if "layers" in root else ())
    }
    places = {one: place for one, place in places.items() if place.split("/")[0] in root}
    if (layer or "X") not in places:
        remedy = f"Pass `layer` with one of: {listed(places, 12)}." if places else "Save it as h5ad with anndata."
        raise InputError(f"{name} has no matrix named {shown(layer or 'X')!r}. {remedy}")
    matrix = _part(root, places.pop(layer or "X"))
    dense = isinstance(matrix, h5py.Dataset)
    rows, columns = map(int, matrix.shape if dense else matrix.attrs.get("shape", matrix.attrs.get("h5sparse_shape")))
    check_shape(*((rows, columns) if transpose else (columns, rows)), name)
    check_memory(rows * columns, name)
    var = _part(root, f"{raw}var" if layer == "raw" else "var")
    samples, genes = _index(_part(root, "obs"), rows), _index(var, columns)
    values = _dense(matrix) if dense else _sparse(matrix, rows, columns)
    if transpose:
        return pd.DataFrame(values, index=samples, columns=genes, copy=False), None, list(places)
    described = list(var.dtype.names if isinstance(var, h5py.Dataset) else var)
    found = headings.SYMBOL.find(described)
    symbols = None if found is None else _column(var, described[found], columns)
    return pd.DataFrame(values.T, index=genes, columns=samples, copy=False), symbols, list(places)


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
    step = max(_SLICE // max(1, values.shape[1]), matrix.chunks[0] if matrix.chunks else 1)
    for start in range(0, len(values), step):
        values[start : start + step] = matrix[start : start + step]
    return values


def _sparse(matrix: h5py.Group, rows: int, columns: int) -> np.ndarray:
    by_row = _text(matrix.attrs.get("encoding-type", matrix.attrs.get("h5sparse_format"))).startswith("csr")
    values = np.zeros((rows, columns) if by_row else (columns, rows))
    data, indices, pointers = (_part(matrix, one) for one in ("data", "indices", "indptr"))
    if (
        pointers.shape != (len(values) + 1,)
        or data.shape != indices.shape
        or data.ndim != 1
        or len(data) > 2 * values.size
    ):
        raise ValueError("the parts of its sparse matrix do not fit")
    ends = pointers[:].astype(np.int64)
    if ends[0] or ends[-1] > len(data) or (np.diff(ends) < 0).any():
        raise ValueError("its sparse matrix is out of order")
    for start in range(0, ends[-1], _SLICE):
        stop = min(start + _SLICE, ends[-1])
        major = np.repeat(np.arange(len(values)), np.diff(ends.clip(start, stop)))
        np.add.at(
            values.ravel(),
            np.ravel_multi_index((major, indices[start:stop]), values.shape),
            data[start:stop].astype(float),
        )
    return values if by_row else values.T
