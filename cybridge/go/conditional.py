"""GOstats' conditional hypergeometric test."""

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.genesets import Annotations
from cybridge.genesets.scoring import row_tuples
from cybridge.options.go import ONTOLOGIES
from cybridge.stats import TESTS


def conditional_test(annotations: Annotations, selected: np.ndarray, cutoff: float = 0.01) -> pd.DataFrame:
    """The terms with p < `cutoff` for the genes in the mask `selected`, over and under, in BP, CC and MF.

    The universe of each ontology is its annotated genes. A term is tested without the genes of those direct children
    that are themselves significant with an odds ratio of at least 1; `count`, `size` and `genes` are what is left.
    Nothing is corrected for the number of tests. Falcon and Gentleman 2007, doi:10.1093/bioinformatics/btl567.
    """
    selected, annotations = np.asarray(selected, bool), annotations.go_only
    terms, by_term = annotations.terms, annotations.by_term
    chosen = annotations.membership[selected].T.tocsr()
    universe, drawn = np.zeros((2, len(terms)), np.int64)
    for ontology in ONTOLOGIES:
        inside = (terms["ontology"] == ontology).to_numpy(bool)
        genes = annotations.background((ontology,), roots=True)
        universe[inside], drawn[inside] = genes.sum(), (genes & selected).sum()
    whole = np.array([np.diff(chosen.indptr), universe, np.diff(by_term.indptr), drawn])
    children = annotations.parents.T.tocsr()

    parts = []
    for direction in ("over", "under"):
        counts, p, removing = _condition(whole, direction, cutoff, children, by_term, selected)
        at = np.flatnonzero((p < cutoff) & (whole[0 if direction == "over" else 3] > 0))
        k, N, K, n = counts[:, at]
        left = chosen[at] > _only(children[at], removing) @ chosen
        left.sort_indices()
        found = {
            "direction": direction,
            "ontology": terms["ontology"].array[at],
            "term": terms.index[at],
            "name": terms["name"].array[at],
            "p": p[at],
            "odds": _odds(k, N, K, n),
            "expected": n * K / N,
            "count": k,
            "size": K,
            "genes": row_tuples(left, annotations.gene_ids[selected]),
        }
        parts.append(pd.DataFrame(found))
    return pd.concat(parts).sort_values("p", kind="stable", ignore_index=True)


def _condition(
    whole: np.ndarray,
    direction: str,
    cutoff: float,
    children: sparse.csr_array,
    by_term: sparse.csr_array,
    selected: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each term's conditioned k, N, K and n, its p, and whether it takes its genes from its parents.

    Rather than climb from the leaves, test every term at once, then test again only the parents of terms whose verdict
    changed. The graph has no cycles, so this settles on the same answer.
    """
    counts, p = whole.copy(), np.ones(whole.shape[1])
    removing = np.zeros(len(p), bool)
    stale = np.arange(len(p))
    while stale.size:
        p[stale] = TESTS[direction](*counts[:, stale])
        changed = np.zeros(len(p), bool)
        changed[stale] = removing[stale] != ((p[stale] < cutoff) & (_odds(*counts[:, stale]) >= 1))
        removing ^= changed
        stale = np.flatnonzero(children @ changed)
        removed = _only(children[stale], removing) @ by_term
        genes, chosen = np.diff(removed.indptr), removed @ selected.astype(np.int32)
        counts[:, stale] = whole[:, stale] - [chosen, genes, genes, chosen]
    return counts, p, removing


def _only(matrix: sparse.csr_array, columns: np.ndarray) -> sparse.csr_array:
    kept = sparse.csr_array((columns[matrix.indices], matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)
    kept.eliminate_zeros()
    return kept


def _odds(k: np.ndarray, N: np.ndarray, K: np.ndarray, n: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        return k * (N - K - n + k) / ((n - k) * (K - k))
