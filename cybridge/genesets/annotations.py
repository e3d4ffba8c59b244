"""GO and other gene sets, cut down to the genes of one study."""

from collections.abc import Iterable
from dataclasses import field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.errors import InputError
from cybridge.genesets.files import objects, texts
from cybridge.genesets.names import ID, SYMBOL, GeneNames, as_ids, examples
from cybridge.model import Genes, Layout
from cybridge.model.result import Result, result
from cybridge.options.go import ONTOLOGIES

if TYPE_CHECKING:
    from cybridge.genesets.collection import GeneOntology


@result
class Annotations(Result):
    """Some genes and all their terms: the background of a test, and all that it needs.

    `identity` has the genes as they were given, with no symbol where one is unknown. `terms` is indexed by GO id:
    `name`, `ontology`, `size` (among these genes) and `levels` (bit i is set if a path to the root has i steps).
    `membership` is genes x terms, propagated, and `parents` is child x parent. Where several ids name one gene, only
    one has a filled row, and `counted_as` points from each row to that one. `locations` has each gene's band, such
    as 17q12, or else its chromosome.

    `collections` describes the gene sets other than GO, by the name that their terms have as `ontology`. Their terms
    also have a `url` and, if they are a regulator's targets, the `regulator` and its `regulator_gene` among these
    genes. `slim` marks the terms of GO's generic slim. Without GO, `release` is empty.
    """

    layout: ClassVar[Layout] = {
        **Result.layout,
        "identity": Genes,
        "terms": pd.DataFrame,
        "membership": sparse.csr_array,
        "parents": sparse.csr_array,
        "counted_as": np.ndarray,
        "release": str,
        "locations": pd.Series,
        "collections": dict,
    }

    identity: Genes
    terms: pd.DataFrame
    membership: sparse.csr_array
    parents: sparse.csr_array
    counted_as: np.ndarray
    release: str
    locations: pd.Series | None = None
    collections: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def genes(self) -> pd.Index:
        return self.identity.ids

    @property
    def symbols(self) -> pd.Series:
        return self.identity.symbols

    @cached_property
    def annotated(self) -> np.ndarray:
        """Whether each id has any term."""
        return (np.diff(self.membership.indptr) > 0)[self.counted_as]

    @property
    def matched(self) -> float:
        """The share of the ids that have any term."""
        return float(self.annotated.mean()) if len(self.genes) else 0.0

    @cached_property
    def by_term(self) -> sparse.csr_array:
        """`membership`, terms x genes."""
        return self.membership.T.tocsr()

    @cached_property
    def gene_ids(self) -> np.ndarray:
        return self.genes.to_numpy(object)

    @cached_property
    def go_only(self) -> "Annotations":
        """The same genes without the other collections' terms."""
        if not self.collections:
            return self
        kept = np.flatnonzero(self.terms["ontology"].isin(ONTOLOGIES))
        return replace(
            self,
            terms=self.terms.iloc[kept],
            membership=self.membership[:, kept],
            parents=self.parents[kept][:, kept],
            collections={},
        )

    def background(self, ontologies: tuple[str, ...], *, roots: bool = False) -> np.ndarray:
        """Whether each row has a term in one of `ontologies`. A root alone says "unknown", and counts only if asked."""
        top = self.terms["levels"].to_numpy() & (0b11 if roots else 0b10) > 0
        background = np.zeros(len(self.genes), bool)
        background[self.by_term[top & self.terms["ontology"].isin(ontologies).to_numpy()].indices] = True
        return background

    def rows(self, genes: Iterable[object]) -> np.ndarray:
        """The row of each of `genes`, given by id or by symbol. It is negative for one that is not here."""
        ids = objects(as_ids(genes))
        rows = self._index.get_indexer(ids)
        if (rows < 0).any():
            rows[rows < 0] = self._names.match(texts(ids[rows < 0])).genes
        return rows

    def annotate(self, genes: Genes | Iterable[object]) -> "Annotations":
        """The annotations of some of these genes. A gene's own symbol is tried where its id is not here."""
        genes = (genes if isinstance(genes, Genes) else Genes.of(genes)).unique()
        ids = genes.ids
        if ids.equals(self.genes):
            return self
        rows = self.rows(ids)
        if (
            genes.kind == "probe" and self.identity.kind != "probe"
        ):  # A probe's number is no gene's id, even where the two are equal.
            rows[:] = -1
        if genes.symbols.notna().any():
            rows = np.where(rows >= 0, rows, self.rows(genes.symbols.fillna("")))
        if not (rows >= 0).any():
            raise InputError(
                f"None of these genes ({examples(ids)}) is among the {len(self.genes):,} that were analysed "
                f"({examples(self.genes)}). Use their ids or symbols."
            )
        counted = np.where(rows >= 0, self.counted_as[rows], -1)
        return assemble(
            Genes.of(
                ids, np.where(rows >= 0, self.symbols.to_numpy(object)[rows], None), self.identity.kind == "probe"
            ),
            counted,
            counted != rows,
            self.membership,
            self.terms,
            self.parents,
            None if self.locations is None else np.append(self.locations.to_numpy(object), [None])[rows.clip(-1)],
            self,
        )

    def summary(self) -> str:
        repeats = int((self.annotated & (self.counted_as != np.arange(len(self.genes)))).sum())
        go, genes = self.go_only, len(self.genes)
        sentences = [
            f"{go.annotated.sum():,} of {genes:,} genes ({go.matched:.0%}) have GO annotations, "
            f"in {len(go.terms):,} terms of release {self.release}."
        ] * bool(self.release)
        for name in self.collections:
            inside, sets = self.background((name,))[self.counted_as].sum(), (self.terms["ontology"] == name).sum()
            sentences.append(f"{inside:,} of {genes:,} genes are in {sets:,} sets of {name}.")
        repeated = f" {repeats:,} of them name the same gene as another, which counts once."
        return " ".join(sentences) + repeated * bool(repeats)

    def facts(self) -> dict[str, object]:
        go = {"go_release": self.release or None, "go_matched": self.go_only.matched, "go_files": self.source}
        return go | ({"gene_sets": self.collections} if self.collections else {})

    def _preview(self) -> pd.DataFrame:
        return self.terms[["name", "ontology", "size"]]

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(self.gene_ids, dtype=object)

    @cached_property
    def _names(self) -> GeneNames:
        known = self.symbols.notna().to_numpy()
        symbols = as_ids(self.symbols[known])
        return GeneNames.of((as_ids(self.genes), self.counted_as, ID), (symbols, self.counted_as[known], SYMBOL))


