"""The terms of a collection, and the graph that joins them."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import pyarrow as pa
from scipy import sparse

from cybridge.genesets.files import positions, texts
from cybridge.model import Layout, Stored


@dataclass(frozen=True)
class Ontology(Stored):
    """The live terms. `aliases` are merged and replaced ids, each standing for the term at `alias_rows`."""

    layout: ClassVar[Layout] = {
        **dict.fromkeys(("ids", "names", "namespaces", "aliases"), pa.Array),
        **dict.fromkeys(("levels", "slim", "alias_rows"), np.ndarray),
        **dict.fromkeys(("parents", "ancestors"), sparse.csr_array),
        "release": str,
    }

    ids: pa.Array
    names: pa.Array
    namespaces: pa.Array
    levels: np.ndarray  # bit i is set if some path to the root has i steps
    slim: np.ndarray  # whether the term is in the generic GO slim
    parents: sparse.csr_array
    ancestors: sparse.csr_array  # each term included
    aliases: pa.Array
    alias_rows: np.ndarray
    release: str

    @classmethod
    def empty(cls) -> Self:
        none, numbers, graph = texts([]), np.zeros(0, np.int64), sparse.csr_array((0, 0), dtype=bool)
        return cls(none, none, none, numbers, numbers > 0, graph, graph, none, numbers, "")

    def rows(self, ids: pa.Array) -> np.ndarray:
        """The live term that each id stands for, or -1."""
        rows = np.concatenate([np.arange(len(self.ids)), self.alias_rows, [-1]])
        return rows[positions(ids, pa.concat_arrays([self.ids, self.aliases]))]
