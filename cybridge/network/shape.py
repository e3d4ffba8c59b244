"""The topology of a network."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.compiled import kernel
from cybridge.network.pruning import as_graph
from cybridge.network.result import Network

# Paths are followed from every gene unless that takes more steps than this, and then from a sample of genes.
_MOST_VISITS = 5e9
_SOURCES = 1024


def topology(network: Network) -> dict[str, Any]:
    """The paper's table of topology, over the genes that have an edge. A figure that is undefined is None.

    `clustering_coefficient` is the mean over genes, with 0 for those of one edge. `path_length` and `diameter` are
    the mean and the longest of the shortest paths between connected genes; `paths_sampled` says that the network was
    so large that they come from a sample of genes. `gamma` is the exponent of the least-squares line through the
    degree distribution on log-log axes, and `gamma_r2` its R².
    """
    ends, names = pd.factorize(pd.concat([network.edges["source"], network.edges["target"]]), sort=True)
    graph = as_graph(ends[: len(network.edges)], ends[len(network.edges) :], len(names))
    genes, edges = graph.vcount(), graph.ecount()
    figures = dict.fromkeys(["clustering_coefficient", "path_length", "diameter", "density", "gamma", "gamma_r2"])
    figures |= {"paths_sampled": False}
    if edges:
        figures["clustering_coefficient"] = graph.transitivity_avglocal_undirected(mode="zero")
        figures |= {"density": graph.density(), **_paths(ends, genes), **_power_law(np.array(graph.degree()))}
    return {"genes": genes, "edges": edges, "components": len(graph.connected_components()), **figures}


def _paths(ends: np.ndarray, genes: int) -> dict[str, Any]:
    """Breadth-first searches, 64 at a time: each gene has a word, with a bit for each search that has reached it."""
    links = sparse.csr_array((np.ones(len(ends), bool), (ends, np.roll(ends, len(ends) // 2))), (genes, genes))
    sampled = genes > _SOURCES and genes * (len(ends) + genes) > _MOST_VISITS
    sources = np.random.default_rng(0).choice(genes, _SOURCES, replace=False) if sampled else np.arange(genes)
    counts = np.zeros(genes + 1, np.int64)
    for start in range(0, len(sources), 64):
        batch = sources[start : start + 64]
        front = np.zeros(genes, np.uint64)
        front[batch] = np.uint64(1) << np.arange(len(batch), dtype=np.uint64)
        seen, length = front.copy(), 0
        while front.any():
            _step(links.indptr, links.indices, front, reached := np.zeros_like(front))
            front, length = reached & ~seen, length + 1
            seen |= front
            counts[length] += np.bitwise_count(front).sum(dtype=np.int64)
    mean, longest = np.average(np.arange(len(counts)), weights=counts), np.flatnonzero(counts).max()
    return {"path_length": float(mean), "diameter": int(longest), "paths_sampled": sampled}


@kernel
def _step(starts: np.ndarray, neighbours: np.ndarray, front: np.ndarray, reached: np.ndarray) -> None:
    for gene in range(len(front)):
        if front[gene]:
            for place in range(starts[gene], starts[gene + 1]):
                reached[neighbours[place]] |= front[gene]


def _power_law(degree: np.ndarray) -> dict[str, float]:
    x, y = np.log(np.unique(degree, return_counts=True))
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return {}
    return {"gamma": float(-np.polyfit(x, y, 1)[0]), "gamma_r2": float(np.corrcoef(x, y)[0, 1] ** 2)}
