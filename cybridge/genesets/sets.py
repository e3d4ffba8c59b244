"""A collection of gene sets other than GO, and adding it to a study's annotations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from cybridge.errors import InputError
from cybridge.genesets.advice import are_row_numbers
from cybridge.genesets.annotations import Annotations
from cybridge.genesets.catalog import Catalog, links, merged_rows
from cybridge.genesets.files import objects, positions, texts
from cybridge.genesets.names import ID, OTHER_CASE, UNKNOWN, GeneNames, as_ids, examples, genes_of_isoforms
from cybridge.genesets.set_names import readable, regulator_named, source_url
from cybridge.model import Genes, Layout, Stored
from cybridge.progress import warn
from cybridge.reading.gene_sets import SetFile
from cybridge.wording import count

FEW_SHARED = 0.05  # of the study's genes and of the collection's, below which their ids hardly fit
_TARGETS = re.compile(r"(?i)regulon|targets|dorothea|collectri|trrust|gtrd|(?<![a-z])(trn|tft|chea)(?![a-z])")


@dataclass(frozen=True)
class GeneSets(Stored):
    """`terms` has each set's `name`, `url` and possible `regulator`, and `membership` is `genes` x terms.

    `targets` says that the sets are known to be regulators' targets. Others are if most are named after a gene.
    """

    layout: ClassVar[Layout] = {
        **dict.fromkeys(("name", "release", "file", "sha256"), str),
        "terms": pd.DataFrame,
        "genes": pa.Array,
        "membership": sparse.csr_array,
        "targets": bool,
    }

    name: str
    release: str
    file: str
    sha256: str
    terms: pd.DataFrame
    genes: pa.Array
    membership: sparse.csr_array
    targets: bool

    @classmethod
    def of(cls, read: SetFile, name: str, file: str, sha256: str) -> Self:
        members, sets = texts(read.pairs["gene"]), read.sets
        genes = members.unique()
        symbols = set(genes.to_pylist())
        terms = pd.DataFrame(
            {
                "name": [readable(text, symbols) for text in sets["name"]],
                "url": list(map(source_url, sets.index, sets["url"])),
                "regulator": list(map(regulator_named, sets.index)),
                "regulator_gene": sets["regulator_gene"].to_numpy(),
            },
            pd.Index(sets.index, name="term"),
            dtype=object,
        )
        membership = links(positions(members, genes), read.pairs["set"].to_numpy(), (len(genes), len(terms)))
        return cls(
            name, read.release, file, sha256, terms, genes, membership, read.targets or bool(_TARGETS.search(name))
        )

    def summary(self) -> str:
        release = f" (release {self.release})" if self.release else ""
        return f"{self.name}{release}: {count(len(self.terms), 'set')} of {count(len(self.genes), 'gene')}."

    def by_gene(self, ids: pa.Array) -> Self:
        """The sets of genes, if these are sets of isoforms of the genes `ids`."""
        if (names := genes_of_isoforms(self.genes, ids)) is None:
            return self
        genes, membership = merged_rows(names, self.membership)
        return replace(self, genes=genes, membership=membership)

    def find(self, genes: Genes) -> tuple[np.ndarray, bool]:
        """Each gene's row here, by its id or else its symbol, and whether most are written in another letter case."""
        ids = as_ids(genes.ids)
        rows, ranks = self._names.match(ids)
        if genes.kind == "probe" or are_row_numbers(genes.ids.tolist()):
            rows[np.array(pc.ascii_is_decimal(ids))] = UNKNOWN
        retry = np.flatnonzero((rows < 0) & genes.symbols.notna().to_numpy())
        if len(retry):
            rows[retry], ranks[retry] = self._names.match(as_ids(genes.symbols.iloc[retry]))
        other_case = (rows >= 0) & (ranks >= OTHER_CASE)
        if other_case.sum() > (rows >= 0).sum() / 2:
            return rows, True
        return np.where(other_case, UNKNOWN, rows), False  # Fly's dl is not Dl.

    def share_of(self, genes: Genes) -> float:
        """The larger of two shares: of `genes` that are here, and of those here that are among `genes`."""
        sets = self.by_gene(as_ids(genes.ids))
        return np.count_nonzero(sets.find(genes)[0] >= 0) / max(min(len(genes), len(sets.genes)), 1)

    @cached_property
    def _names(self) -> GeneNames:
        return GeneNames.of((self.genes, np.arange(len(self.genes)), ID))


