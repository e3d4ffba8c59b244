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
    write_columns(as_columns(table), path)


def as_columns(table: pd.DataFrame) -> pa.Table:
    """The table in a form that another thread can write while this one goes on."""
    columns = [pa.array(column, from_pandas=True) for _, column in table.items()]
    return pa.Table.from_arrays(columns, [str(name) for name in table.columns])


def write_columns(table: pa.Table, path: Path) -> None:
    """Write UTF-8 with one header row: an empty cell for none, `true` and `false`, and lists joined by `|`."""
    with gzip.open(path, "wb", compresslevel=1) if path.suffix == ".gz" else path.open("wb") as file:
        file.write("\t".join(_guard(pa.array(table.column_names)).to_pylist()).encode() + b"\n")
        for batch in table.to_batches(max(1, CELLS_AT_ONCE // max(1, table.num_columns))):
            lines = pc.binary_join_element_wise(*map(_as_text, batch.columns), "\t", null_handling="replace")
            if len(lines):
                file.write(pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer())
                file.write(b"\n")


def write_matrix(values: pd.DataFrame, path: str | Path) -> None:
    """Write genes x samples as a new file."""
    with new_file(path) as draft:
        write_table(values.rename_axis(values.index.name or "gene").reset_index(allow_duplicates=True), draft)


def _as_text(cells: pa.Array) -> pa.Array:
    if pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type):
        return cells.cast(pa.string())
    if not pa.types.is_dictionary(cells.type):  # A long table repeats its ids.
        cells = (joined(cells) if pa.types.is_list(cells.type) else cells).cast(pa.string()).dictionary_encode()
    return _guard(cells.dictionary.cast(pa.string())).take(cells.indices)


def _guard(text: pa.Array) -> pa.Array:
    """Keep text as text: a `'` before what a spreadsheet would run, and quotes around what would split a cell."""
    text = pc.replace_substring_regex(text, r"^('*[=+\-@\t\r])", r"'\1")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.match_substring_regex(text, r'["\t\r\n]'), quoted, text)
