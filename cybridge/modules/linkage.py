"""Average linkage without a genes x genes matrix.

The mean cosine between two clusters of unit vectors is the product of their means, so a cluster is held as its mean.
Two clusters may join once a gene of one is among the nearest neighbours of a gene of the other.
"""

import heapq
from dataclasses import dataclass

import numpy as np

from cybridge.compiled import kernel
from cybridge.modules.space import LENGTH
from cybridge.pairs import Compute, nearest_neighbours

NEIGHBOURS = 15


@dataclass(frozen=True)
class Tree:
    """A value for each node: the genes, and then the clusters in the order in which they formed.

    `inside` is the mean cosine between a node's genes, and `outside` that with its sibling's. A root has the parent -1.
    """

    parent: np.ndarray
    size: np.ndarray
    inside: np.ndarray
    outside: np.ndarray
    start: np.ndarray  # where a node's genes begin in `leaves`
    leaves: np.ndarray

    def members(self, node: int) -> np.ndarray:
        return np.sort(self.leaves[self.start[node] : self.start[node] + self.size[node]])

    def cut(self, most: float) -> np.ndarray:
        """The largest nodes of at most `most` genes."""
        return np.flatnonzero((self.size <= most) & ((self.parent < 0) | (self.size[self.parent] > most)))


def average_linkage(points: np.ndarray, compute: Compute) -> Tree:
    """The tree of `points`, which lie on the grid."""
    from scipy import sparse

    genes = len(points)
    nearest = nearest_neighbours(points, NEIGHBOURS, compute)[0]
    ends = np.arange(genes + 1) * nearest.shape[1]
    graph = sparse.csr_array((np.ones(nearest.size, bool), nearest.ravel(), ends), (genes, genes))
    graph = graph + graph.T
    parent, size, square, outside, start = _join(
        points.astype(np.int32) * _FINER, graph.indptr.astype(np.int64), graph.indices.astype(np.int64)
    )
    scale = float(LENGTH * _FINER) ** 2
    inside = (square / scale * size - 1) / np.maximum(size - 1, 1)
    return Tree(parent, size, inside, outside / scale, start, np.argsort(start[:genes]))


# Means are whole numbers too, on a finer grid, so that no sum depends on the processor.
_FINER = 1024


@kernel
def _join(points: np.ndarray, ends: np.ndarray, neighbours: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each node's parent, size, squared mean, product with its sibling's mean, and first place among the leaves."""
    genes, width = points.shape
    mean = np.empty((2 * genes, width), np.int32)
    parent, size, start = np.full(2 * genes, -1), np.full(2 * genes, 1), np.full(2 * genes, 0)
    square, outside, seen = np.full(2 * genes, 0), np.full(2 * genes, 0), np.full(2 * genes, -1)
    root = np.arange(2 * genes)
    # A cluster's neighbours are a chain through `neighbours`, so that two clusters' are joined in one step.
    first, last, following = np.full(2 * genes, 0), np.full(2 * genes, 0), np.arange(1, len(neighbours) + 1)
    for gene in range(genes):
        first[gene], last[gene] = ends[gene], ends[gene + 1] - 1
        following[last[gene]] = -1
        for axis in range(width):
            mean[gene, axis] = points[gene, axis]
    queue = [(-(2**62), gene, -1) for gene in range(genes)]
    nodes, turn = genes, 0
    while queue:
        distance, one, other = heapq.heappop(queue)
        if root[one] != one:
            continue
        if other >= 0 and root[other] == other:
            size[nodes] = size[one] + size[other]
            for axis in range(width):
                total = mean[one, axis] * size[one] + mean[other, axis] * size[other]
                mean[nodes, axis] = np.rint(total / size[nodes])
                square[nodes] += np.int64(mean[nodes, axis]) * mean[nodes, axis]
            root[one] = root[other] = parent[one] = parent[other] = nodes
            outside[one] = outside[other] = -distance
            start[other] = size[one]
            first[nodes], last[nodes], following[last[one]] = first[one], last[other], first[other]
            one = nodes
            nodes += 1
        # Find the best neighbour, and drop from the chain those that are repeated or now inside.
        turn += 1
        seen[one], best, other = turn, -(2**62), -1
        link = kept = first[one]
        while link >= 0:
            near = neighbours[link]
            while root[near] != near:
                root[near] = root[root[near]]
                near = root[near]
            after = following[link]
            if seen[near] != turn:
                seen[near] = turn
                if link != kept:
                    following[kept], kept = link, link
                product = 0
                for axis in range(width):
                    product += np.int64(mean[one, axis]) * mean[near, axis]
                if product > best or (product == best and near < other):
                    best, other = product, near
            link = after
        following[kept], last[one] = -1, kept
        if other >= 0:
            heapq.heappush(queue, (-best, one, other))
    placed = 0
    for node in range(nodes - 1, -1, -1):
        if parent[node] >= 0:
            start[node] += start[parent[node]]
        else:
            start[node] = placed
            placed += size[node]
    return parent[:nodes], size[:nodes], square[:nodes], outside[:nodes], start[:nodes]
