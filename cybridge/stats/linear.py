"""The linear-model test behind traits and comparisons."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from cybridge.stats.least_squares import Fit, Model
from cybridge.stats.lopsided import is_skewed, rests_on_few, variance_ratio, with_permuted_tail
from cybridge.stats.moderation import moderate


@dataclass(frozen=True)
class Tested:
    """A test of each row. All are NaN for a row whose gaps leave nothing to test.

    Attributes
    ----------
    estimate, error, freedom
        The coefficient of a single tested column, its standard error, and the degrees of freedom of that error.
    correlation
        As in `Fit`.
    units
        How many independent samples or subjects there were.
    """

    estimate: np.ndarray
    error: np.ndarray
    freedom: np.ndarray
    correlation: np.ndarray
    p: np.ndarray
    units: int


def linear_test(
    values: np.ndarray, tested: np.ndarray, nuisance: np.ndarray, level: np.ndarray | None = None
) -> Tested | None:
    """Test what the columns of `tested` explain of each row of `values`, fitted together with those of `nuisance`.

    `values` is rows x samples with NaN for gaps, and `nuisance` holds the intercept if there is one. Given each row's
    mean `level`, the rows are genes on one scale, and this is limma's moderated t- or F-test with `trend=TRUE`.
    Where the samples' shares in the test are uneven, `lopsided` corrects it. It is None if `nuisance` determines
    `tested`, or no degree of freedom is left.
    """
    model = Model.of(tested, nuisance)
    if not (model.terms and model.freedom):
        return None
    fit = model.fit(values)
    with np.errstate(divide="ignore", invalid="ignore"):
        variance, freedom = np.where(fit.freedom > 0, fit.unexplained / fit.freedom, np.nan), fit.freedom
        if level is not None:
            variance, freedom = moderate(variance, freedom, level)
        p, scaled = _f_test(fit, variance, freedom), variance
        if rests_on_few(model):
            p = with_permuted_tail(p, values, model, variance, freedom)
        if is_skewed(model):
            scaled = variance * variance_ratio(values, model)
            p = np.maximum(p, _f_test(fit, scaled, freedom))
        return Tested(fit.estimate, np.sqrt(scaled / fit.information), freedom, fit.correlation, p, len(nuisance))


def _f_test(fit: Fit, variance: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    p = special.fdtrc(fit.terms, freedom, np.where(fit.explained > 0, fit.explained / fit.terms / variance, 0))
    return np.where((fit.terms > 0) & (fit.freedom > 0), p, np.nan)
