"""What the readers of sparse files find."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model.cells import SparseMatrix
from cybridge.reading.limits import check_memory, check_shape
from cybridge.wording import count, listed

Entries = Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]  # batches of (cells, genes, values)
_GENES = "Gene Expression"


@dataclass
class SparseFile:
    form: str
    cells: list[str]
    genes: list[str]
    symbols: list[str] | None = None
    sheet: pd.DataFrame | None = None
    remarks: list[str] = field(default_factory=list)
    matrix: SparseMatrix = field(init=False)

    def without_other_features(self, entries: Entries, kinds: Sequence[str] | pd.Series | None) -> Entries:
        """Leave out, of the genes and of the `entries`, what 10x lists beside genes: antibodies, guides and peaks."""
        if kinds is None or (is_gene := np.asarray(kinds) == _GENES).all():
            return entries
        others = listed(pd.unique(np.asarray(kinds)[~is_gene]))
        if not is_gene.any():
            raise InputError(f"The matrix has no features of the type {_GENES!r}, only {others}.")
        self.remarks.append(f"Set aside {count(np.count_nonzero(~is_gene), 'feature')} of other types ({others}).")
        self.genes = np.array(self.genes, object)[is_gene].tolist()
        self.symbols = self.symbols and np.array(self.symbols, object)[is_gene].tolist()
        return _of_genes(entries, is_gene)


def dense_frame(
    matrix: SparseMatrix, genes: Sequence[str] | pd.Index, cells: Sequence[str] | pd.Index, name: str
) -> pd.DataFrame:
    """Genes x cells, if there is room for them."""
    check_shape(len(genes), len(cells), name)
    check_memory(len(genes) * len(cells), name)
    return pd.DataFrame(matrix.dense().T, index=genes, columns=cells, copy=False)


def _of_genes(entries: Entries, is_gene: np.ndarray) -> Entries:
    place = np.cumsum(is_gene) - 1
    for cells, features, values in entries:
        if not 0 <= features.min() <= features.max() < len(is_gene):
            raise ValueError("an entry lies outside the matrix")
        kept = is_gene[features]
        yield cells[kept], place[features[kept]], values[kept]
