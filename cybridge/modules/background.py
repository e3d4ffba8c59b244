"""Probes at an array's floor, which measure no transcript but rise and fall together with each array's background."""

from dataclasses import dataclass

import numpy as np

from cybridge.modules.coherence import LEAST_FIT, Coherence

LEAST_GENES = 200
FLOOR_SHARE = 0.1  # the dimmest genes, which stand for the floor
LEAST_RANGE = 2.0  # the interquartile range of the levels, in the usual gene's standard deviations
QUIET = 0.8  # the floor's standard deviation, to the usual gene's
LOUD = 2.0  # a gene that varies this many times as much as the floor is expressed somewhere
# A broad module is background if it follows the floor this closely, or varies hardly more.
SAME_PROFILE, SAME_SPREAD, BROAD = 0.8, 1.25, 50


@dataclass(frozen=True)
class Floor:
    """The dimmest genes' common `profile` and usual `spread`, and the median and upper quartile of all levels."""

    profile: np.ndarray
    spread: float
    middle: float
    high: float

    def genes(self, level: np.ndarray, spread: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """A mask of the genes that are dim, vary little and follow the floor."""
        return np.asarray((rows @ self.profile >= LEAST_FIT) & (level <= self.middle) & (spread <= LOUD * self.spread))

    def sift(
        self, modules: list[np.ndarray], level: np.ndarray, spread: np.ndarray, coherence: Coherence
    ) -> tuple[list[np.ndarray], np.ndarray]:
        """The modules without those that brighter absent probes make, and a mask of the quiet genes in those."""
        kept, aside = [], np.zeros(len(level), bool)
        for own in modules:
            quiet = np.median(spread[own]) <= SAME_SPREAD * self.spread
            alike = quiet or coherence.profile(own) @ self.profile >= SAME_PROFILE
            if alike and len(own) > BROAD and np.median(level[own]) <= self.high:
                aside[own] = spread[own] <= LOUD * self.spread
            else:
                kept.append(own)
        return kept, aside


def find_floor(level: np.ndarray, spread: np.ndarray, coherence: Coherence) -> Floor | None:
    """An array's floor, if the data have one. `level` is each gene's mean and `spread` its SD.

    Log ratios and centred values have no levels to speak of, and in counts the dimmest genes vary most.
    """
    if len(level) < LEAST_GENES:
        return None
    dimmest, low, middle, high = np.quantile(level, [FLOOR_SHARE, 0.25, 0.5, 0.75])
    floor, usual = np.flatnonzero(level <= dimmest), np.median(spread)
    if high - low < LEAST_RANGE * usual or np.median(spread[floor]) > QUIET * usual:
        return None
    profile = coherence.profile(floor)
    if np.mean(coherence.rows[floor] @ profile >= LEAST_FIT) < 0.5 or not coherence.beats_chance(floor):
        return None
    return Floor(profile, float(np.median(spread[floor])), middle, high)
