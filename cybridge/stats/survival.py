"""Cox's proportional hazards, with Breslow's rule for ties."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

LARGEST_EFFECT = 10  # A log hazard ratio for one standard deviation that reaches this has no finite estimate.


@dataclass(frozen=True)
class Survival:
    """For each subject, the `time` of follow-up, and an `event` of 1 if that ended with the event."""

    time: np.ndarray
    event: np.ndarray

    @cached_property
    def _steps(self) -> np.ndarray:
        return np.unique(self.time, return_inverse=True)[1]

    def _at(self, log_risk: np.ndarray) -> tuple[float, np.ndarray]:
        """The log partial likelihood, and each subject's martingale residual: events less those expected."""
        log_risk = (log_risk - log_risk.max()).clip(-600)
        risk, events = np.exp(log_risk), np.bincount(self._steps, self.event)
        at_risk = np.bincount(self._steps, risk)[::-1].cumsum()[::-1]
        expected = risk * (events / at_risk).cumsum()[self._steps]
        return self.event @ log_risk - events @ np.log(at_risk), self.event - expected

    def _fit(self, columns: np.ndarray) -> np.ndarray:
        from scipy.optimize import minimize

        def loss(effects: np.ndarray) -> tuple[float, np.ndarray]:
            likelihood, residuals = self._at(columns @ effects)
            return -likelihood, -residuals @ columns

        start = np.zeros(columns.shape[1])
        bounds = [(-LARGEST_EFFECT, LARGEST_EFFECT)] * len(start)
        return minimize(loss, start, jac=True, bounds=bounds, tol=1e-12).x if len(start) else start

    def residuals(self, covariates: np.ndarray) -> np.ndarray:
        """The martingale residuals given `covariates`. A row's product with them is the score of adding it."""
        covariates = _standard(covariates)
        return self._at(covariates @ self._fit(covariates))[1]

    def hazard_ratio(self, row: np.ndarray, covariates: np.ndarray) -> float:
        """For a rise in `row` of one standard deviation, fitted together with `covariates`."""
        effect = self._fit(_standard(np.column_stack([covariates, row])))[-1]
        return float(np.exp(effect)) if abs(effect) < 0.99 * LARGEST_EFFECT else np.nan


def _standard(columns: np.ndarray) -> np.ndarray:
    return (columns - columns.mean(axis=0)) / columns.std(axis=0, ddof=1).clip(1e-9)
