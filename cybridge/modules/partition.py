"""The default preset's clusterings: genes gathered into small cells, and the cells joined by the Leiden algorithm."""

import random

import numpy as np
from scipy import sparse

from cybridge.modules.graph import between
from cybridge.modules.labels import compact, indicator
from cybridge.modules.spectrum import unit_rows
from cybridge.pairs import Compute, checkpoint
from cybridge.pairs.seeding import igraph_drawing_from

CELLS = 200
FINE_CELLS = 500
CELL_STEPS = 5
GATHERINGS = 12
RUNS = 28  # on each gathering
LINKS = 20  # a node, on average; weaker ones cost time and decide nothing
WALK = 4  # steps of the random walks that settle each gene
ALIKE = 0.85
SIZE_PENALTY = 0.3  # at most, so that a very large cluster keeps its genes
BLOCK = 2048


class Cells:
    """The genes gathered into small cells in several ways, which gives graphs on which Leiden is quick."""

    def __init__(self, graph: sparse.csr_array, embedding: np.ndarray, compute: Compute) -> None:
        by_degree = np.argsort(-graph.sum(axis=1), kind="stable")
        firsts = by_degree[np.arange(GATHERINGS) * len(by_degree) // GATHERINGS]

        def gathered(_: None, job: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
            cells = _gather(embedding, *job)
            return cells, between(graph, cells)

        jobs = [(FINE_CELLS, firsts[0]), *((CELLS, first) for first in firsts)]
        (self._fine, self._weights), *coarse = compute.here().map(gathered, None, jobs)
        shares = indicator(self._fine) / np.bincount(self._fine)[:, None]
        # For each gathering: the weights between its cells, and how each fine cell is shared among them.
        self._coarse = [(weights, (shares @ indicator(cells).T).tocsr()) for cells, weights in coarse]

    def consensus(self, resolution: float, seed: int) -> np.ndarray:
        """The genes' clusters, by the consensus of many Leiden runs on each gathering.

        Many partitions have nearly the best modularity, and which one a run finds is luck. So each link between fine
        cells is scaled by how often the runs keep their genes together, and that much clearer graph is partitioned.
        """
        rng = random.Random(seed)
        together = np.ones(self._weights.shape)  # from 1, so that no link vanishes
        for weights, shares in self._coarse:
            checkpoint()
            runs = np.array(_leiden_runs(weights, resolution, rng))
            together += shares @ (shares @ (runs[:, :, None] == runs[:, None, :]).sum(axis=0)).T
        agreed = self._weights * together
        best = max(_leiden_runs(agreed, resolution, rng), key=lambda run: _modularity(agreed, run, resolution))
        return compact(best[self._fine])


def merge_alike(labels: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Join clusters whose centres point the same way, the most alike first: modularity splits even a uniform cloud."""
    sums = (indicator(labels) @ points).astype(float)
    joined = np.arange(len(sums))
    while True:
        centres = unit_rows(sums)
        cosine = np.triu(centres @ centres.T, 1)
        if cosine.max() < ALIKE:
            return compact(joined[labels])
        kept, gone = divmod(int(cosine.argmax()), len(sums))
        sums[kept] += sums[gone]
        sums[gone] = 0
        joined[joined == gone] = kept


def settle(
    graph: sparse.csr_array, labels: np.ndarray, resolution: float, rounds: int, votes: np.ndarray | float = 1.0
) -> tuple[np.ndarray, np.ndarray]:
    """Move each gene to the cluster where short random walks from it end most often, beyond what its size explains.

    A walk that ends at a gene counts by that gene's `votes`, scaled to a mean of 1 in each cluster. Returns the labels,
    which are -1 where no walk reaches a cluster, and the share of each gene's walks that end in its cluster.
    """
    degree = graph.sum(axis=1)
    step = sparse.csr_array((graph.data / np.repeat(degree, np.diff(graph.indptr)), graph.indices, graph.indptr))
    genes, count = np.arange(len(labels)), labels.max() + 1
    for _ in range(rounds):
        volume = np.bincount(labels + 1, degree, count + 1)[1:]
        voted = np.bincount(labels + 1, degree * votes, count + 1)[1:]
        reach = np.zeros((len(labels), count), np.float32)
        reach[genes, labels] = (labels >= 0) * votes * (volume / voted.clip(1e-30))[labels]
        for _ in range(WALK):
            checkpoint()
            reach = step @ reach
        expected = np.minimum(resolution * volume / degree.sum(), SIZE_PENALTY).astype(np.float32)
        best = np.where(reach > 0, reach - expected, -np.inf).argmax(axis=1)
        fit = reach[genes, best]
        labels, before = np.where(fit > 0, best, -1), labels
        if (labels == before).all():
            break
    return labels, fit


def _gather(points: np.ndarray, count: int, first: int) -> np.ndarray:
    """Spherical k-means whose centres each start as far as can be from the earlier ones: nothing is random."""
    if len(points) <= count:
        return np.arange(len(points))
    starts, nearest = [first], points @ points[first]
    for _ in range(count - 1):
        checkpoint()
        starts.append(int(nearest.argmin()))
        np.maximum(nearest, points @ points[starts[-1]], out=nearest)
    centres = points[starts]
    for _ in range(CELL_STEPS):
        blocks = np.split(points, range(BLOCK, len(points), BLOCK))
        closest = np.concatenate([(block @ centres.T).argmax(axis=1) for block in blocks])
        groups = np.unique(closest, return_inverse=True)[1]
        centres = unit_rows(indicator(groups) @ points)
    return groups


def _leiden_runs(weights: np.ndarray, resolution: float, rng: random.Random) -> list[np.ndarray]:
    import igraph

    degree = weights.sum(axis=1)
    source, target = np.nonzero(np.triu(weights, 1))
    strongest = np.argsort(-weights[source, target], kind="stable")[: LINKS * len(weights)]
    source, target = source[strongest], target[strongest]
    graph = igraph.Graph(len(weights), list(zip(source.tolist(), target.tolist(), strict=True)))
    # Modularity, written as the constant Potts model so that the weight inside each cell counts in its degree.
    settings = {
        "objective_function": "CPM",
        "weights": weights[source, target].tolist(),
        "node_weights": degree.tolist(),
        "resolution": resolution / degree.sum(),
    }
    with igraph_drawing_from(rng):
        return [np.array(graph.community_leiden(**settings).membership) for _ in range(RUNS)]


def _modularity(weights: np.ndarray, labels: np.ndarray, resolution: float) -> float:
    volume = np.bincount(labels, weights.sum(axis=1))
    return float(weights[labels[:, None] == labels].sum() - resolution * (volume**2).sum() / volume.sum())
