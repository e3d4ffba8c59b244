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
        """By average linkage, along a chain of nearest neighbours. Importing scipy's takes longer than any plot."""
        count, apart = len(distances), (distances + distances.T).astype(float) / 2
        np.fill_diagonal(apart, np.inf)
        clusters = {row: (0.0, row, [row]) for row in range(count)}  # height, node and leaves
        chain, joins, heights = list[int](), list[tuple[int, int]](), []
        while len(clusters) > 1:
            chain = chain or [next(iter(clusters))]
            one, nearest = chain[-1], int(apart[chain[-1]].argmin())
            if len(chain) < 2 or apart[one, nearest] < apart[one, chain[-2]]:
                chain.append(nearest)
                continue
            pair, chain = chain[-2:], chain[:-2]
            sizes, height = [len(clusters[row][2]) for row in pair], apart[*pair]
            (_, left, first), (_, right, second) = sorted(map(clusters.pop, pair))
            clusters[one] = (height, count + len(joins), first + second)
            joins.append((left, right))
            heights.append(height)
            apart[one] = apart[:, one] = sizes @ apart[pair] / sum(sizes)
            apart[pair[0]] = apart[:, pair[0]] = np.inf
        return cls(np.array(clusters.popitem()[1][2]), np.array(joins, int).reshape(-1, 2), np.array(heights))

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
