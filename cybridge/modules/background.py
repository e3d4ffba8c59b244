"""Probes at an array's floor, which measure no transcript but rise and fall together with each array's background."""

import numpy as np

from cybridge.modules.coherence import LEAST_FIT, Coherence

LEAST_GENES = 200
FLOOR_SHARE = 0.1  # the dimmest genes, which stand for the floor
LEAST_RANGE = 2.0  # the interquartile range of the levels, in the usual gene's standard deviations
QUIET = 0.8  # the floor's standard deviation, to the usual gene's
LOUD = 2.0  # a gene that varies this many times as much as the floor is expressed somewhere


def find_background(level: np.ndarray, spread: np.ndarray, coherence: Coherence) -> np.ndarray:
    """A mask of the genes that are dim, vary little and follow the dimmest. `level` is the mean and `spread` the SD.

    It is empty unless the data have an array's floor. Log ratios and centred values have no levels to speak of, and in
    counts the dimmest genes vary most.
    """
    nothing = np.zeros(len(level), bool)
    if len(level) < LEAST_GENES:
        return nothing
    dimmest, low, middle, high = np.quantile(level, [FLOOR_SHARE, 0.25, 0.5, 0.75])
    floor, usual = np.flatnonzero(level <= dimmest), np.median(spread)
    if high - low < LEAST_RANGE * usual or np.median(spread[floor]) > QUIET * usual:
        return nothing
    follows = coherence.rows @ coherence.profile(floor) >= LEAST_FIT
    if follows[floor].mean() < 0.5 or not coherence.beats_chance(floor):
        return nothing
    return np.asarray(follows & (level <= middle) & (spread <= LOUD * np.median(spread[floor])))
