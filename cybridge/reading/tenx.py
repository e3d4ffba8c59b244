"""Read the folder that 10x Genomics' Cell Ranger and STARsolo write: a Matrix Market file, its genes and its cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath
from typing import IO

import numpy as np
import pandas as pd

from cybridge.errors import CybridgeError, InputError
from cybridge.model.cells import PART, SparseMatrix
from cybridge.reading.folders import Folder
from cybridge.reading.limits import MAX_LINE_BYTES, check_sparse
from cybridge.reading.sparse import SparseFile
from cybridge.reading.tables import files
from cybridge.wording import listed, shown

FORM = "a 10x folder"
_MATRIX = re.compile(r"(.*)matrix\.mtx(\.gz)?")


def files_of(path: files.PathLike, folder: Folder | None) -> list[files.Source] | None:
    """The matrix, the features and the barcodes, if `path` is such a matrix or its `folder` holds one."""
    if folder is None:
        if not _MATRIX.fullmatch((path := files.expanded(path)).name):
            return None
        folder = {PurePosixPath(one.name): one for one in (path, *path.parent.glob("*.tsv*"))}
    # Cell Ranger writes the cells beside a raw matrix of all droplets.
    found = {
        place: (len(place.parts), "filtered" not in str(place)) for place in folder if _MATRIX.fullmatch(place.name)
    }
    if len(best := sorted(place for place in found if found[place] == min(found.values()))) > 1:
        raise InputError(f"{files.name_of(path)} holds several matrices ({listed(best)}). Give one.")
    return [folder[best[0]], *_companions(best[0], folder)] if best else None


def read_tenx(matrix: files.Source, *companions: files.Source) -> SparseFile:
    with _text(matrix) as stream:
        genes, cells, entries = _size(stream)
        check_sparse(genes, cells, entries, files.name_of(matrix))
        features, barcodes = map(_names, companions, (genes, cells))
        found = SparseFile(FORM, barcodes[0].tolist(), features[0].tolist())
        found.symbols = features[1].tolist() if 1 in features else None
        values = found.without_other_features(_entries(stream, entries), features.get(2))
        found.matrix = SparseMatrix.of(values, (cells, len(found.genes)))
    return found


def _companions(matrix: PurePosixPath, folder: Folder) -> list[files.Source]:
    """The files of features and of barcodes, which share the prefix that GEO gives to the matrix."""
    prefix, found = _MATRIX.sub(r"\1", matrix.name), []
    for names in (("features", "genes"), ("barcodes",)):
        paths = [matrix.with_name(f"{prefix}{name}.tsv{ending}") for name in names for ending in (".gz", "")]
        if (path := next(filter(folder.get, paths), None)) is None:
            raise InputError(
                f"{matrix.name} has no names of its own, and there is no {paths[1].name} beside it. Keep 10x's three "
                "files in one folder, or save the data as h5ad."
            )
        found.append(folder[path])
    return found


@contextmanager
def _text(path: files.Source) -> Iterator[IO[bytes]]:
    with files.opened(path) as file, ExitStack() as stack:
        try:
            yield files.unpacked(file, files.name_of(path), stack)
        except CybridgeError:
            raise
        except (ValueError, OverflowError) as error:
            raise InputError(f"{files.name_of(path)} is damaged ({shown(error)}). Download or save it again.") from None


def _size(stream: IO[bytes]) -> tuple[int, int, int]:
    line = stream.readline(MAX_LINE_BYTES)
    if not re.match(rb"%%MatrixMarket\s+matrix\s+coordinate\s+(integer|real)\s+general", line, re.I):
        raise ValueError("its first line is not that of a sparse Matrix Market file")
    while line.startswith(b"%"):
        line = stream.readline(MAX_LINE_BYTES)
    genes, cells, entries = map(int, line.split())
    return genes, cells, entries


def _names(path: files.Source, expected: int) -> pd.DataFrame:
    with _text(path) as stream:
        table = pd.read_csv(
            stream, sep="\t", header=None, dtype=str, na_filter=False, quoting=csv.QUOTE_NONE, nrows=expected + 1
        )
    if len(table) != expected:
        raise InputError(
            f"{files.name_of(path)} does not have the {expected:,} lines that its matrix needs. Is it from another run?"
        )
    return table


def _entries(stream: IO[bytes], expected: int) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    kinds = {0: np.int64, 1: np.int64, 2: np.float32}
    for batch in pd.read_csv(stream, sep=r"\s+", header=None, dtype=kinds, na_filter=False, chunksize=PART):
        if (expected := expected - len(batch)) < 0 or batch.shape[1] != 3:
            raise ValueError("its entries are not those that its header promises")
        yield batch[1].to_numpy() - 1, batch[0].to_numpy() - 1, batch[2].to_numpy()
    if expected:
        raise ValueError(f"it lacks its last {expected:,} entries")
