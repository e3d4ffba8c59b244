"""The tests of `coherence`, for samples of several cohorts. What passes them holds in each cohort alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cybridge.modules.coherence import FIT_P, Coherence, Residuals
from cybridge.modules.space import unit
from cybridge.pairs import standardise


class Cohort(NamedTuple):
    """Some of a matrix's columns, and their degrees of freedom: as a whole, and for each gene."""

    columns: np.ndarray
    freedom: float
    gene_freedom: np.ndarray


@dataclass(frozen=True)
class InEveryCohort(Coherence):
    """The rows have been standardised within each cohort."""

    cohorts: tuple[tuple[np.ndarray, Coherence], ...]

    @classmethod
    def among(cls, pooled: Coherence, cohorts: Sequence[Cohort], rng: np.random.Generator) -> "InEveryCohort":
        each = tuple(
            (one.columns, Coherence.of(standardise(pooled.rows[:, one.columns]), one.freedom, rng, one.gene_freedom))
            for one in cohorts
        )
        return cls(pooled.rows, pooled.scores, pooled.freedom, pooled.gene_freedom, each)

    def fits(self, profiles: list[np.ndarray]) -> np.ndarray:
        """A gene that fails to follow a profile in any one cohort has a fit of 0."""
        fits = super().fits(profiles)
        for columns, own in self.cohorts:
            fits[own.fits([unit(profile[columns]) for profile in profiles]) < own.least_fit] = 0
        return fits

    def followers(self, members: np.ndarray, least_fit: float = 0.0) -> np.ndarray:
        before = None
        while before != len(members):
            before, members = len(members), super().followers(members, least_fit)
            for _, own in self.cohorts:
                members = own.followers(members)
        return members

    def beats_chance(self, members: np.ndarray) -> bool:
        return all(own.beats_chance(members) for _, own in self.cohorts)

    def within(self, module: np.ndarray) -> Residuals:
        pooled = super().within(module)
        each = tuple(own.within(module) for _, own in self.cohorts)
        return _ResidualsOfCohorts(module, pooled.scores, pooled.gene_freedom, each)


@dataclass(frozen=True)
class _ResidualsOfCohorts(Residuals):
    cohorts: tuple[Residuals, ...]

    def set_apart(self, members: np.ndarray) -> bool:
        """The cohorts together answer for the search. Each of them alone need only confirm this one set."""
        return super().set_apart(members) and all(_confirmed(own, members) for own in self.cohorts)


def _confirmed(residuals: Residuals, members: np.ndarray) -> bool:
    from scipy.special import chdtrc

    places = np.searchsorted(residuals.module, members)
    total, freedom = residuals.scores[places].sum(axis=0), max(residuals.gene_freedom[places].mean(), 1)
    by_chance = len(members) * (1 - len(members) / len(residuals.module))
    return bool(chdtrc(freedom, freedom * (total @ total) / by_chance) < FIT_P)
