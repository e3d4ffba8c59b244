"""Headlines: the labels of a few nodes that are large enough to read without zooming, on ground kept free for them."""

import numpy as np
import pandas as pd

from cybridge.views.discs import Discs

MOST_HEADLINES = 50
_STEPS = np.r_[0, np.outer([1, 2, 3], np.exp(2j * np.pi * np.arange(8) / 8)).ravel()]


def make_room(
    discs: Discs, labels: np.ndarray, strength: np.ndarray, wanted: np.ndarray, needed: np.ndarray
) -> np.ndarray:
    """Which nodes get a headline, of the size (width + height i) that `labels` gives. Other nodes move aside.

    The `needed` ones come first, and step apart if they must. Then regions take turns by their size, each with its
    strongest `wanted` node whose label lies inside and clear of others.
    """
    region = discs.region
    boxes = labels + 0.7 + 0.95j  # half a unit past the label on each side, so that no other node touches it
    below = 1j * (boxes.imag / 2 - 0.05)
    centres, sizes = discs.place + below, np.bincount(region)[region]
    turn = pd.Series(-strength).groupby(region).rank(method="first").to_numpy() / np.sqrt(sizes)
    corner = np.hypot(np.abs(centres.real) + boxes.real / 2, np.abs(centres.imag) + boxes.imag / 2)
    order = np.argsort(turn, kind="stable")[: len(region) // 4]
    order = order[(wanted & ~needed & (corner < 0.65 * np.sqrt(sizes) + 1.5))[order]]
    chosen: list[int] = []
    for node in np.r_[np.flatnonzero(needed), order][: 10 * MOST_HEADLINES]:
        others = [one for one in chosen if region[one] == region[node]]
        spots = centres[node] + _STEPS[: None if needed[node] else 1]
        apart = spots[:, None] - centres[others]
        least = (boxes[others] + boxes[node]) / 2 + (0.5j if needed[node] else 0.5 + 1.5j)
        free = ~((np.abs(apart.real) < least.real) & (np.abs(apart.imag) < least.imag)).any(axis=1)
        if free.any() and len(chosen) < MOST_HEADLINES:
            centres[node] = spots[free.argmax()]
            chosen.append(node)
    if chosen:
        discs.place[chosen] = (centres - below)[chosen]
        discs.clear(np.array(chosen), centres[chosen], boxes[chosen])
    return np.isin(np.arange(len(region)), chosen)
