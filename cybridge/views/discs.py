"""Nodes inside their regions: each on its own point of a sunflower spiral, close to its neighbours.

The start follows a walk of the spanning forest along a space-filling curve. Then two steps alternate for all regions
at once: every node moves towards its neighbours, and the nodes are dealt out to the points again in sorted order. Last,
nearby nodes trade places where that shortens their edges. No two nodes can share a point, and few points are in line.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

ROUNDS = 21
SWAP_ROUNDS = 72
_TURNS = 7
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


class Obstacles(NamedTuple):
    """Discs that each lie in a `region`, with a box (width + height i) on top."""

    region: np.ndarray
    centres: np.ndarray
    radii: np.ndarray
    boxes: np.ndarray


def joined(region: np.ndarray, source: np.ndarray, target: np.ndarray, weight: np.ndarray) -> sparse.csr_array:
    """The weights of the edges that lie inside a region, as a symmetric matrix."""
    inside = region[source] == region[target]
    ends = source[inside].astype(np.int32), target[inside].astype(np.int32)
    pull = sparse.coo_array((weight[inside], ends), shape=(len(region),) * 2).tocsr()
    return pull + pull.T


class Discs:
    """`place` is each node's point, as a complex number, from the centre of its region. Points are 1 apart or more.

    Regions count from 0, and only the edges inside one pull.
    """

    def __init__(self, region: np.ndarray, source: np.ndarray, target: np.ndarray, weight: np.ndarray) -> None:
        count = len(region)
        self.region, self.place = region, np.zeros(count, complex)
        if not count:
            return
        self._pull = pull = joined(region, source, target, weight)
        points, owner = np.concatenate([_spiral(size) for size in np.bincount(region)]), np.sort(region)
        self.place[np.lexsort((_walk(pull), region))] = points[np.lexsort((_curve(points, owner), owner))]
        self._settle(np.arange(count), points, ROUNDS)

    def clear(self, nodes: np.ndarray, centres: np.ndarray, boxes: np.ndarray) -> None:
        """Hold `nodes` still, and move all others out of their `boxes` (width + height i). The discs grow."""
        points, sizes = [], np.bincount(self.region).tolist()
        for number in (regions := np.unique(self.region[nodes])):
            own = self.region[nodes] == number
            spiral = _spiral(sizes[number], int(np.sum((boxes[own].real + 2) * (boxes[own].imag + 2))))
            taken = _in_boxes(spiral, centres[own], boxes[own]) | (
                np.abs(spiral[:, None] - self.place[nodes[own]]) < 0.999
            )
            points.append(spiral[~taken.any(axis=1)][: sizes[number] - own.sum()])
        movers = np.setdiff1d(np.flatnonzero(np.isin(self.region, regions)), nodes)
        self._settle(movers, np.concatenate(points), ROUNDS // 3)

    def surround(self, movers: np.ndarray, obstacles: Obstacles, pull: sparse.csr_array) -> None:
        """Put the nodes `movers` around the obstacles in their regions, each near what it has a `pull` to."""
        points = [np.zeros(0, complex)]
        for number, size in zip(*np.unique(self.region[movers], return_counts=True), strict=True):
            _, centres, radii, boxes = (part[obstacles.region == number] for part in obstacles)
            room = boxes + 0.9 + 1.1j
            spiral = _spiral(0, size + int(np.sum(np.pi * (radii + 1) ** 2 + (room.real + 1) * (room.imag + 1))))
            taken = np.abs(spiral[:, None] - centres) < radii + 0.5
            taken |= _in_boxes(spiral, centres - 1j * (radii + boxes.imag / 2 + 0.1), room)
            points.append(spiral[~taken.any(axis=1)][:size])
        self._pull = pull
        self._settle(movers, np.concatenate(points), ROUNDS // 2)

    def _settle(self, movers: np.ndarray, points: np.ndarray, rounds: int) -> None:
        """Deal `points`, which come in the order of their regions, out to the nodes `movers`."""
        if not len(movers):
            return
        region, pull, load = self.region[movers], self._pull, self._pull.sum(axis=1)
        owner, span = np.sort(region), 8 * np.abs(points).max() + 8
        cuts = [_strips(points, owner, np.exp(1j * _GOLDEN_ANGLE * turn)) for turn in range(_TURNS)]
        holder = np.empty(len(movers), int)
        for left in range(rounds, 0, -1):
            ideal = self.place
            for _ in range(1 + left // 3):
                ideal = (pull @ ideal + ideal / 2) / (load + 0.5)
            turn, reading, strip = cuts[left % _TURNS]
            ideal = ideal[movers] * turn
            order = np.argsort(region * span + ideal.imag, kind="stable")
            holder[reading] = movers[order[np.argsort(strip * span + ideal.real[order], kind="stable")]]
            self.place[holder] = points
        for number in range(SWAP_ROUNDS):
            reading, reach = cuts[number % _TURNS][1], 1 + number % 3
            first = np.flatnonzero((np.arange(len(reading) - reach) + number // 3) // reach % 2 == 0)
            a, b = reading[first], reading[first + reach]
            swap = (owner[a] == owner[b]) & self._shortens(holder[a], holder[b], load)
            holder[a[swap]], holder[b[swap]] = holder[b[swap]], holder[a[swap]]
            self.place[holder] = points

    def _shortens(self, a: np.ndarray, b: np.ndarray, load: np.ndarray) -> np.ndarray:
        """Would trading places lower the weighted sum of the squared lengths of two nodes' edges?"""
        force, move = self._pull @ self.place - load * self.place, self.place[b] - self.place[a]
        return 2 * ((force[a] - force[b]) * move.conj()).real > (load[a] + load[b]) * np.abs(move) ** 2


