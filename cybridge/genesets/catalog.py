"""One species' genes: their names, their kinds and their GO terms."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from cybridge.genesets.files import positions
from cybridge.genesets.names import FORMER_SYMBOL, GeneNames, genes_of_isoforms
from cybridge.model import Layout, Stored

PROTEIN, RNA, RNA_SEQUENCE = range(3)  # The last is an entry of RNAcentral that is no known gene.


@dataclass(frozen=True)
class Catalog(Stored):
    """`direct` is genes x terms, before propagation."""

    layout: ClassVar[Layout] = {
        "symbols": pa.Array,
        "kinds": np.ndarray,
        "locations": pa.Array,
        "names": GeneNames,
        "direct": sparse.csr_array,
        "has_entrez": bool,
        "has_gene_info": bool,
        "taxon": str,
        "dropped": dict,
    }

    symbols: pa.Array
    kinds: np.ndarray
    locations: pa.Array
    names: GeneNames
    direct: sparse.csr_array
    has_entrez: bool
    has_gene_info: bool
    taxon: str
    dropped: dict[str, int]

    @cached_property
    def keys(self) -> pa.Array:
        """The symbols, with a number where one repeats."""
        rows = np.arange(len(self.symbols))
        numbered = pc.binary_join_element_wise(self.symbols, pa.array(rows).cast(pa.string()), "#")
        return pc.if_else(positions(self.symbols, self.symbols) != rows, numbered, self.symbols)

    def without_terms(self) -> Self:
        return replace(self, direct=self.direct[:, :0], dropped={})

    def by_gene(self, ids: pa.Array) -> Self:
        """A row for each gene, if the rows are isoforms of the genes `ids`."""
        if (genes := genes_of_isoforms(self.symbols, ids)) is None:
            return self
        symbols, direct = merged_rows(genes, self.direct)
        first, names = positions(symbols, genes), self.names
        known = GeneNames(names.names, positions(genes, symbols)[names.genes], names.ranks)
        own = GeneNames.of((symbols, np.arange(len(symbols)), FORMER_SYMBOL))
        names = GeneNames(
            pa.concat_arrays([known.names, own.names]),
            np.append(known.genes, own.genes),
            np.append(known.ranks, own.ranks),
        )
        locations = self.locations.take(first)
        return replace(self, symbols=symbols, kinds=self.kinds[first], locations=locations, names=names, direct=direct)


def merged_rows(names: pa.Array, matrix: sparse.csr_array) -> tuple[pa.Array, sparse.csr_array]:
    """The distinct `names`, and for each the union of its rows of `matrix`."""
    distinct = names.unique()
    return distinct, links(positions(names, distinct), np.arange(len(names)), (len(distinct), len(names))) @ matrix


def links(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix that is true at each row and column, without the pairs in which either is negative."""
    real = (rows >= 0) & (columns >= 0)
    return sparse.csr_array((np.ones(real.sum(), bool), (rows[real], columns[real])), shape)
