"""Which of thousands of significant terms name the lists and enter the term network."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from cybridge.genesets.annotations import Annotations
from cybridge.genesets.scoring import Members
from cybridge.options.go import TermOptions

FUSED = 0.9  # a child that has this share of its parent's genes in a list says the same as the parent
NEVER_BROAD = 100  # genes: in a small background, a term of this size is specific whatever its percentage


@dataclass(frozen=True)
class Hits:
    """The significant rows of a table of scores, strongest first."""

    rows: np.ndarray  # in the table
    lists: np.ndarray
    terms: np.ndarray  # in the annotations
    count: np.ndarray
    size: np.ndarray
    specific: np.ndarray  # over-represented, and of at most half the background: fit to name its list
    lead: np.ndarray  # the row's place, from 0, by the rule for leading terms


def significant_hits(
    table: pd.DataFrame, names: pd.Index, annotations: Annotations, members: Members, options: TermOptions
) -> Hits:
    rows = np.flatnonzero(table["p_adjusted"].to_numpy() <= options.term_cutoff)
    rows = rows[np.argsort(table["p"].to_numpy()[rows], kind="stable")]
    lists = names.get_indexer(table["module"].array[rows])
    terms = annotations.terms.index.get_indexer(table["term"].array[rows])
    count, size = table["count"].to_numpy()[rows], table["size"].to_numpy()[rows]
    collection = members.collection[terms]
    universe, drawn = members.universe[collection], members.drawn[collection, lists]
    merit = {
        "p": np.zeros(len(rows)),
        "genes": count,
        "term-percent": count / size,
        "list-percent": count / drawn,
    }[options.leading_term]
    specific = (count * universe > size * drawn) & (size <= members.scale[collection] / 2)
    return Hits(rows, lists, terms, count, size, specific, np.lexsort((-merit, ~specific)).argsort())


def candidates(hits: Hits, annotations: Annotations, members: Members, options: TermOptions) -> np.ndarray:
    """The hits that may be grouped: not too broad, and not fused into a stronger parent or child."""
    usable = hits.count >= options.min_term_genes
    scale = members.scale[members.collection[hits.terms]]
    narrow = usable & (hits.size <= np.maximum(scale * options.broad_term_percent / 100, NEVER_BROAD))
    kept = np.flatnonzero(narrow | (usable & ~np.isin(hits.lists, hits.lists[narrow & hits.specific])))
    if not options.fusion:
        return kept
    edges = annotations.parents[hits.terms[kept]].tocoo()
    keys = hits.lists[kept] * len(annotations.terms)
    parent = pd.Index(keys + hits.terms[kept]).get_indexer(keys[edges.row] + edges.col)
    child, parent = kept[edges.row[parent >= 0]], kept[parent[parent >= 0]]
    alike = hits.count[child] >= FUSED * hits.count[parent]
    return np.setdiff1d(kept, np.maximum(child, parent)[alike])


def round_robin(hits: Hits, kept: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Each list's leading hit, and the strongest hit of each term drawn: all lists' best terms, then their next."""
    kept = kept[np.lexsort((hits.lead[kept], hits.lists[kept]))]
    turn = np.arange(len(kept)) - np.searchsorted(hits.lists[kept], hits.lists[kept])
    drawn = pd.unique(hits.terms[kept[np.lexsort((kept, turn))]])[:most]
    terms, strongest = np.unique(hits.terms, return_index=True)
    return kept[(turn == 0) & hits.specific[kept]], np.sort(strongest[np.searchsorted(terms, drawn)])


def describe(significant: int, drawn: int, options: TermOptions) -> str:
    if drawn == significant:
        return ""
    fusion = ", and the weaker of a parent and child with nearly the same genes" if options.fusion else ""
    turns = " Of the rest, it has the strongest of each module or gene list." * (drawn == options.max_terms)
    return (
        f"The term network shows {drawn:,} of {significant:,} significant terms. It leaves out terms with over "
        f"{options.broad_term_percent:g}% of the background{fusion}.{turns}"
    )
