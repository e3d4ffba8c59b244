"""Reading GO's text files, gzipped or not, a block of lines at a time."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.errors import InputError
from cybridge.reading.tables.text import decoded

BLOCK = 1 << 22


class UnreadableFile(InputError):
    """A GO file is not what it was given as."""

    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(path, problem)
        self.path, self.problem = path, problem

    def __str__(self) -> str:
        return f"{self.path.name} {self.problem}"


def blocks(path: Path) -> Iterator[str]:
    """The file's text in pieces that end with a line."""
    with path.open("rb") as raw:
        opener = gzip.open if raw.read(2) == b"\x1f\x8b" else open
    try:
        with opener(path, "rb") as stream:
            text = ""
            for piece in decoded(stream, BLOCK):
                if "\0" in piece:
                    raise UnreadableFile(path, "is not plain text. Save it as UTF-8 text, gzipped or not.")
                if piece and len(text) >= BLOCK // 4:
                    end = text.rfind("\n") + 1 or len(text)
                    yield text[:end]
                    text = text[end:]
                text += piece
            if text:
                yield text
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableFile(path, f"is damaged or cut short ({error}). Fetch it again.") from None


def columns(
    path: Path, kind: str, wanted: dict[str, int], comment: str, prefix: str = "", needed: int | None = None
) -> Iterator[pa.Table]:
    """The `wanted` columns of a tab-separated file, in blocks, from the lines that start with `prefix`.

    A line may end after the `needed` columns, and has "-" for the others.
    """
    width = max(wanted.values()) + 1
    for block in blocks(path):
        if prefix not in block:
            continue
        lines = pc.split_pattern(pa.array([block]), "\n").values
        skipped = pc.or_(pc.starts_with(lines, comment), pc.equal(pc.ascii_ltrim_whitespace(lines), ""))
        lines = lines.filter(pc.and_not(pc.starts_with(lines, prefix), skipped))
        if needed is not None:
            lines = pc.binary_join_element_wise(lines, "\t-" * (width - needed), "")
        rows = pc.split_pattern(lines, "\t", max_splits=width)
        starts = rows.offsets.to_numpy()
        if (short := np.flatnonzero(np.diff(starts) < width)).size:
            line = lines[int(short[0])].as_py()[:60]
            raise UnreadableFile(path, f"has too few columns for a {kind} file in the line {line!r}. Fetch it again.")
        yield pa.table({name: rows.values.take(starts[:-1] + column) for name, column in wanted.items()})


def split_cells(cells: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The items of cells such as `a|b`, and the cell that each came from. NCBI writes `-` for none."""
    lists = pc.split_pattern(cells, "|")
    items = pc.ascii_trim_whitespace(lists.flatten())
    real = pc.invert(pc.is_in(items, pa.array(["", "-"])))
    return items.filter(real), pc.list_parent_indices(lists).filter(real).to_numpy()


def positions(values: pa.Array, among: pa.Array) -> np.ndarray:
    """Where each of `values` first stands in `among`, or -1."""
    return np.array(pc.index_in(values, among).fill_null(-1))


def texts(values: object) -> pa.Array:
    return pa.array(values, pa.string())


def objects(values: pa.Array) -> np.ndarray:
    return values.to_numpy(zero_copy_only=False)
