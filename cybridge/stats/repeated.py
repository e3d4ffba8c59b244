"""Tests in which the subjects, not the samples, are independent.

Each subject is first reduced to one number for each row, its mean or its own slope, and so is each covariate. The
linear model is then fitted to those. Nothing is assumed about how the samples of one subject are correlated.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse, special

from cybridge.stats.least_squares import Model
from cybridge.stats.linear import Tested, linear_test

FEWEST_SUBJECTS = 3
MOSTLY = 0.9


@dataclass(frozen=True)
class Observations:
    """What is tested: `values`, rows x samples with NaN for gaps, and what is known of the samples beside the trait.

    `covariates` is samples x columns, without an intercept. `level` is as `linear_test` takes it.
    """

    values: np.ndarray
    covariates: np.ndarray
    subjects: np.ndarray
    level: np.ndarray | None = None

    @classmethod
    def of_genes(cls, values: np.ndarray, covariates: np.ndarray, subjects: np.ndarray) -> "Observations":
        seen = ~np.isnan(values)
        return cls(values, covariates, subjects, values.sum(axis=1, where=seen) / seen.sum(axis=1).clip(1))

    def take(self, kept: np.ndarray) -> "Observations":
        if kept.all():
            return self
        return Observations(self.values[:, kept], self.covariates[kept], self.subjects[kept], self.level)

    def beside(self, columns: np.ndarray) -> "Observations":
        return replace(self, covariates=np.column_stack([self.covariates, columns]))

    @cached_property
    def codes(self) -> np.ndarray:
        return pd.factorize(self.subjects)[0]

    @property
    def repeated(self) -> bool:
        return bool(self.codes.max() + 1 < len(self.codes))

    def varies(self, trait: np.ndarray) -> np.ndarray:
        """For each subject, whether `trait` differs among its samples."""
        return pd.Series(trait).groupby(self.codes).nunique().to_numpy() > 1

    def mostly_varies(self, trait: np.ndarray) -> bool:
        varies = self.varies(trait)
        return bool(varies.sum() >= max(FEWEST_SUBJECTS, len(varies) / 2))

    @cached_property
    def _members(self) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(self.codes)), (self.codes, np.arange(len(self.codes)))))

    def means(self, rows: np.ndarray) -> np.ndarray:
        """Rows x subjects, over the values that are there."""
        means = (self._members @ rows.T).T / np.bincount(self.codes)
        gapped = np.isnan(means).any(axis=1)
        seen = ~np.isnan(rows[gapped].T)
        with np.errstate(invalid="ignore"):
            means[gapped] = ((self._members @ np.where(seen, rows[gapped].T, 0)) / (self._members @ seen)).T
        return means

    def centred(self, rows: np.ndarray) -> np.ndarray:
        """About each subject's mean. What is the same in all of a subject's samples becomes exactly zero."""
        rest = rows - self.means(rows)[:, self.codes]
        rest[np.abs(rest) <= 1e-12 * np.fmax.reduce(np.abs(rows), axis=1, keepdims=True)] = 0
        return rest

    def slopes(self, rows: np.ndarray, trait: np.ndarray) -> np.ndarray:
        """Rows x subjects: each subject's own slope on `trait`."""
        steps = self.centred(np.where(np.isnan(rows), np.nan, trait) if np.isnan(rows).any() else trait[None])
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.means(self.centred(rows) * steps) / self.means(steps**2)


def between_subjects(data: Observations, tested: np.ndarray) -> Tested | None:
    """Test the columns of `tested` on each subject's mean."""
    values, covariates = data.values, data.covariates
    if data.repeated:
        values, covariates = _without_crossed(data, covariates - covariates.mean(axis=0), None)
        values, covariates, tested = data.means(values), data.means(covariates.T).T, data.means(tested.T).T
    return linear_test(values, tested, np.column_stack([np.ones(len(tested)), covariates]), data.level)


def within_subjects(data: Observations, trait: np.ndarray) -> Tested | None:
    """Test the mean of the subjects' own slopes on `trait`. With pairs, that is the paired test."""
    kept = data.varies(trait)[data.codes]
    data, trait = data.take(kept), trait[kept]
    if not kept.any():
        return None
    slopes = subject_slopes(data, trait)
    found = linear_test(slopes.values, np.ones((len(slopes.subjects), 1)), slopes.covariates, data.level)
    return found and replace(found, correlation=within_correlation(data, trait[:, None]))


