"""Cut cells into pools of similar cells that hold equally many counts."""

import numpy as np
from scipy import sparse

from cybridge.model.cells import SparseMatrix

COMPONENTS = 30
_GENES = 1000
_CELLS_FITTED = 10_000
_FEWEST_COUNTS = 20
_LARGEST_RESIDUAL = 30
# A component counts if its variance is this many times the largest that noise gives.
_ABOVE_NOISE = 1.2


def coordinates(matrix: SparseMatrix, depth: np.ndarray, cells: np.ndarray, genes: np.ndarray) -> np.ndarray:
    """Each cell's place on the principal components that stand out from noise, of which there may be none.

    They are those of the most variable genes' Pearson residuals, which do not depend on `depth`, among the first of
    `cells`. Ties between genes go by their order in `genes`.
    """
    from scipy.linalg import eigh

    cells = cells[:_CELLS_FITTED]
    counts = matrix.rows(cells)
    totals = counts.sum(axis=0)
    share, root = totals / depth[cells].sum(), np.sqrt(depth[cells])
    spread = _scaled(counts, depth[cells], share).power(2).sum(axis=0) - totals
    genes = genes[totals[genes] >= _FEWEST_COUNTS]
    genes = genes[np.argsort(-spread[genes].round(6), kind="stable")[:_GENES]]
    if len(genes) < 2:
        return np.empty((len(depth), 0))
    residuals = _scaled(counts[:, genes], depth[cells], share[genes]).toarray()
    expected = root @ residuals / (root @ root)
    residuals -= np.outer(root, expected)
    covariance = residuals.T @ residuals / len(cells)
    variances, directions = eigh(covariance, subset_by_index=(max(0, len(genes) - COMPONENTS), len(genes) - 1))
    noise = np.median(covariance.diagonal()) * (1 + (len(genes) / len(cells)) ** 0.5) ** 2  # Marchenko and Pastur
    directions = directions[:, variances > _ABOVE_NOISE * noise]
    places = np.zeros((len(depth), directions.shape[1]))
    for part in matrix.parts:
        places += _scaled(part[:, genes], depth, share[genes]) @ directions
    return places / np.sqrt(np.maximum(depth, 1))[:, None] - expected @ directions


def _scaled(counts: sparse.csr_array, depth: np.ndarray, share: np.ndarray) -> sparse.csr_array:
    """Counts over the root of what is expected: Pearson residuals before centring. No one count can be too large."""
    root = np.sqrt(np.repeat(depth, np.diff(counts.indptr)) * share[counts.indices])
    values = np.minimum(counts.data / root, root + _LARGEST_RESIDUAL)
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def cut(cells: np.ndarray, places: np.ndarray, depth: np.ndarray, pools: int) -> list[np.ndarray]:
    """Split `cells` again and again along their main axis, where the two sides differ most and fill whole pools.

    Without coordinates, they are pooled in the order given.
    """
    done, waiting = [], [(cells, pools)]
    while waiting:
        cells, pools = waiting.pop()
        if (pools := min(pools, len(cells))) == 1:
            done.append(cells)
            continue
        along = _main_axis(places[cells], depth[cells])
        order = np.argsort(along, kind="stable")
        cells, along = cells[order], along[order]
        filled, left = np.cumsum(depth[cells]), np.arange(1, pools)
        ends = np.searchsorted(filled - depth[cells] / 2, filled[-1] * left / pools).clip(1, len(cells) - 1)
        below = filled[ends - 1]
        separation = np.cumsum(along * depth[cells])[ends - 1] ** 2 / (below * (filled[-1] - below))
        best = int(np.argmax(separation)) if separation.any() else (pools - 1) // 2
        waiting += [(cells[ends[best] :], pools - left[best]), (cells[: ends[best]], left[best])]
    return done


def _main_axis(places: np.ndarray, weights: np.ndarray) -> np.ndarray:
    if not places.size:
        return np.zeros(len(places))
    centred = places - weights @ places / weights.sum()
    along = centred @ np.linalg.eigh((centred.T * weights) @ centred)[1][:, -1]
    return np.asarray((along * np.sign(along[0] or 1)).round(9))
