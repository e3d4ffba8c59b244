"""The plain hypergeometric test of every term in every gene list."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.genesets.annotations import Annotations
from cybridge.options.go import TermOptions
from cybridge.stats import TESTS, adjust

Lists = Mapping[Any, Sequence[str]]


class Members(NamedTuple):
    """The lists' genes that are in a background, each once to a list, list after list.

    GO is one collection, and each collection has a background of its own.
    """

    rows: np.ndarray  # in the annotations
    ids: np.ndarray
    sizes: np.ndarray  # of the lists
    collection: np.ndarray  # of each term, as a row of `backgrounds`
    backgrounds: np.ndarray  # collections x rows of the annotations
    drawn: np.ndarray  # collections x lists: the list's genes in that background
    scale: np.ndarray  # for each collection, the number of genes against which a term is called broad

    @property
    def universe(self) -> np.ndarray:
        """The size of each collection's background."""
        return self.backgrounds.sum(axis=1)

    @property
    def lists(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


def members_of(lists: Lists, annotations: Annotations, options: TermOptions) -> Members:
    """Which genes of `lists` take part in the tests."""
    own = [annotations.background((name,)) for name in annotations.collections]
    every = annotations.counted_as == np.arange(len(annotations.genes))
    chosen = own if options.set_background == "collection" else [every] * len(own)
    backgrounds = np.array([annotations.background(options.ontologies), *chosen])
    background = np.asarray(backgrounds.any(axis=0))
    given = annotations.rows(itertools.chain.from_iterable(lists.values()))
    owners = np.repeat(np.arange(len(lists)), [len(genes) for genes in lists.values()])
    rows = annotations.counted_as[given]
    usable = np.flatnonzero((given >= 0) & background[rows])
    kept = usable[np.unique(owners[usable] * len(background) + rows[usable], return_index=True)[1]]
    sizes = np.bincount(owners[kept], minlength=len(lists))
    return Members(
        rows[kept],
        annotations.gene_ids[given[kept]],
        sizes,
        pd.Index(list(annotations.collections)).get_indexer(annotations.terms["ontology"]) + 1,
        backgrounds,
        np.array([np.bincount(owners[kept][one[rows[kept]]], minlength=len(lists)) for one in backgrounds]),
        np.array([backgrounds[0].sum(), *[every.sum()] * len(own)]),
    )


def within_collections(annotations: Annotations) -> str:
    """The end of a sentence on how p was corrected."""
    return ", in each collection apart" if len(annotations.collections) + bool(annotations.release) > 1 else ""


def tested_terms(annotations: Annotations, options: TermOptions) -> np.ndarray:
    """Which terms are tested in every list: GO's of the chosen parts and levels, and all others, if large enough."""
    terms = annotations.terms
    levels = (2 << (options.max_level or 61)) - (1 << options.min_level)
    of_go = terms["ontology"].isin(options.ontologies).to_numpy() & (terms["levels"].to_numpy() & levels > 0)
    others = terms["ontology"].isin(list(annotations.collections)).to_numpy()
    return (of_go | others) & (terms["size"].to_numpy() >= options.min_term_genes)


def score_lists(
    lists: Lists, annotations: Annotations, options: TermOptions, only_significant: Sequence[Any] = ()
) -> pd.DataFrame:
    """A row for each list and term with p at most the cutoff, best first within each list.

    A term's background is the genes of `annotations` that are in its collection. `p_adjusted` is corrected over all
    lists and the collection's tested terms, whether or not they pass the gene filters, since those look at the result.
    For the lists of `only_significant`, it is `p_adjusted` that must be at most the cutoff.
    """
    members = members_of(lists, annotations, options)
    terms, N = annotations.terms, members.universe[members.collection]
    tested, sizes = tested_terms(annotations, options), terms["size"].to_numpy()
    starts = np.append(0, members.sizes.cumsum())
    listed = sparse.csr_array(
        (np.ones(starts[-1], np.int32), members.rows, starts), (len(lists), len(annotations.genes))
    )
    owner, term, count = _worth_testing(listed @ annotations.membership, tested, sizes, members, options)
    collection = members.collection[term]
    drawn = members.drawn[collection, owner]
    p = TESTS[options.term_test](count, N[term], sizes[term], drawn)
    p_adjusted = np.ones(len(p))
    for one in np.unique(collection):
        tests = int((tested & (members.collection == one)).sum() * np.count_nonzero(members.drawn[one]))
        p_adjusted[collection == one] = adjust(p[collection == one], options.correction, tests)

    sparing = pd.Index(list(lists)).isin(only_significant)[owner]
    shown = np.flatnonzero(np.where(sparing, p_adjusted, p) <= options.term_cutoff)
    shown = shown[np.lexsort((-terms["levels"].to_numpy()[term[shown]], p[shown], owner[shown]))]
    owner, term, count = owner[shown], term[shown], count[shown]
    owners, firsts = np.unique(owner, return_index=True)
    genes = [
        row_tuples(
            annotations.membership[members.rows[starts[at] : starts[at + 1]]][:, own].T.tocsr(),
            members.ids[starts[at] :],
        )
        for at, own in zip(owners, np.split(term, firsts[1:]), strict=False)
    ]
    return pd.DataFrame(
        {
            "module": pd.Index(list(lists))[owner],
            "term": terms.index[term],
            "name": terms["name"].array[term],
            "ontology": terms["ontology"].array[term],
            "count": count,
            "size": sizes[term],
            "p": p[shown],
            "p_adjusted": p_adjusted[shown],
            "genes": np.concatenate([np.empty(0, object), *genes]),
            "fold": count * N[term] / (drawn[shown] * sizes[term]),
        }
    )


def _worth_testing(
    counts: sparse.csr_array, tested: np.ndarray, sizes: np.ndarray, members: Members, options: TermOptions
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The lists, terms and counts whose p could be shown. Gene filters would hide depletion, so that has none."""
    counts.sort_indices()
    if options.term_test == "over":
        (owner, term), k = (found := counts.tocoo()).coords, found.data
    else:
        (owner, term), k = np.indices(counts.shape, np.int32).reshape(2, -1), counts.toarray().ravel()
    collection = members.collection[term]
    K, n, N = sizes[term], members.drawn[collection, owner], members.universe[collection]
    enough = (k >= options.min_term_genes) & (100 * k >= options.min_term_percent * K)
    # On the wrong side of its mean a count has a one-sided p of a half or more.
    lenient = (options.term_cutoff >= 0.5) & (n > 0)
    over, under = enough & ((k * N > n * K) | lenient), k * N < n * K
    wanted = tested[term] & {"over": over, "under": under | lenient, "two-sided": over | under}[options.term_test]
    return owner[wanted], term[wanted], k[wanted].astype(int)


def row_tuples(matrix: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """For each row of `matrix`, the labels of its filled columns."""
    flat = tuple(labels[matrix.indices].tolist())
    rows = (flat[start:stop] for start, stop in itertools.pairwise(matrix.indptr.tolist()))
    return np.fromiter(rows, object, matrix.shape[0])