def within_correlation(data: Observations, tested: np.ndarray) -> np.ndarray:
    """Each row's partial correlation with `tested`, about each subject's mean."""
    model = Model.of(data.centred(tested.T).T, data.centred(data.covariates.T).T)
    return model.fit(data.centred(data.values)).correlation


def subject_slopes(data: Observations, trait: np.ndarray) -> Observations:
    """An observation for each subject, in all of whom `trait` must vary."""
    values, covariates = _without_crossed(data, data.centred(data.covariates.T).T, trait)
    slopes = data.slopes(covariates.T, trait).T
    slopes[np.abs(slopes) * np.ptp(trait) < 1e-9] = 0
    return Observations(data.slopes(values, trait), slopes, pd.unique(data.subjects), data.level)


def _without_crossed(
    data: Observations, covariates: np.ndarray, trait: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """Remove the covariates that the samples within each subject measure well. Return the values, and the others.

    Batches that run across the subjects would otherwise each cost one of the few subjects' degrees of freedom.
    """

    def unused(rows: np.ndarray) -> np.ndarray:
        rest = data.centred(rows)
        return rest if trait is None else rest - data.slopes(rows, trait)[:, data.codes] * data.centred(trait[None])

    basis = Model.of(covariates, covariates[:, :0]).basis
    if not basis.size:
        return data.values, basis
    inner = unused(basis.T).T
    shares, turn = np.linalg.eigh(inner.T @ inner)
    if not (crossed := shares > MOSTLY).any():
        return data.values, basis
    inner, rest = inner @ turn[:, crossed], unused(data.values)
    effects = np.nan_to_num(rest) @ inner / (~np.isnan(rest) @ inner**2).clip(1e-9)
    return data.values - effects @ (basis @ turn[:, crossed]).T, basis @ turn[:, ~crossed]


def two_conditions(data: Observations, second: np.ndarray) -> Tested | None:
    """The second condition against the first, where any subject may have samples of either or of both.

    The estimates from within subjects and from between them are independent, and are weighted by their precision.
    """
    trait = second.astype(float)
    pairs = data.varies(trait)
    within = within_subjects(data, trait) if pairs.sum() >= min(FEWEST_SUBJECTS, len(pairs)) else None
    between = None if within and pairs.all() else between_subjects(data, trait[:, None])
    if not (within and between):
        return within or between
    estimates, errors, freedoms = (
        np.array([getattr(part, name) for part in (within, between)]) for name in ("estimate", "error", "freedom")
    )
    usable = np.isfinite(estimates) & np.isfinite(errors) & (freedoms > 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        precision, freedoms = np.where(usable, 1 / errors.clip(1e-100) ** 2, 0), freedoms.clip(1)
        weights = precision / precision.sum(axis=0)
        # The weights are estimates too (Meier 1953), and the degrees of freedom are Satterthwaite's.
        error = np.sqrt((1 + 4 * (weights * (1 - weights) / freedoms).sum(axis=0)) / precision.sum(axis=0))
        estimate, freedom = (weights * np.nan_to_num(estimates)).sum(axis=0), 1 / (weights**2 / freedoms).sum(axis=0)
    p = 2 * special.stdtr(freedom, -np.abs(estimate / error))
    return Tested(estimate, error, freedom, within.correlation, p, len(pairs))


def any_of(parts: list[Tested | None]) -> Tested | None:
    """Whether any of several effects is there, by Simes's rule. The other figures are those of the clearest."""
    if not (made := [part for part in parts if part]):
        return None
    p = np.array([part.p for part in made])
    simes = np.fmin.reduce(np.sort(p, axis=0) * np.isfinite(p).sum(axis=0) / np.arange(1, len(p) + 1)[:, None])
    best = np.nan_to_num(p, nan=2).argmin(axis=0)
    estimate, error, freedom, correlation = (
        np.choose(best, [getattr(part, name) for part in made])
        for name in ("estimate", "error", "freedom", "correlation")
    )
    return Tested(estimate, error, freedom, np.abs(correlation), simes, max(part.units for part in made))
