"""The gene sets and regulators that an analysis is given beside GO."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.genesets import Annotations, GeneOntology, GeneSetFiles, check_go, with_gene_sets
from cybridge.genesets.names import UNKNOWN, as_ids, examples
from cybridge.genesets.sets import GeneSets, rows_named
from cybridge.genesets.sources import listed_sources, load_sets
from cybridge.go import load_go
from cybridge.model import Genes, id_texts
from cybridge.progress import note, warn
from cybridge.reading import read_gene_list
from cybridge.reading.gene_sets import is_of_targets

Go = GeneOntology | Annotations | None
Factors: TypeAlias = str | os.PathLike[str] | Iterable[object] | None


def together(go: Go, gene_sets: GeneSetFiles) -> Go:
    """GO, the gene sets, both or neither, as one value."""
    if go is None:
        return load_go(gene_sets=gene_sets) if listed_sources(gene_sets) else None
    check_go(go)
    return with_gene_sets(go, gene_sets)


def read_regulators(regulators: Factors) -> tuple[list[str] | None, list[GeneSets]]:
    """The regulators' names, and the collection of their targets if they came with those."""
    given: Any = regulators
    if given is None:
        return None, []
    is_file = isinstance(given, str | os.PathLike)
    if isinstance(given, dict) or (is_file and is_of_targets(given)):
        targets = replace(load_sets(given, None), targets=True)
        return targets.terms["regulator_gene"].fillna(targets.terms["regulator"]).tolist(), [targets]
    if isinstance(given, pd.DataFrame):
        raise InputError("Give `regulators` a file, one column of genes, or a dict of each regulator's targets.")
    # The gene TF is transferrin, so here it can only be a heading.
    return [name for name in (read_gene_list(given) if is_file else id_texts(given)) if name.upper() != "TF"], []


def regulator_genes(names: list[str], identity: Genes, go: Go) -> pd.Index:
    """The ids of those of `names` that are among the genes analysed."""
    if isinstance(go, GeneOntology):
        genes = go.match(as_ids(identity.ids), identity.symbols, identity.kind == "probe").genes
        rows = rows_named(names, identity, go.catalog, genes)
    else:
        rows = rows_named(names, identity, None, np.full(len(identity), UNKNOWN))
    found = identity.ids[np.unique(rows[rows >= 0])]
    if len(found):
        note(f"{len(found):,} of the {len(names):,} regulators are among the genes analysed.")
    else:
        warn(
            f"None of the `regulators` ({examples(names)}) is among the genes analysed ({examples(identity.ids)}), so "
            "none is ranked by its expression. Name them as the matrix does, or add `gene_info` or `organism`."
        )
    return found
