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
    """The lists' genes that are in the background, each once to a list, list after list."""

    rows: np.ndarray  # in the annotations
    ids: np.ndarray
    sizes: np.ndarray  # of the lists
    background: int

    @property
    def lists(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


def members_of(lists: Lists, annotations: Annotations, options: TermOptions) -> Members:
    """Which genes of `lists` take part in the tests."""
    background = annotations.background(options.ontologies)
    given = annotations.rows(itertools.chain.from_iterable(lists.values()))
    owners = np.repeat(np.arange(len(lists)), [len(genes) for genes in lists.values()])
    rows = annotations.counted_as[given]
    usable = np.flatnonzero((given >= 0) & background[rows])
    kept = usable[np.unique(owners[usable] * len(background) + rows[usable], return_index=True)[1]]
    sizes = np.bincount(owners[kept], minlength=len(lists))
    return Members(rows[kept], annotations.gene_ids[given[kept]], sizes, int(background.sum()))


def tested_terms(annotations: Annotations, options: TermOptions) -> np.ndarray:
    """Which terms are tested in every list: those of the chosen ontologies and levels that have enough genes."""
    terms = annotations.terms
    levels = (2 << (options.max_level or 61)) - (1 << options.min_level)
    return (
        terms["ontology"].isin(options.ontologies).to_numpy()
        & (terms["levels"].to_numpy() & levels > 0)
        & (terms["size"].to_numpy() >= options.min_term_genes)
    )


def score_lists(lists: Lists, annotations: Annotations, options: TermOptions) -> pd.DataFrame:
    """A row for each list and term with p at most the cutoff, best first within each list.

    The background is the annotated genes of `annotations`. `p_adjusted` is corrected over all lists and all tested
    terms, whether or not they pass the gene filters, since those look at the result.
    """
    members = members_of(lists, annotations, options)
    terms, N = annotations.terms, members.background
    tested, sizes = tested_terms(annotations, options), terms["size"].to_numpy()
    starts = np.append(0, members.sizes.cumsum())
    hits = [annotations.membership[members.rows[start:stop]].T.tocsr() for start, stop in itertools.pairwise(starts)]
    wanted = [
        np.flatnonzero(tested & _worth_testing(np.diff(hit.indptr), sizes, n, N, options))
        for hit, n in zip(hits, members.sizes, strict=True)
    ]
    owner, term = np.repeat(np.arange(len(hits)), list(map(len, wanted))), _joined(wanted, int)
    count = _joined([np.diff(hit.indptr)[own] for hit, own in zip(hits, wanted, strict=True)], int)
    p = TESTS[options.term_test](count, N, sizes[term], members.sizes[owner])
    p_adjusted = adjust(p, options.correction, int(tested.sum() * np.count_nonzero(members.sizes)))

    shown = np.flatnonzero(p <= options.term_cutoff)
    shown = shown[np.lexsort((-terms["levels"].to_numpy()[term[shown]], p[shown], owner[shown]))]
    owner, term, count = owner[shown], term[shown], count[shown]
    genes = [row_tuples(hit[term[owner == at]], members.ids[starts[at] :]) for at, hit in enumerate(hits)]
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
            "genes": _joined(genes, object),
            "fold": count * N / (members.sizes[owner] * sizes[term]),
        }
    )


def _worth_testing(k: np.ndarray, K: np.ndarray, n: int, N: int, options: TermOptions) -> np.ndarray:
    """The terms whose p could be shown. The gene filters would hide depletion, so only over-representation has them."""
    enough = (k >= options.min_term_genes) & (100 * k >= options.min_term_percent * K)
    # On the wrong side of its mean a count has a one-sided p of a half or more.
    lenient = options.term_cutoff >= 0.5 and n > 0
    over, under = enough & ((k * N > n * K) | lenient), k * N < n * K
    return {"over": over, "under": under | lenient, "two-sided": over | under}[options.term_test]


def _joined(arrays: list[np.ndarray], kind: type) -> np.ndarray:
    return np.concatenate([np.empty(0, kind), *arrays])


def row_tuples(matrix: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """For each row of `matrix`, the labels of its filled columns."""
    flat = tuple(labels[matrix.indices].tolist())
    rows = (flat[start:stop] for start, stop in itertools.pairwise(matrix.indptr.tolist()))
    return np.fromiter(rows, object, matrix.shape[0])
