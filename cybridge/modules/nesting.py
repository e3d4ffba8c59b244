"""Hanging the tight groups under the top-level modules."""

from typing import NamedTuple

import numpy as np

from cybridge.modules.coherence import Coherence, Residuals
from cybridge.modules.space import LENGTH, Space
from cybridge.modules.tight_groups import Group, contrast

MOST_OF_PARENT = 0.8


class Node(NamedTuple):
    parent: int
    members: np.ndarray
    support: float


def nest(modules: list[np.ndarray], groups: list[Group], space: Space, coherence: Coherence, least: int) -> list[Node]:
    """The `modules`, and then as submodules those of `groups` that hold together beyond what their parent explains.

    Groups come largest first, so a parent comes before its children. A group keeps the genes that it has in its parent,
    and loses support for those that it has elsewhere.
    """
    nodes = [Node(-1, *pair) for pair in zip(modules, _contrasts(modules, space, coherence.freedom), strict=True)]
    smallest = np.full(len(coherence.rows), -1)  # the smallest node so far that holds each gene
    for index, members in enumerate(modules):
        smallest[members] = index
    residuals: dict[int, Residuals] = {}
    for members, support in groups:
        homes = smallest[members]
        if homes.max() < 0:
            continue
        parent = int(np.bincount(homes[homes >= 0]).argmax())
        around = nodes[parent].members
        own = coherence.followers(members[homes == parent])
        if not max(least, len(members) / 2) <= len(own) <= MOST_OF_PARENT * len(around):
            continue
        if parent not in residuals:
            residuals[parent] = coherence.within(around)
        if residuals[parent].set_apart(own) and coherence.beats_chance(own):
            smallest[own] = len(nodes)
            nodes.append(Node(parent, own, support * len(own) / len(members)))
    return nodes


def _contrasts(modules: list[np.ndarray], space: Space, freedom: float) -> list[float]:
    """Each module's contrast with the module that is nearest to it."""
    if not modules:
        return []
    size = np.array([len(members) for members in modules])
    means = np.array([space.points[members].mean(axis=0, dtype=np.float64) for members in modules]) / LENGTH
    products = means @ means.T
    inside = (products.diagonal() * size - 1) / (size - 1)
    np.fill_diagonal(products, 0)
    return list(contrast(inside, products.max(axis=1), size, freedom))
