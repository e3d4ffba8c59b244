"""Which tests a sample sheet calls for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model import Design, columns
from cybridge.progress import warn
from cybridge.stats.factors import factor_test, interaction_test
from cybridge.stats.least_squares import NEGLIGIBLE, Model
from cybridge.stats.linear import Tested
from cybridge.stats.repeated import FEWEST_SUBJECTS, Observations, between_subjects, within_subjects
from cybridge.stats.survival import Survival
from cybridge.wording import shown

FACTOR, INTERACTION, SURVIVAL = "factor", "group x time", "survival"
UNSIGNED = (FACTOR, INTERACTION)  # Their effect runs from 0 to 1.
FEWEST_EVENTS = 3
CONFOUNDED = 0.75


@dataclass(frozen=True)
class TraitTest:
    """A `trait` of the tables, and the `columns` of the sheet that it comes from.

    `run` and `hazard_ratios` take the observations of the samples where it is `known`.
    """

    trait: str
    columns: tuple[str, ...]
    kind: str
    known: np.ndarray
    run: Callable[[Observations], Tested | None]
    hazard_ratios: Callable[[Observations], np.ndarray] | None = None


def trait_tests(design: Design, names: list[str], time: str | None, survival: tuple[str, ...]) -> Iterator[TraitTest]:
    """The tests of the columns `names`, of their groups over `time`, and of each time and event in `survival`."""
    sheet = design.sheet
    samples = Observations(np.empty((0, len(sheet))), design.predictors, design.subjects)
    groups = {name: found for name in names if (found := _levels(sheet[name])) is not None}
    for name in names:
        if pd.api.types.is_numeric_dtype(sheet[name]):
            yield from _single(name, name, sheet[name].to_numpy(float, na_value=np.nan), samples)
        elif name in groups:
            codes, levels = groups[name]
            if len(levels) > 2:
                yield _factor(name, codes)
            for code in range(len(levels) == 2, len(levels)):
                yield from _single(f"{name}={levels[code]}", name, np.where(codes < 0, np.nan, codes == code), samples)
    if time is not None:
        if (points := columns.time_points(sheet[time])) is None:
            points = pd.Series(pd.factorize(sheet[time])[0]).where(sheet[time].notna().to_numpy())
        for name, (codes, _) in groups.items():
            if name != time and name not in survival:
                yield from _interaction(name, time, codes, points.to_numpy())
    for duration, event in zip(survival[::2], survival[1::2], strict=True):
        yield from _survival(sheet[duration], sheet[event], samples)


def _levels(column: pd.Series) -> tuple[np.ndarray, pd.Index] | None:
    """The groups that a column makes. Numbers make groups only if they have two values."""
    codes, levels = pd.factorize(column, sort=True)
    most = 2 if pd.api.types.is_numeric_dtype(column) else columns.MOST_LEVELS
    return (codes, levels) if 1 < len(levels) <= min(most, column.count() / 2) else None


def _single(trait: str, column: str, numbers: np.ndarray, samples: Observations) -> Iterator[TraitTest]:
    known = np.isfinite(numbers)
    samples, numbers = samples.take(known), numbers[known]
    if len(np.unique(samples.subjects)) < FEWEST_SUBJECTS or np.ptp(numbers) == 0:
        return
    numbers = (numbers - numbers.min()) / np.ptp(numbers)
    _warn_if_confounded(trait, numbers, samples.covariates)
    if samples.mostly_varies(numbers):
        yield TraitTest(trait, (column,), "within subjects", known, lambda data: within_subjects(data, numbers))
    else:
        kind = "between subjects" if samples.repeated else "correlation"
        yield TraitTest(trait, (column,), kind, known, lambda data: between_subjects(data, numbers[:, None]))


def _factor(name: str, codes: np.ndarray) -> TraitTest:
    """A level of one sample is left out, since it cannot be told from an outlier."""
    known = (codes >= 0) & pd.Index(codes).duplicated(keep=False)
    return TraitTest(name, (name,), FACTOR, known, lambda data: factor_test(data, codes[known]))


def _interaction(name: str, time: str, codes: np.ndarray, points: np.ndarray) -> Iterator[TraitTest]:
    known = (codes >= 0) & np.isfinite(points)
    groups, points = codes[known], points[known]
    if known.any() and np.ptp(groups) and np.ptp(points):
        yield TraitTest(
            f"{name} x {time}", (name, time), INTERACTION, known, lambda data: interaction_test(data, groups, points)
        )


def _survival(time: pd.Series, event: pd.Series, samples: Observations) -> Iterator[TraitTest]:
    if not columns.durations(time) or (happened := columns.events(event)) is None:
        raise InputError(
            f"For `survival`, {time.name!r} must hold times of 0 or more, and {event.name!r} 1 or 'dead' where the "
            "event happened and 0 or 'alive' where it did not."
        )
    both = np.array([time.to_numpy(float, na_value=np.nan), happened.to_numpy()])
    known = np.isfinite(both).all(axis=0)
    samples, both = samples.take(known), both[:, known]
    if not known.any() or samples.varies(both[0]).any() or samples.varies(both[1]).any():
        return
    outcome = Survival(*both[:, ~pd.Index(samples.subjects).duplicated()])
    if outcome.event.sum() < FEWEST_EVENTS:
        return
    covariates = samples.means(samples.covariates.T).T
    residuals = outcome.residuals(covariates)[samples.codes, None]
    yield TraitTest(
        f"hazard ({time.name})",
        (str(time.name), str(event.name)),
        SURVIVAL,
        known,
        lambda data: between_subjects(data, residuals),
        lambda data: np.array([outcome.hazard_ratio(row, covariates) for row in data.means(data.values)]),
    )


def _warn_if_confounded(name: str, trait: np.ndarray, covariates: np.ndarray) -> None:
    """The tests stay right, but they can find little, and the user should know why."""
    if not covariates.size:
        return
    share = Model.of(covariates, np.ones((len(trait), 1))).fit(trait[None]).correlation[0] ** 2
    if CONFOUNDED <= share < 1 - NEGLIGIBLE:
        warn(
            f"The columns of `adjust` explain {share:.0%} of {shown(name)!r}, so its tests rest on the few samples "
            f"that tell them apart, with standard errors about {(1 - share) ** -0.5:.1f} times as large."
        )
