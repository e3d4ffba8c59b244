"""Judging a pair against the neighbourhoods of its genes.

One threshold for all genes spends most edges on a few large cliques. So the measures of a pair are multiplied, for the
vote only, by a factor of at most 1 for each of its genes, which is smaller the more close neighbours the gene has.
"""

import numpy as np

from cybridge.network.ranks import by_rows
from cybridge.network.spearman import Spearman
from cybridge.pairs import Compute

REFERENCE_GENES = 1024
NEIGHBOUR_SHARE = 0.05
_CLOSEST = 2


def gene_factors(spearman: Spearman, power: float, compute: Compute) -> np.ndarray:
    """Each gene's factor: (median level / its level) ** (power / 2), or 1 if its level is below the median.

    A level is the mean |Spearman| with the closest twentieth of the genes. A gene of a large, tight clique has no
    partner that stands out from that, so the factor is no lower than its very closest neighbours alone would make it.
    """
    levels = _levels(spearman, compute)
    varies = levels[0] > 0
    if not varies.any():
        return np.ones(len(varies))
    typical = np.median(levels[:, varies], axis=1, keepdims=True)
    return np.round((typical / np.maximum(levels, typical)).max(axis=0) ** (power / 2), 6)


def _levels(spearman: Spearman, compute: Compute) -> np.ndarray:
    """Each gene's mean |Spearman| with its closest twentieth of the reference genes, and below it the very closest."""
    genes, samples = spearman.centred.shape
    chosen = np.random.default_rng(0).permutation(genes)[:REFERENCE_GENES]
    place = np.full(genes, -1)
    place[chosen] = np.arange(len(chosen))
    # Products of whole numbers that the type holds exactly do not depend on the order in which BLAS adds them.
    kind: type[np.floating] = np.float32 if samples**3 / 3 < 2**24 else np.float64
    reference, scale = spearman.centred[chosen].astype(kind).T, spearman.scale[chosen].astype(np.float32)
    count = max(_CLOSEST, round(NEIGHBOUR_SHARE * len(chosen)))
    levels = np.empty((2, genes))

    def measure(rows: slice) -> None:
        strength = (spearman.centred[rows].astype(kind) @ reference).astype(np.float32, copy=False)
        np.abs(np.multiply(strength, scale, out=strength), out=strength)
        own = np.flatnonzero(place[rows] >= 0)
        strength[own, place[rows][own]] = 0
        strength.partition(-count, axis=1)
        best = np.sort(strength[:, -count:], axis=1) * spearman.scale[rows, None]
        levels[:, rows] = best.mean(axis=1), best[:, -_CLOSEST:].mean(axis=1)

    by_rows(measure, (genes, len(chosen)), compute)
    return levels
