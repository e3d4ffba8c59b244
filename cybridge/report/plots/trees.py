"""Dendrograms."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Tree:
    """Leaves from left to right in `order`. Each of `joins` is two leaves, or earlier joins counted on from them."""

    order: np.ndarray
    joins: np.ndarray
    heights: np.ndarray

    @classmethod
    def of(cls, distances: np.ndarray) -> "Tree":
        """By average linkage."""
        from scipy.cluster.hierarchy import leaves_list, linkage

        if len(distances) < 2:
            return cls(np.arange(len(distances)), np.zeros((0, 2), int), np.zeros(0))
        merges = linkage(distances[np.triu_indices(len(distances), 1)], "average")
        return cls(leaves_list(merges), merges[:, :2].astype(int), merges[:, 2])

    @property
    def stems(self) -> np.ndarray:
        """From left to right, the height at which each leaf first joins."""
        first = np.zeros(2 * len(self.order))
        first[self.joins] = self.heights[:, None]
        return first[self.order]

    def branches(self, places: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The starts and ends of its lines, as place + height i. The leaves are at `places`, or at 0, 1, ..."""
        count = len(self.order)
        nodes = np.zeros(count + len(self.joins), complex)
        nodes[self.order] = np.arange(count) if places is None else places
        for node, (pair, height) in enumerate(zip(self.joins, self.heights, strict=True), count):
            nodes[node] = complex(nodes[pair].real.mean(), height)
        feet = nodes[self.joins]
        shoulders = feet.real + 1j * self.heights[:, None]
        return np.r_[feet.ravel(), shoulders[:, 0]], np.r_[shoulders.ravel(), shoulders[:, 1]]
