"""The space in which genes are compared: their leading factors, with the strong ones damped.

Directions are held "on the grid": as whole numbers, at a length of 4,000. Their products stay under 2^24, which float32
holds exactly, so a product is the same in whatever order a processor or its threads add it up.
"""

from dataclasses import dataclass

import numpy as np

from cybridge.pairs import factors

DAMPING = 0.3
MOST_FACTORS = 100
STRONG = 2.0  # a strong factor has this many times the mean variance
LENGTH = 4000


@dataclass(frozen=True)
class Space:
    """With X = U·S·V' the standardised genes, `strength` is S, `axes` is V, and `points` is U with weighted columns."""

    points: np.ndarray
    strength: np.ndarray
    axes: np.ndarray

    def centres(self, sets: list[np.ndarray]) -> np.ndarray:
        """The mean direction of each set of genes, on the grid."""
        sums = [np.ones(len(members)) @ self.points.take(members, axis=0) for members in sets]
        return on_grid(np.reshape(sums, (len(sets), len(self.strength))))


def spaces(rows: np.ndarray, damping: float) -> tuple[Space, Space]:
    """A fine space for tight groups and a coarse one for broad modules, from standardised `rows`.

    The fine one raises every singular value to the power `damping`, which brings out the weak factors that few genes
    share. The coarse one only levels the strong factors, as the weak ones change with every sample. Both are the plain
    data at a `damping` of 1.
    """
    strength, axes = factors(rows)
    strength, axes = strength[::-1][:MOST_FACTORS], axes[:, ::-1][:, :MOST_FACTORS]
    axes = axes * np.copysign(1, np.sqrt(np.arange(1, len(axes) + 1)) @ axes)  # LAPACK returns either sign
    scores = rows @ axes
    levelling = min((1 - damping) / (1 - DAMPING), 1)
    fine = on_grid(scores * strength ** (damping - 1))
    coarse = on_grid(scores * (strength**2 + STRONG * np.mean(strength**2)) ** (-levelling / 2))
    return Space(fine, strength, axes), Space(coarse, strength, axes)


def on_grid(vectors: np.ndarray) -> np.ndarray:
    """The rows scaled to LENGTH and rounded to whole numbers, as float32."""
    return np.rint(unit(vectors) * LENGTH).astype(np.float32)


def unit(vectors: np.ndarray) -> np.ndarray:
    """A vector, or each row, at unit length. Zeros stay zeros."""
    length = np.sqrt(np.einsum("...j,...j->...", vectors, vectors, dtype=np.float64))
    return np.asarray(vectors / np.maximum(length, 1e-9)[..., None])