def add_sets(
    annotations: Annotations,
    collections: Sequence[GeneSets],
    own: Genes | None = None,
    catalog: Catalog | None = None,
    genes: np.ndarray | None = None,
) -> Annotations:
    """`annotations` with the terms of `collections` too.

    A set's gene is a gene of the study if both are the same one of the `catalog`, in which the study's are `genes`.
    Where the catalog lacks either, they are compared by their ids and symbols, the user's `own` among them.
    """
    identity = own.renamed(annotations.identity) if own else annotations.identity
    genes = np.full(len(identity), UNKNOWN) if genes is None else genes
    problems = []
    for sets in collections:
        sets = sets.by_gene(as_ids(identity.ids))
        theirs = catalog.names.match(sets.genes).genes if catalog else np.full(len(sets.genes), UNKNOWN)
        named, other_case = sets.find(identity)
        named[(genes >= 0) & (named >= 0) & (theirs[named] >= 0)] = UNKNOWN
        counted_as = _counted_once(annotations, np.where(genes < 0, named, UNKNOWN))
        rows, members, size = len(identity), len(theirs), len(catalog.symbols) if catalog else 0
        same = links(counted_as, genes, (rows, size)) @ links(theirs, np.arange(members), (size, members))
        same += links(counted_as, named, (rows, members))
        shared = int(np.count_nonzero(np.diff(same.indptr)))
        if shared < max(FEW_SHARED * min(rows, members), 1):
            problems.append(_mismatch(sets, identity, shared, bool(catalog and catalog.has_gene_info)))
        elif other_case:
            warn(f"Most genes match {sets.name} only in another letter case. Check that the species is right.")
        if shared:
            terms = _with_regulators(sets, identity, catalog, genes)
            annotations = _extended(replace(annotations, counted_as=counted_as), sets, terms, same @ sets.membership)
    if collections and own:  # A gene that only the sets know can still be found by the user's symbol for it.
        symbols = identity.symbols.where(annotations.annotated, annotations.symbols)
        annotations = replace(annotations, identity=replace(annotations.identity, symbols=symbols))
    if problems and not len(annotations.terms):
        raise InputError(" ".join(problems))
    for problem in problems:
        warn(problem)
    return annotations


def rows_named(names: Sequence[str], identity: Genes, catalog: Catalog | None, genes: np.ndarray) -> np.ndarray:
    """The row of the study's gene that each of `names` stands for, or a negative number."""
    rows, known = np.arange(len(identity)), identity.symbols.notna().to_numpy()
    ids = rows if identity.kind == "gene" else rows[:0]
    ours = GeneNames.of((as_ids(identity.ids[ids]), ids, ID), (as_ids(identity.symbols[known]), rows[known], ID + 1))
    found = ours.match(as_ids(names)).genes
    if catalog:
        theirs = catalog.names.match(as_ids(names)).genes
        found = np.where((found < 0) & (theirs >= 0), positions(pa.array(theirs), pa.array(genes)), found)
    return found


def _counted_once(annotations: Annotations, members: np.ndarray) -> np.ndarray:
    """`counted_as`, where ids without a term so far are one gene if they name the same of `members`."""
    counted_as = annotations.counted_as.copy()
    rows = np.flatnonzero(members >= 0)
    rows = rows[np.argsort(~annotations.annotated[rows], kind="stable")]
    _, first, same = np.unique(members[rows], return_index=True, return_inverse=True)
    free = ~annotations.annotated[rows]
    counted_as[rows[free]] = counted_as[rows[first][same]][free]
    return counted_as[counted_as]


def _mismatch(sets: GeneSets, identity: Genes, shared: int, has_gene_info: bool) -> str:
    remedy = "" if has_gene_info else ", and if the ids are of different kinds, add `gene_info` or `organism`"
    return (
        f"{f'Only {shared:,}' if shared else 'None'} of the {len(identity):,} genes ({examples(identity.ids)}) are in "
        f"the sets of {sets.name}, whose genes have names such as {examples(sets.genes[:3])}. "
        f"Check the species{remedy}."
    )


def _with_regulators(sets: GeneSets, identity: Genes, catalog: Catalog | None, genes: np.ndarray) -> pd.DataFrame:
    """The terms, with a regulator and its gene in the study only if they are sets of targets."""
    terms = sets.terms
    names = terms["regulator_gene"].fillna(terms["regulator"]).tolist()
    rows = rows_named(names, identity, catalog, genes)
    known = (rows >= 0) | (catalog.names.match(as_ids(names)).ranks < OTHER_CASE if catalog else False)
    if not (sets.targets or np.mean(known & ~terms["regulator"].str.isdecimal()) > 0.5):
        return terms.assign(regulator=None, regulator_gene=None)
    bare = terms.index == terms["regulator"]
    return terms.assign(
        name=terms["name"].mask(bare, terms["regulator"] + " targets"),
        regulator_gene=np.where(rows >= 0, objects(as_ids(identity.ids))[rows], None),
    )


def _extended(annotations: Annotations, sets: GeneSets, terms: pd.DataFrame, inside: sparse.csr_array) -> Annotations:
    sizes = np.bincount(inside.indices, minlength=len(terms))
    used = np.flatnonzero(sizes)
    name = next(one for one in _spare_names(sets.name) if one not in (*annotations.collections, "BP", "CC", "MF"))
    terms = terms.iloc[used].assign(ontology=name, levels=2, size=sizes[used], slim=False)
    taken = terms.index.isin(annotations.terms.index)
    terms.index = terms.index.where(~taken, f"{name}:" + terms.index)
    parents = annotations.parents.copy()
    parents.resize((len(annotations.terms) + len(used),) * 2)
    membership = sparse.hstack([annotations.membership, inside[:, used]], "csr", bool)
    membership.sort_indices()
    every = pd.concat([annotations.terms.astype({"name": object, "ontology": object}), terms])
    return replace(
        annotations,
        terms=every.astype({"name": str, "ontology": str}).assign(slim=every["slim"].eq(True)),
        membership=membership,
        parents=parents,
        collections=annotations.collections | {name: {"release": sets.release, "file": sets.file}},
        source=annotations.source | {f"gene_sets {name}": {"name": sets.file, "sha256": sets.sha256}},
    )


def _spare_names(name: str) -> list[str]:
    return [name, *(f"{name} ({number})" for number in range(2, 1000))]
