"""The terms of a collection, and the graph that joins them."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pyarrow as pa
from scipy import sparse

from cybridge.genesets.files import positions
from cybridge.model import Layout, Stored


@dataclass(frozen=True)
class Ontology(Stored):
    """The live terms. `aliases` are merged and replaced ids, each standing for the term at `alias_rows`."""

    layout: ClassVar[Layout] = {
        **dict.fromkeys(("ids", "names", "namespaces", "aliases"), pa.Array),
        **dict.fromkeys(("levels", "alias_rows"), np.ndarray),
        **dict.fromkeys(("parents", "ancestors"), sparse.csr_array),
        "release": str,
    }

    ids: pa.Array
    names: pa.Array
    namespaces: pa.Array
    levels: np.ndarray  # bit i is set if some path to the root has i steps
    parents: sparse.csr_array
    ancestors: sparse.csr_array  # each term included
    aliases: pa.Array
    alias_rows: np.ndarray
    release: str

    def rows(self, ids: pa.Array) -> np.ndarray:
        """The live term that each id stands for, or -1."""
        rows = np.concatenate([np.arange(len(self.ids)), self.alias_rows, [-1]])
        return rows[positions(ids, pa.concat_arrays([self.ids, self.aliases]))]
