"""The directions in which genes lie densest, found by mean shift.

A peak is where it is whatever the other peaks do, so peaks move less with the samples than a cut of the tree or the
centres of k-means.
"""

import numpy as np

from cybridge.modules.linkage import Tree
from cybridge.modules.space import LENGTH, Space, on_grid

WINDOW_SHARE = 0.015  # of the genes, at a resolution of 1
LEAST_WINDOW = 40
SAME_PEAK = 0.9  # cosine
SETTLED = 0.01  # a step this short ends a climb
MOST_STEPS = 60


def find_peaks(space: Space, tree: Tree, resolution: float) -> np.ndarray:
    """Peaks x factors, on the grid. The climbs start from branches that together cover the genes."""
    genes = len(space.points)
    window = int(np.clip(max(genes * WINDOW_SHARE, min(LEAST_WINDOW, genes / 3)) / resolution, 2, genes - 1))
    starts = tree.cut(window)
    starts = starts[np.argsort(-tree.size[starts], kind="stable")][: 4 * genes // window]
    peaks = space.centres([tree.members(node) for node in starts])
    moving = np.ones(len(peaks), bool)
    for _ in range(MOST_STEPS):
        climbing = np.flatnonzero(moving)
        for batch in np.split(climbing, range(64, len(climbing), 64)):
            shifted = _shift(peaks[batch], space.points, window)
            moving[batch] = ((shifted - peaks[batch]) ** 2).sum(axis=1) > (SETTLED * LENGTH) ** 2
            peaks[batch] = shifted
        distinct = ~np.triu(peaks @ peaks.T > SAME_PEAK * LENGTH**2, 1).any(axis=0)
        peaks, moving = peaks[distinct], moving[distinct]
        if not moving.any():
            break
    return peaks


def _shift(centres: np.ndarray, points: np.ndarray, window: int) -> np.ndarray:
    """For each centre the mean of its `window` nearest points, weighted by how much nearer they are than the next."""
    sums = np.empty(centres.shape)
    for total, similarity in zip(sums, centres @ points.T, strict=True):
        edge = np.partition(similarity, -window - 1)[-window - 1]
        near = np.flatnonzero(similarity >= edge)
        total[:] = (similarity[near].astype(np.float64) - edge + 1) @ points[near]
    return on_grid(sums)
