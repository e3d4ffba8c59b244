"""The branches of the tree that stand out from their surroundings."""

from typing import NamedTuple

import numpy as np

from cybridge.modules.linkage import Tree
from cybridge.modules.space import MOST_FACTORS

# In a smooth Gaussian cloud, the contrast of a branch hardly depends on the number of genes or samples, or on the
# spectrum. Its median is 1.9, one branch in a hundred reaches 2.75, and the best of a thousand about 3.2.
LEAST_CONTRAST = 2.0
FOLD = 2  # of two groups, one inside the other, the larger has at least this many times the genes
MOST_GENES = 400  # larger branches change with every sample, and are left to the peaks


class Group(NamedTuple):
    members: np.ndarray
    contrast: float


def tight_groups(tree: Tree, freedom: float, least: int) -> list[Group]:
    """The branches of `least` genes or more that stand out, largest first. Any two are disjoint or nested."""
    contrasts = contrast(tree.inside, tree.outside, tree.size, freedom)
    nodes = np.flatnonzero((tree.size >= least) & (tree.size <= MOST_GENES) & (contrasts >= LEAST_CONTRAST))
    kept: list[int] = []
    displaced = np.zeros(len(tree.size), bool)  # by a better group inside
    chosen = np.zeros(len(tree.size), bool)
    for node in nodes[np.argsort(-contrasts[nodes], kind="stable")]:
        alike = [node]
        while (above := tree.parent[alike[-1]]) >= 0 and tree.size[above] < FOLD * tree.size[node]:
            alike.append(above)
        if not displaced[node] and not chosen[alike].any():
            displaced[alike] = chosen[node] = True
            kept.append(node)
    kept.sort(key=lambda node: -tree.size[node])
    return [Group(tree.members(node), contrasts[node]) for node in kept]


def contrast(inside: np.ndarray, outside: np.ndarray, size: np.ndarray, freedom: float) -> np.ndarray:
    """By how many standard errors of a correlation `inside` exceeds `outside`, times the size's fourth root."""
    gap = np.arctanh(inside.clip(-0.999, 0.999)) - np.arctanh(outside.clip(-0.999, 0.999))
    return np.asarray((gap * np.sqrt(min(freedom, MOST_FACTORS)) * size**0.25).round(6))
