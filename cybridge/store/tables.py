"""The tab-separated tables that people and their scripts read."""

import gzip
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.files import new_file
from cybridge.model.list_cells import joined

CELLS_AT_ONCE = 2_000_000


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write UTF-8 with one header row: an empty cell for none, `true` and `false`, and lists joined by `|`."""
    header = _guard(pa.array([str(name) for name in table.columns]))
    step = max(1, CELLS_AT_ONCE // max(1, table.shape[1]))
    with gzip.open(path, "wb", compresslevel=1) if path.suffix == ".gz" else path.open("wb") as file:
        file.write("\t".join(header.to_pylist()).encode() + b"\n")
        for start in range(0, len(table), step):
            cells = [_as_text(column) for _, column in table.iloc[start : start + step].items()]
            lines = pc.binary_join_element_wise(*cells, "\t", null_handling="replace")
            file.write("\n".join(lines.to_pylist()).encode() + b"\n")


def write_matrix(values: pd.DataFrame, path: str | Path) -> None:
    """Write genes x samples as a new file."""
    with new_file(path) as draft:
        write_table(values.rename_axis(values.index.name or "gene").reset_index(allow_duplicates=True), draft)


def _as_text(column: pd.Series) -> pa.Array:
    cells = pa.array(column, from_pandas=True)
    if pa.types.is_list(cells.type):
        cells = joined(cells)
    text = cells.cast(pa.string())
    if pd.api.types.is_numeric_dtype(column):
        return text
    distinct = text.unique()  # A long table repeats its ids.
    return _guard(distinct).take(pc.index_in(text, distinct))


def _guard(text: pa.Array) -> pa.Array:
    """Keep text as text: a `'` before what a spreadsheet would run, and quotes around what would split a cell."""
    text = pc.replace_substring_regex(text, r"^('*[=+\-@\t\r])", r"'\1")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, r'["\t\r\n]'), quoted, text)
