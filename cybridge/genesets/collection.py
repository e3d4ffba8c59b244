"""GO and any other gene sets of one species, and matching a study's genes to them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa

from cybridge.errors import InputError
from cybridge.genesets.advice import advise, are_row_numbers
from cybridge.genesets.annotations import Annotations, assemble
from cybridge.genesets.catalog import RNA_SEQUENCE, Catalog
from cybridge.genesets.files import objects
from cybridge.genesets.names import AMBIGUOUS, OTHER_CASE, SYNONYM, UNKNOWN, Match, as_ids, examples
from cybridge.genesets.organisms import organism_of
from cybridge.genesets.sets import GeneSets, add_sets
from cybridge.genesets.terms import Ontology
from cybridge.model import Genes, keeps_warnings
from cybridge.model.result import Result, result
from cybridge.progress import note, warn

# Of the ids, or else of the annotated genes, this share must match. Symbols of another kingdom reach about a tenth.
TOO_FEW = 0.2
POOR_MATCH = 0.5


@result
class GeneOntology(Result):
    """The terms of GO and one species' annotations, as `load_go` returns them.

    `gene_sets` are tested beside GO. Where they are all that was given, the ontology is empty.
    """

    ontology: Ontology
    catalog: Catalog
    gene_sets: tuple[GeneSets, ...] = ()

    @property
    def release(self) -> str:
        return self.ontology.release

    @property
    def organism(self) -> str:
        """The common name of the annotations' species, or '' if it is not known."""
        return organism_of(self.catalog.taxon)

    @cached_property
    def annotated(self) -> np.ndarray:
        """Whether each gene of the catalog has any term."""
        return np.diff(self.catalog.direct.indptr) > 0

    @cached_property
    def terms(self) -> pd.DataFrame:
        ontology = self.ontology
        table = pa.table({"term": ontology.ids, "name": ontology.names, "ontology": ontology.namespaces})
        return table.to_pandas().set_index("term").assign(levels=ontology.levels, slim=ontology.slim)

    def canonical(self, ids: Iterable[object]) -> pd.Series:
        """One key for each gene, whichever of its names an id is, and NA for an unknown id. Mostly the symbol."""
        given = as_ids(ids)
        genes = self.catalog.names.match(given).genes
        return pd.Series(objects(self.catalog.keys.take(pa.array(genes, mask=genes < 0))), objects(given))

    def symbols_of(self, ids: Iterable[object]) -> np.ndarray:
        """Each id's symbol, or None."""
        genes = self.match(as_ids(ids)).genes
        return objects(self.catalog.symbols.take(pa.array(genes, mask=genes < 0)))

    @keeps_warnings
    def annotate(self, genes: Genes | Iterable[object]) -> Annotations:
        """The annotations of `genes`, given as symbols, unambiguous synonyms or any ids that the files have.

        A gene's own symbol is tried where its id does not match. Raises InputError if very few genes match.
        """
        genes = (genes if isinstance(genes, Genes) else Genes.of(genes)).unique()
        ids, probes = as_ids(genes.ids), genes.kind == "probe"
        go = self.fitted_to(ids)
        found = go.match(ids, genes.symbols, probes)
        annotations = go.checked(ids, found, genes).select(ids, found, genes)
        unclear = ids.filter(found.genes == AMBIGUOUS)
        left_out = f" {len(unclear):,} could be several genes and have none ({examples(unclear)})."
        note(annotations.summary() + (left_out if len(unclear) else ""))
        return annotations

    def fitted_to(self, ids: pa.Array) -> Self:
        """The same, with each gene's isoforms taken together if the annotations are of isoforms and `ids` of genes."""
        if (catalog := self.catalog.by_gene(ids)) is self.catalog:
            return self
        note("The annotations are of isoforms, so each gene has the terms of all its isoforms.")
        return replace(self, catalog=catalog)

    def checked(self, ids: pa.Array, found: Match, own: Genes | None = None) -> Self:
        """The same after `check`, but without GO if only the other gene sets fit the ids."""
        try:
            self.check(ids, found, own is not None and own.kind == "probe")
        except InputError as error:
            if not any(sets.share_of(own or Genes.of(objects(ids))) >= TOO_FEW for sets in self.gene_sets):
                raise
            warn(f"There are no GO terms in this result. {error}")
            return replace(self, ontology=Ontology.empty(), catalog=self.catalog.without_terms())
        return self

    def match(self, ids: pa.Array, symbols: pd.Series | None = None, probes: bool = False) -> Match:
        """Each id's gene in the catalog. The numbers of `probes` or rows are not taken for Entrez ids."""
        found = self.catalog.names.match(ids)
        if self.catalog.has_entrez and (probes or are_row_numbers(objects(ids).tolist())):
            found.genes[:] = UNKNOWN
        if symbols is not None and symbols.notna().any():
            retry = np.flatnonzero((found.genes < 0) & symbols.notna().to_numpy())
            found.genes[retry], found.ranks[retry] = self.catalog.names.match(as_ids(symbols.iloc[retry]))
        return found

    def check(self, ids: pa.Array, found: Match, probes: bool = False) -> None:
        """Refuse a match that is too poor to use, and warn of a doubtful one."""
        if not len(self.ontology.ids):
            return
        known, genes = found.genes >= 0, self.annotated & (self.catalog.kinds != RNA_SEQUENCE)
        count = len(np.unique(found.genes[known & self.annotated[found.genes]]))
        share = max(known.mean(), count / max(genes.sum(), 1)) if count else 0
        kind = f"{self.organism} annotations".strip()
        if share < POOR_MATCH:
            strangers = objects(ids.filter(~known) if not known.all() else ids).tolist()
            named = objects(self.catalog.symbols.filter(genes)).tolist()
            advice = advise(strangers, self.organism, probes, named, self.catalog.has_gene_info)
            theirs = examples(named[len(named) // 2 :][:2])
            some = f"Only {count:,} of" if count else "None of the"
            message = f"{some} {len(ids):,} genes match the {kind}, whose genes have names such as {theirs}. {advice}"
            if share < TOO_FEW:
                raise InputError(message)
            warn(message)
            return
        ranks = found.ranks[known]
        if np.mean((ranks >= OTHER_CASE) & (ranks != SYNONYM)) > POOR_MATCH:
            warn(f"Most genes match the {kind} only in another letter case. Check that the species is right.")

    def select(self, ids: pa.Array, found: Match, own: Genes | None = None) -> Annotations:
        """The annotations of ids that have been matched. The user's `own` symbols stand in where GO has only the id."""
        known = found.genes >= 0
        symbols = objects(self.catalog.symbols.take(pa.array(found.genes, mask=~known)))
        if own is not None:
            symbols = np.where(symbols == objects(ids), own.labels.to_numpy(object), symbols)
        genes, rows = np.unique(found.genes[known], return_inverse=True)
        places = np.full(len(ids), UNKNOWN)
        places[known] = rows
        annotations = assemble(
            Genes.of(objects(ids), symbols, own is not None and own.kind == "probe"),
            places,
            found.ranks,
            self.catalog.direct[genes] @ self.ontology.ancestors,
            self.terms,
            self.ontology.parents,
            objects(self.catalog.locations.take(pa.array(found.genes, mask=~known))),
            self,
        )
        return add_sets(annotations, self.gene_sets, own, self.catalog, found.genes)

    def summary(self) -> str:
        dropped = ", ".join(f"{count:,} {reason}" for reason, count in self.catalog.dropped.items())
        genes = f"{self.organism} genes".strip()
        go = (
            f"GO release {self.release}: {len(self.ontology.ids):,} terms, and {self.catalog.direct.nnz:,} annotations "
            f"of {self.annotated.sum():,} {genes}."
        ) + (f" Left out: {dropped}." if dropped else "")
        return " ".join([go] * bool(len(self.ontology.ids)) + [sets.summary() for sets in self.gene_sets])


def check_go(go: object) -> None:
    """Refuse an organism's name or a path where loaded GO belongs."""
    if not isinstance(go, GeneOntology | Annotations):
        raise InputError(f"GO comes from load_go, as in load_go('human'). It cannot be {str(go)[:60]!r}.")
