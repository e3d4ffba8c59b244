"""Average linkage without a genes x genes matrix.

The mean cosine between two clusters of unit vectors is the product of their means, so a cluster is held as its mean.
Two clusters may join once a gene of one is among the nearest neighbours of a gene of the other.
"""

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
    links, ends = graph.indices.astype(np.int64), graph.indptr.astype(np.int64)
    mean = np.empty((2 * genes, points.shape[1]), np.int32)
    np.multiply(points, _FINER, out=mean[:genes], casting="unsafe")
    nodes = np.zeros((_SEEN + 1, 2 * genes), np.int64)
    nodes[_PARENT], nodes[_SIZE], nodes[_ROOT], nodes[_PARTNER] = -1, 1, np.arange(2 * genes), -1
    # A cluster's neighbours are a chain through `links`, so that two clusters' are joined in one step.
    chains, following = np.zeros((2, 2 * genes), np.int64), np.arange(1, len(links) + 1)
    chains[:, :genes], following[ends[1:] - 1] = (ends[:-1], ends[1:] - 1), -1
    leaves = 1 << (2 * genes).bit_length()
    nearness, winners = np.full(leaves, _NEVER), np.tile(np.arange(leaves), 2)
    nearness[:genes] = -_NEVER
    for width in 2 ** np.arange(leaves.bit_length() - 1):
        winners[width : 2 * width] = np.arange(0, leaves, leaves // width)
    count = _join(mean, nodes, links, chains, following, nearness, winners)
    parent, size, square, outside, start = nodes[: _START + 1, :count]
    scale = float(LENGTH * _FINER) ** 2
    inside = (square / scale * size - 1) / np.maximum(size - 1, 1)
    return Tree(parent, size, inside, outside / scale, start, np.argsort(start[:genes]))


# Means are whole numbers too, on a finer grid, so that no sum depends on the processor.
_FINER = 1024
_NEVER = -(2**62)
# The rows of a table of nodes: what the tree keeps, and what is needed while it grows.
_PARENT, _SIZE, _SQUARE, _OUTSIDE, _START, _ROOT, _PARTNER, _SEEN = range(8)


@kernel
def _join(
    mean: np.ndarray,
    nodes: np.ndarray,
    links: np.ndarray,
    chains: np.ndarray,
    following: np.ndarray,
    nearness: np.ndarray,
    winners: np.ndarray,
) -> int:
    """Join the nearest two clusters until none are linked. Fills in `nodes`, and says how many there are.

    `winners` is a tournament over each cluster's `nearness` to its partner, so `winners[1]` is the next to join.
    """
    count, width, turn = len(mean) // 2, mean.shape[1], 0
    while nearness[winners[1]] > _NEVER:
        one = winners[1]
        other = nodes[_PARTNER, one]
        if other >= 0 and nodes[_ROOT, other] == other:
            mine, theirs = nodes[_SIZE, one], nodes[_SIZE, other]
            square = 0
            for axis in range(width):
                mean[count, axis] = np.rint((mean[one, axis] * mine + mean[other, axis] * theirs) / (mine + theirs))
                square += np.int64(mean[count, axis]) * mean[count, axis]
            nodes[_SIZE, count], nodes[_SQUARE, count], nodes[_START, other] = mine + theirs, square, mine
            chains[0, count], chains[1, count] = chains[0, one], chains[1, other]
            following[chains[1, one]], product = chains[0, other], nearness[one]
            for part in (one, other):
                nodes[_ROOT, part], nodes[_PARENT, part], nodes[_OUTSIDE, part] = count, count, product
                _enter(nearness, winners, part, np.int64(_NEVER))
            one = count
            count += 1
        # Find the best neighbour, and drop from the chain those that are repeated or now inside.
        turn += 1
        nodes[_SEEN, one], best, other = turn, _NEVER, -1
        link = kept = chains[0, one]
        while link >= 0:
            near = links[link]
            while nodes[_ROOT, near] != near:
                nodes[_ROOT, near] = nodes[_ROOT, nodes[_ROOT, near]]
                near = nodes[_ROOT, near]
            after = following[link]
            if nodes[_SEEN, near] != turn:
                nodes[_SEEN, near] = turn
                if link != kept:
                    following[kept], kept = link, link
                product = 0
                for axis in range(width):
                    product += np.int64(mean[one, axis]) * mean[near, axis]
                if product > best or (product == best and near < other):
                    best, other = product, near
            link = after
        following[kept], chains[1, one], nodes[_PARTNER, one] = -1, kept, other
        _enter(nearness, winners, one, best)
    placed = 0
    for node in range(count - 1, -1, -1):
        if nodes[_PARENT, node] >= 0:
            nodes[_START, node] += nodes[_START, nodes[_PARENT, node]]
        else:
            nodes[_START, node] = placed
            placed += nodes[_SIZE, node]
    return count


@kernel
def _enter(nearness: np.ndarray, winners: np.ndarray, cluster: int, value: int | np.int64) -> None:
    """Give a cluster a new nearness, and play its matches again. A tie goes to the earlier cluster."""
    nearness[cluster], match = value, (len(nearness) + cluster) // 2
    while match:
        left, right = winners[2 * match], winners[2 * match + 1]
        winners[match] = right if nearness[right] > nearness[left] else left
        match //= 2
