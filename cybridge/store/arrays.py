"""A result, exactly, as JSON that points to Parquet and NumPy files. Reading it runs no stored code."""

import dataclasses
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from cybridge.model.result import Result


def encode(value: Any, folder: Path, name: str) -> Any:
    """Describe `value` in JSON, writing its tables and arrays into `folder` under names that start with `name`."""
    match value:
        case Result():
            fields = (field.name for field in dataclasses.fields(value))
            parts = {field: encode(getattr(value, field), folder, f"{name}.{field}") for field in fields}
            return {"type": "result", "class": type(value).__name__, "fields": parts}
        case pd.DataFrame():
            columns = {"name": value.columns.name, "labels": value.columns.tolist()}
            if value.shape[1] > 1 and all(dtype in (np.float32, np.float64) for dtype in value.dtypes):
                values = encode(value.to_numpy(), folder, name)
                rows = _write_table(value.iloc[:, :0], folder / f"{name}.rows.parquet")
                return {"type": "matrix", "values": values, "rows": rows, "columns": columns}
            return {"type": "table", "file": _write_table(value, folder / f"{name}.parquet"), "columns": columns}
        case pd.Series():
            file = _write_table(value.to_frame("values"), folder / f"{name}.parquet")
            return {"type": "series", "file": file, "name": value.name}
        case np.ndarray():
            np.save(folder / f"{name}.npy", value, allow_pickle=False)
            return {"type": "array", "file": f"{name}.npy"}
        case sparse.sparray():
            sparse.save_npz(folder / f"{name}.npz", value, compressed=False)
            return {"type": "sparse", "file": f"{name}.npz"}
        case dict():
            items = [[key, encode(item, folder, f"{name}.{place}")] for place, (key, item) in enumerate(value.items())]
            return {"type": "dict", "items": items}
        case tuple() | list():
            items = [encode(item, folder, f"{name}.{place}") for place, item in enumerate(value)]
            return {"type": "tuple", "items": items} if isinstance(value, tuple) else items
        case float() if not math.isfinite(value):
            return {"type": "float", "text": str(value)}
        case np.generic():
            return encode(value.item(), folder, name)
    return value


def decode(described: Any, path: Callable[[str], Path]) -> Any:
    """The value that `encode` described. `path` finds each of its files by name."""
    if isinstance(described, list):
        return [decode(item, path) for item in described]
    if not isinstance(described, dict):
        return described
    name = described.get("file") or described.get("rows", "")
    match described["type"]:
        case "result":
            classes = {cls.__name__: cls for cls in Result.__subclasses__()}
            fields = {field: decode(part, path) for field, part in described["fields"].items()}
            return classes[described["class"]](**fields)
        case "matrix":
            return pd.DataFrame(decode(described["values"], path), _read_table(path(name)).index, _columns(described))
        case "table":
            return _read_table(path(name)).set_axis(_columns(described), axis=1)
        case "series":
            return _read_table(path(name)).iloc[:, 0].rename(described["name"])
        case "array":
            return np.load(path(name), allow_pickle=False)
        case "sparse":
            return sparse.load_npz(path(name))
        case "dict":
            return {key: decode(item, path) for key, item in described["items"]}
        case "tuple":
            return tuple(decode(described["items"], path))
        case "float":
            return float(described["text"])
    raise ValueError(f"unknown type {described['type']!r}")


def _columns(described: dict[str, Any]) -> pd.Index:
    return pd.Index(described["columns"]["labels"], name=described["columns"]["name"])


def _write_table(table: pd.DataFrame, path: Path) -> str:
    named = table.set_axis([str(label) for label in table.columns], axis=1)
    with path.open("wb") as file:
        pq.write_table(pa.Table.from_pandas(named, nthreads=1), file)
    return path.name


def _read_table(path: Path) -> pd.DataFrame:
    with path.open("rb") as file:
        stored = pq.ParquetFile(file).read()
    table = stored.to_pandas()
    for field in stored.schema:
        if pa.types.is_list(field.type):
            cells = [None if cell is None else tuple(cell) for cell in stored[field.name].to_pylist()]
            table[field.name] = pd.Series(cells, table.index, object)
    return table