def assemble(
    identity: Genes,
    genes: np.ndarray,
    ranks: np.ndarray,
    membership: sparse.csr_array,
    terms: pd.DataFrame,
    parents: sparse.csr_array,
    locations: np.ndarray | None,
    origin: "GeneOntology | Annotations",
) -> Annotations:
    """Annotations for the ids of `identity`, which name the rows `genes` of `membership` (negative for none).

    Of the ids that name one gene, the first of the least rank is counted. Terms without genes are left out.
    """
    known = np.flatnonzero(genes >= 0)
    known = known[np.argsort(ranks[known], kind="stable")]
    _, first, same = np.unique(genes[known], return_index=True, return_inverse=True)
    counted_as = np.arange(len(genes))
    counted_as[known] = known[first][same]
    counted = np.sort(known[first])
    filled = membership[genes[counted]]
    sizes = np.bincount(filled.indices, minlength=len(terms))
    used = np.flatnonzero(sizes)
    lengths = np.zeros(len(genes) + 1, filled.indptr.dtype)
    lengths[counted + 1] = np.diff(filled.indptr)
    columns = (np.cumsum(sizes > 0, dtype=np.int32) - 1)[filled.indices]
    return Annotations(
        identity=identity,
        terms=terms.iloc[used].assign(size=sizes[used]),
        membership=sparse.csr_array(
            (filled.data, columns, lengths.cumsum(dtype=lengths.dtype)), (len(genes), len(used))
        ),
        parents=parents[used][:, used],
        counted_as=counted_as,
        locations=None if locations is None else pd.Series(locations, identity.ids, object, "location"),
        release=origin.release,
        collections=origin.collections if isinstance(origin, Annotations) else {},
        params=origin.params,
        warnings=origin.warnings,
        source=origin.source,
    )
