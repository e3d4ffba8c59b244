"""A matrix that is mostly zeros, as that of single cells is."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.model.genes import Genes
from cybridge.model.result import Result, result
from cybridge.wording import count

FEWEST_CELLS = 50  # Fewer columns are not taken for single cells unless the user says so.
PART = 2**22  # values


@dataclass(frozen=True)
class SparseMatrix:
    """Cells x genes, as the sum of `parts` that each hold some of the values.

    So it is built in one pass from values in any order, and no step needs room for a second copy.
    """

    parts: list[sparse.csr_array]
    shape: tuple[int, int]

    @classmethod
    def of(cls, entries: Iterable[tuple[np.ndarray, np.ndarray, np.ndarray]], shape: tuple[int, int]) -> Self:
        """From batches of (cells, genes, values). Raises ValueError if one lies outside the shape."""
        parts = []
        for cells, genes, values in entries:
            part = sparse.coo_array((values.astype(np.result_type(values, np.float32)), (cells, genes)), shape).tocsr()
            part.eliminate_zeros()
            with np.errstate(invalid="ignore"):
                small = part.data.astype(np.uint16)
            data = small if (small == part.data).all() else part.data
            parts.append(sparse.csr_array((data, part.indices.astype(np.int32), part.indptr.astype(np.int32)), shape))
        return cls(parts, shape)

    def rows(self, cells: np.ndarray) -> sparse.csr_array:
        empty = sparse.csr_array((len(cells), self.shape[1]))
        pieces = [piece.tocoo() for piece in (empty, *(part[cells] for part in self.parts))]
        values, *place = (np.concatenate([getattr(one, name) for one in pieces]) for name in ("data", "row", "col"))
        return sparse.csr_array((values, tuple(place)), empty.shape)

    def take(self, cells: np.ndarray) -> "SparseMatrix":
        return SparseMatrix([part[cells] for part in self.parts], (len(cells), self.shape[1]))

    def dense(self) -> np.ndarray:
        values = np.zeros(self.shape)
        for part in self.parts:
            entries = part.tocoo()
            values[entries.row, entries.col] += entries.data
        return values


@result
class SparseReading(Result):
    """A `Reading` of many columns that are mostly zeros. `sheet` is what the file itself says of its `samples`."""

    matrix: SparseMatrix
    samples: pd.Index
    identity: Genes
    sheet: pd.DataFrame | None = None
    form: str = ""
    remarks: tuple[str, ...] = ()

    def corner(self, size: int) -> pd.DataFrame:
        """The first genes and cells."""
        cells = self.samples[:size]
        return pd.DataFrame(
            self.matrix.rows(np.arange(len(cells)))[:, :size].toarray().T, self.identity.ids[:size], cells
        )

    def summary(self) -> str:
        shape = f"{count(len(self.identity), 'gene')} x {count(len(self.samples), 'cell')}"
        return " ".join([f"Read {self.source['name']} as {self.form}: {shape}.", *self.remarks])
