"""Spearman's correlation with midranks."""

import numpy as np

from cybridge.compiled import kernel
from cybridge.network.ranks import Ranks, by_rows
from cybridge.pairs import Compute

# Rank statistics land exactly on thresholds such as 0.7, so every measure is rounded to 9 decimals.
PRECISION = 1e9


def inverse_root(squares: np.ndarray) -> np.ndarray:
    """1 / sqrt(squares), and 0 for a constant gene, which so correlates with nothing."""
    return np.where(squares > 0, squares, np.inf) ** -0.5


class Spearman:
    """Call it with two arrays of rows for the correlation of each pair, from exact integer sums."""

    def __init__(self, ranks: Ranks) -> None:
        self.centred, self.scale = ranks.centred, inverse_root(ranks.squares)

    def __call__(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        values = np.empty(len(first))
        _correlate(self.centred, self.scale, first, second, values)
        return values

    def rows_of_length(self, length: np.ndarray, compute: Compute) -> np.ndarray:
        """Rows whose cosines are the correlations, to the precision of float32."""
        unit, scale = np.empty(self.centred.shape, np.float32), (self.scale * length).astype(np.float32)[:, None]
        by_rows(lambda rows: np.multiply(self.centred[rows], scale[rows], out=unit[rows]), unit.shape, compute)
        return unit


@kernel
def _correlate(centred: np.ndarray, scale: np.ndarray, first: np.ndarray, second: np.ndarray, out: np.ndarray) -> None:
    for pair in range(len(first)):
        x, y = first[pair], second[pair]
        total = 0
        for sample in range(centred.shape[1]):
            total += centred[x, sample] * centred[y, sample]
        out[pair] = np.rint(total * scale[x] * scale[y] * PRECISION) / PRECISION
