"""How well each module keeps its genes when the samples are drawn again, with replacement.

In each resample a module's centre is computed again, and as many genes as it had are chosen around that centre. The
weights of the factors are held fixed, so a resample is a linear map of the space.
"""

import numpy as np

from cybridge.modules.nesting import Node
from cybridge.modules.space import LENGTH, Space, on_grid
from cybridge.pairs import Compute
from cybridge.progress import task

RESAMPLES = 20
BROAD = 100  # top-level modules of more genes than this share the genes out among them
RIVALS = 2  # outsiders that may take a member's place in any other module, for each member
LEAST_RIVALS = 40
_AT_ONCE = 128  # sets

# For each size: which of the sets have it, and for each of those its members and then its nearest outsiders.
Pools = dict[int, tuple[np.ndarray, np.ndarray]]


def stability(fine: Space, coarse: Space, nodes: list[Node], rng: np.random.Generator, compute: Compute) -> np.ndarray:
    """Each node's mean Jaccard index over the resamples. `nodes` begin with the top-level modules, largest first."""
    if not nodes:
        return np.zeros(0)
    sets = [node.members for node in nodes]
    broad = sum(node.parent < 0 and len(node.members) > BROAD for node in nodes)
    shared = (fine, coarse, sets[:broad], _pools(fine, sets[broad:], compute))
    samples, sizes = len(fine.axes), np.array([len(members) for members in sets])
    draws = [np.bincount(rng.integers(samples, size=samples), minlength=samples) for _ in range(RESAMPLES)]
    total = np.zeros(len(nodes))
    with task("Resampling the samples", RESAMPLES) as advance:
        for kept in compute.here().map(_kept, shared, draws):
            total += kept / (2 * sizes - kept)
            advance()
    return total / RESAMPLES


def _pools(space: Space, sets: list[np.ndarray], compute: Compute) -> Pools:
    batches = [sets[start : start + _AT_ONCE] for start in range(0, len(sets), _AT_ONCE)]
    pools = [pool for batch in compute.here().map(_with_rivals, space, batches) for pool in batch]
    sizes = np.array([len(members) for members in sets])
    places = {size: np.flatnonzero(sizes == size) for size in np.unique(sizes).tolist()}
    return {size: (which, np.array([pools[index] for index in which])) for size, which in places.items()}


def _with_rivals(space: Space, sets: list[np.ndarray]) -> list[np.ndarray]:
    """Each set's members, and then its nearest outsiders."""
    pools = []
    for members, nearness in zip(sets, space.centres(sets) @ space.points.T, strict=True):
        rivals = min(max(RIVALS * len(members), LEAST_RIVALS), len(nearness) - len(members))
        nearness[members] = -np.inf
        pools.append(np.concatenate([members, np.flatnonzero(_among_best(nearness, rivals))[:rivals]]))
    return pools


def _among_best(values: np.ndarray, count: int) -> np.ndarray:
    """A mask of the `count` highest along the last axis, and of those that tie with them."""
    return np.asarray(values >= np.partition(values, -count)[..., -count, None])


def _kept(shared: tuple[Space, Space, list[np.ndarray], Pools], counts: np.ndarray) -> np.ndarray:
    """How many members each node keeps when each sample is taken `counts` times."""
    fine, coarse, broad, pools = shared
    centred = fine.axes - counts @ fine.axes / counts.sum()
    squares, turn = np.linalg.eigh(centred.T * counts @ centred)
    stretch = np.sqrt(np.where(squares > 1e-9, squares, 0) / max(squares.max(), 1e-9))
    mapping = np.rint(turn * stretch @ turn.T * LENGTH).astype(np.float32)
    return np.concatenate([_kept_by_broad(coarse, broad, mapping), _kept_by_tight(fine, pools, mapping)])


def _kept_by_broad(space: Space, sets: list[np.ndarray], mapping: np.ndarray) -> np.ndarray:
    """A gene's nearness to a broad module counts by how far it exceeds that to any other."""
    centres = np.rint(on_grid(space.centres(sets) @ mapping) @ mapping / LENGTH)
    nearness = centres @ space.points.T
    lead, second = np.zeros((2, len(space.points)), np.float32)
    for own in nearness:
        np.maximum(lead, own, out=lead)
    for own in nearness:
        np.maximum(second, own * (own < lead), out=second)
    margins = (own - np.where(own == lead, second, lead) for own in nearness)
    return np.array([_among_best(margin, len(own))[own].sum() for margin, own in zip(margins, sets, strict=True)])


def _kept_by_tight(space: Space, pools: Pools, mapping: np.ndarray) -> np.ndarray:
    """A member is measured against the other members, as it would otherwise vouch for itself."""
    points = np.rint(space.points @ mapping / LENGTH)
    points *= LENGTH / np.sqrt(np.einsum("ij,ij->i", points, points).clip(1))[:, None]
    np.rint(points, out=points)
    kept = np.zeros(sum(len(which) for which, _ in pools.values()))
    for size, (which, pool) in pools.items():
        candidates = points.take(pool, axis=0)
        total = np.ones(size) @ candidates[:, :size]
        length = np.sqrt((total**2).sum(axis=1, keepdims=True)) / LENGTH
        cosine = (candidates @ on_grid(total)[:, :, None])[:, :, 0].astype(np.float64) / LENGTH**2
        product = cosine[:, :size] * length
        cosine[:, :size] = (product - 1) / np.sqrt(np.maximum(length**2 - 2 * product + 1, 1e-9))
        kept[which] = _among_best(cosine, size)[:, :size].sum(axis=1)
    return kept
