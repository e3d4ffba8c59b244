"""One test for a factor of several levels, and one for whether groups follow different courses in time."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cybridge.stats.linear import Tested
from cybridge.stats.repeated import (
    Observations,
    any_of,
    between_subjects,
    subject_slopes,
    within_correlation,
    within_subjects,
)

HIGHEST_DEGREE = 3


def factor_test(data: Observations, levels: np.ndarray) -> Tested | None:
    """The F-test of `levels`. If they vary within subjects, each is tested there against the rest."""
    columns = _indicators(levels)
    if not data.mostly_varies(levels):
        return between_subjects(data, columns[:, 1:])
    found = any_of([within_subjects(data, column) for column in columns.T[columns.shape[1] == 2 :]])
    return found and replace(found, correlation=np.abs(within_correlation(data, columns[:, 1:])))


def interaction_test(data: Observations, groups: np.ndarray, time: np.ndarray) -> Tested | None:
    """Whether the course over `time` differs among `groups`, in its linear, quadratic or cubic part.

    The polynomials are in the order of the time points, which studies space by how fast they expect change.
    """
    steps = np.unique(time, return_inverse=True)[1]
    curves = np.linalg.qr(np.vander(steps / steps.max(), min(HIGHEST_DEGREE, steps.max()) + 1, True))[0][:, 1:]
    shared = _indicators(steps) if steps.max() < len(steps) / 3 else curves
    series = replace(data, subjects=pd.factorize(data.codes * len(groups) + pd.factorize(groups)[0])[0])
    if not series.mostly_varies(steps):
        members = _indicators(groups)[:, 1:]
        products = (members[:, :, None] * curves[:, None]).reshape(len(steps), -1)
        found = between_subjects(data.beside(np.column_stack([members, shared])), products)
        return found and replace(found, correlation=np.abs(found.correlation))
    parts = []
    for curve in curves.T.round(12):
        kept = series.varies(curve)[series.codes]
        if kept.any():
            first = np.flatnonzero(kept & ~pd.Index(series.subjects).duplicated())
            slopes = subject_slopes(series.beside(shared).take(kept), curve[kept])
            parts.append(factor_test(replace(slopes, subjects=data.subjects[first]), groups[first]))
    return any_of(parts)


def _indicators(levels: np.ndarray) -> np.ndarray:
    return np.equal.outer(levels, np.unique(levels)).astype(float)
