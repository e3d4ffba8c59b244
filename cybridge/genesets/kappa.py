"""ClueGO's way of grouping terms by their shared genes (Bindea et al. 2009, doi:10.1093/bioinformatics/btp101)."""

import numpy as np


def kappa_matrix(genes: np.ndarray) -> np.ndarray:
    """Cohen's kappa between the rows of a terms x genes mask, over the genes that are in any of the terms.

    For terms of a and b genes that share c, of M in all: 2 (cM - ab) / (M (a + b) - 2ab).
    """
    used = genes[:, genes.any(axis=0)].astype(np.float32)
    shared, total = (used @ used.T).astype(float), used.shape[1]
    a = shared.diagonal()[:, None]
    spread = total * (a + a.T) - 2 * a * a.T
    return np.divide(2 * (shared * total - a * a.T), spread, out=np.ones_like(shared), where=spread > 0)


def initial_groups(linked: np.ndarray) -> np.ndarray:
    """Each term with its neighbours, as a groups x terms mask, without any group that lies within another."""
    groups = linked | np.eye(len(linked), dtype=bool)
    shared = _overlaps(groups)
    within = shared == shared.diagonal()[:, None]
    return groups[~(within & (~within.T | np.tri(len(groups), k=-1, dtype=bool))).any(axis=1)]


def merge_groups(groups: np.ndarray, share: float) -> np.ndarray:
    """Join the two groups that share most of the larger one's terms, for as long as that is at least `share`."""
    members = groups.astype(np.float32)
    sizes = members.sum(axis=1, dtype=float)
    alike = _overlaps(groups) / np.maximum(sizes[:, None], sizes)
    np.fill_diagonal(alike, 0)
    while alike.size:
        kept, joined = divmod(int(alike.argmax()), len(alike))
        if alike[kept, joined] < share:
            break
        members[kept] = np.maximum(members[kept], members[joined])
        members[joined] = alike[joined] = alike[:, joined] = 0
        sizes[kept] = members[kept].sum()
        alike[kept] = alike[:, kept] = members @ members[kept] / np.maximum(sizes, sizes[kept])
        alike[kept, kept] = 0
    return members[members.any(axis=1)] > 0


def leading_terms(groups: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Each group's best term by `places`. Small groups choose first, and no term leads twice if another can."""
    leaders = np.zeros(len(groups), int)
    taken = np.zeros(len(places), bool)
    for group in np.argsort(groups.sum(axis=1), kind="stable"):
        terms = np.flatnonzero(groups[group])
        leaders[group] = terms[np.lexsort((places[terms], taken[terms]))[0]]
        taken[leaders[group]] = True
    return leaders


def _overlaps(groups: np.ndarray) -> np.ndarray:
    members = groups.astype(np.float32)
    return members @ members.T
