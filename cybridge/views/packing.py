"""Discs with captions, side by side, with linked ones together. Positions are complex numbers."""

import numpy as np
from scipy.sparse import csgraph

_ANGLES = np.exp(2j * np.pi * np.arange(24) / 24)
_RINGS = np.linspace(0, 1, 41)[1:] ** 2
_ANCHORS = 16
_ASPECT = 1.25
_STRESS_ROUNDS = 60


def pack(
    radii: np.ndarray, boxes: np.ndarray, links: np.ndarray, gap: float, side: int = -1, room: float = 0.8
) -> np.ndarray:
    """Centres for discs that each carry a box above (`side` -1) or below (1), so that nothing comes within `gap`.

    Each disc's target is its place in a map of the `links`, drawn at `room` times the size that the discs need. From
    the middle outwards, each takes the free spot nearest to its target.
    """
    if len(radii) < 2:
        return np.zeros(len(radii), complex)
    # Disc and box are both rounded rectangles: an offset from the centre, half a width and height, and a radius.
    offset = np.c_[np.zeros(len(radii)), side * 1j * (radii + boxes.imag / 2)]
    half = np.c_[np.zeros(len(radii)), boxes / 2]
    rounding = np.c_[radii, np.zeros(len(radii))]
    reach = radii + np.abs(boxes)
    centres = room * _map(np.sqrt((radii + gap / 2) ** 2 + (boxes.real + gap) * boxes.imag / np.pi), links)
    order = np.argsort(np.abs(centres) - 2 * radii, kind="stable")
    for turn, new in enumerate(order[1:], 1):
        placed, target = order[:turn], centres[new]
        anchors = placed[np.argsort(np.abs(centres[placed] - target) - radii[placed], kind="stable")[:_ANCHORS]]
        distances = (radii[anchors] + radii[new] + gap * 1.01)[:, None] + reach.mean() * np.array([0, 0.12, 0.25, 0.45])
        spots = (centres[anchors, None, None] + distances[:, :, None] * _ANGLES).ravel()
        # Where the anchors are hemmed in, rings around the target reach the rim. The last ring is always free.
        beyond = np.max(np.abs(centres[placed] - target) + reach[placed]) + reach[new] + gap * 1.01
        spots = np.r_[target, spots, (target + beyond * _RINGS[:, None] * _ANGLES).ravel()]
        spots = spots[np.argsort(_wide(spots - target) + 0.5 * max(1 - room, 0) * _wide(spots), kind="stable")]
        for some in np.array_split(spots, len(spots) // 128 + 1):
            near = placed[
                np.abs(centres[placed] - target) < np.abs(some - target).max() + reach[placed] + reach[new] + gap
            ]
            apart = some[:, None, None] + offset[new, :, None] - (centres[near, None] + offset[near]).ravel()
            sizes = half[new, :, None] + half[near].ravel()
            needed = rounding[new, :, None] + rounding[near].ravel() + gap
            x, y = np.maximum(np.abs(apart.real) - sizes.real, 0), np.maximum(np.abs(apart.imag) - sizes.imag, 0)
            if (fits := (x * x + y * y >= needed * needed).all(axis=(1, 2))).any():
                centres[new] = some[fits.argmax()]
                break
    return centres


def _wide(steps: np.ndarray) -> np.ndarray:
    """Lengths in which height costs more than width, as it does on a screen."""
    return np.hypot(steps.real, _ASPECT * steps.imag)


def _map(sizes: np.ndarray, links: np.ndarray) -> np.ndarray:
    """Places whose distances follow the paths along links (stress majorisation), spread evenly over an ellipse."""
    totals = links.sum(axis=1) - links.diagonal() + 1e-9
    closeness = np.sqrt(links / np.sqrt(np.outer(totals, totals))).clip(0, 1)
    length = (sizes[:, None] + sizes) * (2 - closeness)
    far = 2.5 * np.sqrt(np.sum(sizes**2))
    distance = np.minimum(csgraph.shortest_path(np.where(closeness > 0, length, 0), directed=False), far)
    weight = np.divide(1, distance**2, out=np.zeros_like(distance), where=distance > 0)
    squares = distance**2 - (distance**2).mean(axis=0)
    vectors = np.linalg.eigh(squares.mean(axis=1, keepdims=True) - squares)[1]
    places = far * (vectors[:, -1] + 1j * vectors[:, -2] + 0.01 * np.exp(1j * np.arange(len(sizes))))
    for _ in range(_STRESS_ROUNDS):
        towards = places + distance * np.exp(1j * np.angle(places[:, None] - places))
        places = (places + (weight * towards).sum(axis=1) / weight.sum(axis=1)) / 2
    places -= np.average(places, weights=sizes**2)
    places *= np.exp(-0.5j * np.angle(np.sum(sizes**2 * places**2)))
    order = np.argsort(np.abs(places), kind="stable")
    places[order] = np.exp(1j * np.angle(places[order])) * np.sqrt(np.cumsum(sizes[order] ** 2) - sizes[order] ** 2 / 2)
    return 1.2 * (places.real * np.sqrt(_ASPECT) + 1j * places.imag / np.sqrt(_ASPECT))
