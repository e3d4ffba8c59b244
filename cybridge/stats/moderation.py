"""Variances that borrow strength across genes: Smyth 2004, doi:10.2202/1544-6115.1027."""

import numpy as np
from scipy import special

FEWEST_GENES = 10
GENES_FOR_A_TREND = 100


def moderate(
    variance: np.ndarray, freedom: np.ndarray, level: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each variance shrunk towards what the others suggest, and the degrees of freedom that it then has.

    The prior is a scaled inverse chi-square, fitted to the mean and variance of the log variances. Given each gene's
    mean `level`, its scale follows a natural spline in that level, as with limma's `trend=TRUE`.
    """
    known = (freedom > 0) & np.isfinite(variance)
    if known.sum() < FEWEST_GENES or not (middle := np.median(variance[known])) > 0:
        return variance, freedom
    half = freedom[known] / 2
    logs = np.log(variance[known].clip(1e-5 * middle)) - special.digamma(half) + np.log(half)
    basis = np.ones((len(logs), 1)) if level is None or len(logs) < GENES_FOR_A_TREND else _spline(level[known])
    weights, _, rank, _ = np.linalg.lstsq(basis, logs)
    expected = basis @ weights
    halves, counts = np.unique(half, return_counts=True)
    excess = np.square(logs - expected).sum() / (len(logs) - rank) - special.zeta(2, halves) @ counts / len(half)
    prior_half = _inverse_trigamma(excess)
    prior = np.exp(expected + special.digamma(prior_half) - np.log(prior_half))
    shrunk, total = variance.copy(), freedom.astype(float)
    shrunk[known] = (prior_half * prior + half * variance[known]) / (prior_half + half)
    total[known] = 2 * np.minimum(half + prior_half, half.sum())
    return shrunk, total


def _spline(level: np.ndarray) -> np.ndarray:
    from scipy.interpolate import CubicSpline

    knots = np.unique(np.quantile(level, np.linspace(0, 1, 4)))
    if len(knots) < 2 or np.diff(knots).min() < 1e-8:
        return np.ones((len(level), 1))
    return CubicSpline(knots, np.eye(len(knots)), bc_type="natural")(level)


def _inverse_trigamma(value: float) -> float:
    from scipy.optimize import brentq

    return brentq(lambda x: special.zeta(2, x) - max(value, 1e-8), 1e-4, 1e9)
