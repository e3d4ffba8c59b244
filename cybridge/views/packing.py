"""Discs with captions, side by side, with linked ones together. Positions are complex numbers."""

import numpy as np
from scipy.sparse import csgraph

_ANGLES = np.exp(2j * np.pi * np.arange(24) / 24)
_RINGS = np.linspace(0, 1, 41)[1:] ** 2
_STEPS = np.array([0, 0.12, 0.25, 0.45])
_ANCHORS = 16
_SIEVE = 32
_AT_A_TIME = 128
_STRESS_ROUNDS = 60


def pack(
    radii: np.ndarray,
    boxes: np.ndarray,
    links: np.ndarray,
    gap: float,
    side: int = -1,
    room: float = 0.8,
    aspect: float = 1.25,
) -> np.ndarray:
    """Centres for discs that each carry a box above (`side` -1) or below (1), so that nothing comes within `gap`.

    Each disc's target is its place in a map of the `links`, drawn at `room` times the size that the discs need. From
    the middle outwards, each takes the free spot nearest to its target.
    """
    if len(radii) < 2:
        return np.zeros(len(radii), complex)
    # Disc and box are both rounded rectangles: an offset below the centre, half a width and height, and a radius.
    nothing = np.zeros(len(radii))
    offset = np.c_[nothing, side * (radii + boxes.imag / 2)]
    across, down = np.c_[nothing, boxes.real / 2], np.c_[nothing, boxes.imag / 2]
    rounding = np.c_[radii, nothing] + gap / 2
    reach = radii + np.abs(boxes)
    centres = room * _map(np.sqrt((radii + gap / 2) ** 2 + (boxes.real + gap) * boxes.imag / np.pi), links, aspect)

    def nearest_free(spots: np.ndarray, new: int, placed: np.ndarray) -> complex | None:
        """`placed` are in the order of their distance from the target."""
        target, first = centres[new], placed[:_SIEVE]
        spots = _outside(spots, centres[first], radii[first] + radii[new] + gap * 0.99)
        spots = spots[
            np.argsort(_wide(spots - target, aspect) + 0.5 * max(1 - room, 0) * _wide(spots, aspect), kind="stable")
        ]
        clearance = np.abs(centres[placed] - target) - reach[placed] - reach[new] - gap
        for start in range(0, len(spots), _AT_A_TIME):
            some = spots[start : start + _AT_A_TIME]
            near = placed[clearance < np.abs(some - target).max()]
            # By the new disc's part, the near disc, that one's part, and the spot:
            own, theirs = (new, slice(None), None, None, None), (near, slice(None), None)
            x = np.abs(some.real - centres.real[near, None, None]) - (across[own] + across[theirs])
            y = np.abs(some.imag - (centres.imag[near, None, None] + offset[theirs] - offset[own]))
            x, y = np.maximum(x, 0), np.maximum(y - (down[own] + down[theirs]), 0)
            if (fits := (x * x + y * y >= (rounding[own] + rounding[theirs]) ** 2).all(axis=(0, 1, 2))).any():
                return some[fits.argmax()]
        return None

    order, steps = np.argsort(np.abs(centres) - 2 * radii, kind="stable"), reach.mean() * _STEPS
    for turn, new in enumerate(order[1:], 1):
        placed, target = order[:turn], centres[new]
        distance = np.abs(centres[placed] - target)
        by_distance = placed[np.argsort(distance - radii[placed], kind="stable")]
        anchors = by_distance[:_ANCHORS]
        touching = radii[anchors] + radii[new] + gap * 1.01
        spots = np.append(centres[anchors, None, None] + (touching[:, None] + steps)[:, :, None] * _ANGLES, target)
        if (spot := nearest_free(spots, new, by_distance)) is None:
            # The anchors are hemmed in. Rings around the target reach the rim, and the last ring is always free.
            beyond = np.max(distance + reach[placed]) + reach[new] + gap * 1.01
            spot = nearest_free((target + beyond * _RINGS[:, None] * _ANGLES).ravel(), new, by_distance)
        centres[new] = spot
    return centres


def pack_round(radii: np.ndarray, boxes: np.ndarray, links: np.ndarray, gap: float) -> tuple[np.ndarray, float]:
    """As `pack`, in a small circle around the origin. Also that circle's radius."""
    centres = pack(radii, boxes, links, gap, room=0.3, aspect=1)
    tops = centres - 1j * radii
    corners = [tops + side * boxes.real / 2 - 1j * boxes.imag for side in (-1, 1)]
    outline = np.concatenate([*corners, (centres[:, None] + radii[:, None] * _ANGLES).ravel()])
    middle = outline.mean()
    for step in range(2, 60):  # Bădoiu and Clarkson's steps towards the smallest enclosing circle
        middle += (outline[np.abs(outline - middle).argmax()] - middle) / step
    centres -= middle
    return centres, max(np.abs(outline - middle).max(), np.max(np.abs(centres) + radii))


def _outside(spots: np.ndarray, centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """The spots that lie in none of the discs. One product rules out most, far sooner than their distances would."""
    discs = np.array([2 * centres.real, 2 * centres.imag, radii**2 - np.abs(centres) ** 2])
    deepest = (discs.T @ np.array([spots.real, spots.imag, np.ones(len(spots))])).max(axis=0)
    return spots[spots.real**2 + spots.imag**2 >= deepest]


def _wide(steps: np.ndarray, aspect: float) -> np.ndarray:
    """Lengths in which height costs more than width, as it does on a screen."""
    return np.sqrt(steps.real**2 + (aspect * steps.imag) ** 2)


def _map(sizes: np.ndarray, links: np.ndarray, aspect: float) -> np.ndarray:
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
    weight /= weight.sum(axis=1, keepdims=True)
    for _ in range(min(_STRESS_ROUNDS, 5 * len(sizes))):
        x, y = (np.subtract.outer(part, part) for part in (places.real, places.imag))
        push = weight * distance / (np.sqrt(x * x + y * y) + 1e-9)
        pulled = ((weight - push) @ places.view(float).reshape(-1, 2)).view(complex)[:, 0]
        places = (places * (1 + push.sum(axis=1)) + pulled) / 2
    places -= np.average(places, weights=sizes**2)
    places *= np.exp(-0.5j * np.angle(np.sum(sizes**2 * places**2)))
    order = np.argsort(np.abs(places), kind="stable")
    places[order] = np.exp(1j * np.angle(places[order])) * np.sqrt(np.cumsum(sizes[order] ** 2) - sizes[order] ** 2 / 2)
    return 1.2 * (places.real * np.sqrt(aspect) + 1j * places.imag / np.sqrt(aspect))
