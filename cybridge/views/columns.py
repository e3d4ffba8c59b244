"""From pandas columns to Cytoscape's typed ones."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

_LISTS = (tuple, list)


def typed(column: pd.Series) -> tuple[str, list[Any], np.ndarray]:
    """A column's CX2 type, its cells as JSON values, and which cells are empty (missing, infinite or an empty list)."""
    empty = column.isna().to_numpy()
    kind = types.infer_dtype(column, skipna=True)
    if kind == "boolean":
        return "boolean", column.to_numpy(bool, na_value=False).tolist(), empty
    if kind == "integer":
        numbers = column.to_numpy(float, na_value=0)
        if (largest := np.abs(numbers).max(initial=0)) < 2**63:
            return "integer" if largest < 2**31 else "long", column.to_numpy(np.int64, na_value=0).tolist(), empty
    if kind in ("integer", "floating", "mixed-integer-float"):
        numbers = column.to_numpy(float, na_value=np.nan)
        return "double", numbers.tolist(), ~np.isfinite(numbers)
    cells = column.tolist()
    if kind == "string":
        return "string", cells, empty
    if any(isinstance(cell, _LISTS) for cell in cells):
        lists = [
            cell if isinstance(cell, _LISTS) else () if gap else (cell,) for cell, gap in zip(cells, empty, strict=True)
        ]
        empty = np.array([not cell for cell in lists])
        if types.infer_dtype([item for cell in lists for item in cell]) == "integer":
            return "list_of_integer", [list(map(int, cell)) for cell in lists], empty
        return "list_of_string", [list(map(str, cell)) for cell in lists], empty
    return "string", list(map(str, cells)), empty


def records(table: pd.DataFrame) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """The type of each column, and a dictionary for each row. Cytoscape refuses nulls, so empty cells are left out."""
    columns = {str(name): typed(column) for name, column in table.items()}
    rows: list[dict[str, Any]] = [{} for _ in range(len(table))]
    for name, (_, cells, empty) in columns.items():
        if empty.any():
            for row in np.flatnonzero(~empty).tolist():
                rows[row][name] = cells[row]
        else:
            for values, cell in zip(rows, cells, strict=True):
                values[name] = cell
    return {name: kind for name, (kind, _, _) in columns.items()}, rows


def with_gaps(table: pd.DataFrame) -> pd.DataFrame:
    """The table with types that stay whole numbers and truth values when rows that lack them are added."""
    nullable = {"i": "Int64", "u": "Int64", "b": "boolean"}
    return table.astype({name: nullable[kind.kind] for name, kind in table.dtypes.items() if kind.kind in nullable})


def distinct(names: Iterable[str]) -> list[str]:
    """Number the names that differ only in case, which Cytoscape would take for one column."""
    seen: dict[str, str] = {}
    for name in names:
        unique, number = name, 1
        while unique.lower() in seen:
            unique = f"{name}_{(number := number + 1)}"
        seen[unique.lower()] = unique
    return list(seen.values())