def _in_boxes(points: np.ndarray, centres: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """A row for each point, and a column for each box."""
    apart = points[:, None] - centres
    return (np.abs(apart.real) < boxes.real / 2) & (np.abs(apart.imag) < boxes.imag / 2)


def _spiral(count: int, spare: int = 0) -> np.ndarray:
    """`count` points around the origin, and `spare` further out."""
    steps = np.arange(count + spare)
    points = 0.6475 * np.sqrt(steps + 0.5) * np.exp(1j * _GOLDEN_ANGLE * steps)
    return points - points[:count].mean() if count else points


def _strips(points: np.ndarray, owner: np.ndarray, turn: complex) -> tuple[complex, np.ndarray, np.ndarray]:
    """The turn, the reading order of the points in discs so turned and cut into strips, and the strip of each."""
    turned = points * turn
    strip = np.floor(turned.imag / 1.2).astype(int)
    strip = strip - strip.min() + owner * (np.ptp(strip) + 1)
    order = np.lexsort((turned.real, strip))
    return turn, order, strip[order]


def _walk(pull: sparse.csr_array) -> np.ndarray:
    """Each node's turn in a depth-first walk of the strongest spanning forest, which keeps branches together."""
    forest = csgraph.minimum_spanning_tree(-pull)
    _, part = csgraph.connected_components(forest, directed=False)
    _, roots, sizes = np.unique(part, return_index=True, return_counts=True)
    roots = roots[np.argsort(-sizes, kind="stable")].astype(np.int32)
    chain = sparse.coo_array((np.ones(len(roots) - 1), (roots[:-1], roots[1:])), shape=pull.shape)
    return np.argsort(csgraph.depth_first_order(forest + chain, roots[0], directed=False, return_predecessors=False))


def _curve(points: np.ndarray, owner: np.ndarray, depth: int = 8) -> np.ndarray:
    """How far along a Hilbert curve through its disc each point lies."""
    reach = np.sqrt(np.bincount(owner))[owner] * 0.65 + 1
    x, y = (((part / reach + 1) * 2 ** (depth - 1)).astype(int) for part in (points.real, points.imag))
    distance = np.zeros(len(points), int)
    for level in reversed(range(depth)):
        right, up = x >> level & 1, y >> level & 1
        distance = distance * 4 + (3 * right ^ up)
        x, y = np.where(up, x, np.where(right, ~y, y)), np.where(up, y, np.where(right, ~x, x))
    return distance
