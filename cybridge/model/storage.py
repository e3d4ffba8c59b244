"""Writing a value as named tables, and reading it back. Result folders and the cache both use this.

A class says in its `layout` what is stored: the name and the type of each entry. Each table becomes a file of that
name, and all else goes into one JSON file. Reading follows the layout too, so stored data name no class, code or path.
"""

import io
import json
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

CONTENTS = "contents.json"
TABLES = (pd.DataFrame, pd.Series, np.ndarray, sparse.csr_array, pa.Array)

Files = Callable[[str], Any]  # From a file's name to its path, on disk or in a zip file.
Layout = Mapping[str, Any]


class Stored:
    """`layout` gives each entry a type of `TABLES`, a `Stored` class, or a function that takes its JSON value."""

    layout: ClassVar[Layout]


S = TypeVar("S", bound=Stored)


def write(value: Stored, files: Files) -> None:
    contents = json.dumps(_write_entries(value, files, ""), default=np.generic.item)
    with files(CONTENTS).open("wb") as file:
        file.write(contents.encode())


def read(kind: type[S], files: Files) -> S:
    """Raises OSError, ValueError, KeyError or TypeError if the files are damaged."""
    return _read_entries(kind, json.loads(files(CONTENTS).read_bytes()), files, "")


def _is_stored(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Stored)


def _write_entries(value: Stored, files: Files, prefix: str) -> dict[str, Any]:
    contents = {}
    for name, kind in value.layout.items():
        entry = getattr(value, name)
        if entry is not None and _is_stored(kind):
            entry = _write_entries(entry, files, f"{prefix}{name}.")
        elif entry is not None and kind in TABLES:
            entry = _write_table(entry, files, prefix + name)
        contents[name] = entry
    return contents


def _read_entries(stored: type[S], contents: dict[str, Any], files: Files, prefix: str) -> S:
    entries: dict[str, Any] = {}
    for name, kind in stored.layout.items():
        if (entry := contents[name]) is None:
            entries[name] = None
        elif _is_stored(kind):
            entries[name] = _read_entries(kind, entry, files, f"{prefix}{name}.")
        else:
            entries[name] = read_table(entry, files, prefix + name) if kind in TABLES else kind(entry)
    return stored(**entries)


def _write_table(table: Any, files: Files, name: str) -> dict[str, Any]:
    """Write the table's file, and return what `read_table` needs beside it."""
    if isinstance(table, pd.DataFrame):
        columns = {"name": table.columns.name, "labels": table.columns.tolist()}
        if table.shape[1] > 1 and all(dtype in (np.float32, np.float64) for dtype in table.dtypes):
            _write_table(table.to_numpy(), files, name)
            _write_parquet(table.iloc[:, :0], files(f"{name}.rows.parquet"))
            return {"type": "matrix", "columns": columns}
        _write_parquet(table, files(f"{name}.parquet"))
        return {"type": "table", "columns": columns}
    if isinstance(table, pd.Series):
        _write_parquet(table.to_frame("values"), files(f"{name}.parquet"))
        return {"type": "series", "name": table.name}
    if isinstance(table, pa.Array):
        with files(f"{name}.arrow").open("wb") as file:
            file.write(pa.record_batch([table], ["text"]).serialize())
        return {"type": "text"}
    if isinstance(table, np.ndarray):
        with files(f"{name}.npy").open("wb") as file:
            np.save(file, table, allow_pickle=False)
        return {"type": "array"}
    with files(f"{name}.npz").open("wb") as file:
        sparse.save_npz(file, table, compressed=False)
    return {"type": "sparse"}


def read_table(described: dict[str, Any], files: Files, name: str) -> Any:
    match described:
        case {"type": "matrix", "columns": {"name": title, "labels": labels}}:
            rows = _read_parquet(files(f"{name}.rows.parquet")).index
            return pd.DataFrame(read_table({"type": "array"}, files, name), rows, pd.Index(labels, name=title))
        case {"type": "table", "columns": {"name": title, "labels": labels}}:
            return _read_parquet(files(f"{name}.parquet")).set_axis(pd.Index(labels, name=title), axis=1)
        case {"type": "series", "name": title}:
            return _read_parquet(files(f"{name}.parquet"))["values"].rename(title)
        case {"type": "text"}:
            batch = pa.py_buffer(files(f"{name}.arrow").read_bytes())
            return pa.ipc.read_record_batch(batch, pa.schema({"text": pa.string()}))[0]
        case {"type": "array"}:
            with files(f"{name}.npy").open("rb") as file:
                return np.lib.format.read_array(file, allow_pickle=False)
        case {"type": "sparse"}:
            return sparse.load_npz(io.BytesIO(files(f"{name}.npz").read_bytes()))
    raise ValueError(f"{name} is not a table")


def _write_parquet(table: pd.DataFrame, path: Any) -> None:
    from pyarrow import parquet

    named = table.set_axis([str(label) for label in table.columns], axis=1)
    named.attrs = {}
    with path.open("wb") as file:
        parquet.write_table(pa.Table.from_pandas(named, nthreads=1), file)


def _read_parquet(path: Any) -> pd.DataFrame:
    from pyarrow import parquet

    with path.open("rb") as file:
        stored = parquet.ParquetFile(file).read()
    table = stored.to_pandas()
    for field in stored.schema:
        if pa.types.is_list(field.type):
            cells = [None if cell is None else tuple(cell) for cell in stored[field.name].to_pylist()]
            table[field.name] = pd.Series(cells, table.index, object)
    return table
