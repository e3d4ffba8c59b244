"""The networks of modules' top genes. A study may have thousands, so those of one size are worked out together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cybridge.modules.result import HUBS

LINKS = 2
INNER_RING = 0.42

Linked = Callable[[np.ndarray, np.ndarray], np.ndarray]


class TopGenes(NamedTuple):
    """A module's top genes, and their correlations with each other and with its eigengene."""

    genes: np.ndarray
    correlation: np.ndarray
    membership: np.ndarray


@dataclass(frozen=True, eq=False)
class HubNetwork:
    """A module's top genes on the unit circle, with the first `hubs` of them on an inner one.

    `edges` are pairs of places in `genes`, each with its Pearson `correlation`. They are the strongest of the study's
    own edges among those genes (`in_network`), and each gene's two strongest correlations.
    """

    genes: np.ndarray
    hubs: int
    x: np.ndarray
    y: np.ndarray
    edges: np.ndarray
    correlation: np.ndarray
    in_network: np.ndarray


def hub_networks(modules: Sequence[TopGenes], has_edge: Linked, most_edges: int) -> list[HubNetwork]:
    """`has_edge` tells which pairs of genes the study's own network joins."""
    sizes, made = np.array([len(one.genes) for one in modules]), dict[int, HubNetwork]()
    for size in np.unique(sizes):
        own = np.flatnonzero(sizes == size).tolist()
        stacked = TopGenes._make(map(np.stack, zip(*(modules[one] for one in own), strict=True)))
        made.update(zip(own, _of_one_size(stacked, has_edge, most_edges), strict=True))
    return [made[one] for one in range(len(modules))]


def _of_one_size(top: TopGenes, has_edge: Linked, most_edges: int) -> list[HubNetwork]:
    count = top.genes.shape[1]
    hubs, (one, other) = min(HUBS, count), np.triu_indices(count, 1)
    ranks = np.argsort(np.argsort(2 * np.eye(count) - np.abs(top.correlation), kind="stable"))
    strongest = np.minimum(ranks[:, one, other], ranks[:, other, one]) < min(LINKS, count - 1)
    correlation, in_network = top.correlation[:, one, other], has_edge(top.genes[:, one], top.genes[:, other])
    wanted = strongest | in_network
    orders = np.lexsort((-np.abs(correlation), ~strongest, ~wanted))
    kept = (order[:size] for order, size in zip(orders, wanted.sum(axis=1).clip(max=most_edges), strict=True))
    pairs, places = np.c_[one, other], _rings(top, hubs)
    return [
        HubNetwork(genes, hubs, places[at].real, places[at].imag, pairs[own], correlation[at, own], in_network[at, own])
        for at, (genes, own) in enumerate(zip(top.genes, kept, strict=True))
    ]


def _rings(top: TopGenes, hubs: int) -> np.ndarray:
    """Places as x + yi. Genes that are alike beyond what the eigengene explains lie in the same direction."""
    membership, count = top.membership[:, None], top.genes.shape[1]
    signs = np.where(membership < 0, -1, 1)
    axes = np.linalg.eigh((top.correlation - membership.mT * membership) * signs.mT * signs)[1][..., ::-1]
    axes = axes * np.where(axes[:, :1] < 0, -1, 1)
    angles = np.arctan2(axes[..., min(1, count - 1)], axes[..., 0]).round(6)
    rings = [slice(hubs), slice(hubs, None)] if count >= 2 * hubs else [slice(None)]
    places = np.zeros(angles.shape, complex)
    for ring, radius in zip(rings, (INNER_RING, 1)[-len(rings) :], strict=True):
        turns = np.argsort(np.argsort(angles[:, ring], kind="stable")) / angles[:, ring].shape[1]
        places[:, ring] = radius * np.exp(1j * (2 * np.pi * turns + np.pi / 2))
    return places
