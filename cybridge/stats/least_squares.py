"""Least squares for many rows at once, each over the values that it has."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

NEGLIGIBLE = 1e-9  # A share of a sum of squares that is rounding error.
_VALUES_AT_ONCE = 1 << 17


@dataclass(frozen=True)
class Fit:
    """What the tested columns add to the others, for each row.

    Attributes
    ----------
    explained, terms
        The sum of squares that they explain, and its degrees of freedom.
    unexplained, freedom
        The residual sum of squares, and its degrees of freedom.
    estimate, information
        The coefficient of the last tested column, and the residual variance over that coefficient's variance.
    """

    explained: np.ndarray
    terms: np.ndarray
    unexplained: np.ndarray
    freedom: np.ndarray
    estimate: np.ndarray
    information: np.ndarray

    @property
    def correlation(self) -> np.ndarray:
        """The partial correlation with a single tested column, or the multiple one, from 0 to 1, with several."""
        size = np.sqrt(self.explained / (self.explained + self.unexplained).clip(1e-300))
        return size * (np.sign(self.estimate) if self.terms.max(initial=0) == 1 else np.where(self.terms, 1, np.nan))


@dataclass(frozen=True)
class Model:
    """An orthonormal `basis`, samples x columns, whose last `terms` columns span what the tested ones add.

    `length` is that of the last tested column, once the other columns are taken out of it.
    """

    basis: np.ndarray
    terms: int
    length: float

    @classmethod
    def of(cls, tested: np.ndarray, nuisance: np.ndarray) -> "Model":
        """Both are samples x columns. A column that the ones before it determine is left out."""
        columns = np.column_stack([nuisance, tested]).astype(float)
        basis, terms, length = np.empty((len(columns), 0)), 0, np.nan
        for place, column in enumerate(columns.T):
            rest = column - basis @ (basis.T @ column)
            rest -= basis @ (basis.T @ rest)
            if rest @ rest > NEGLIGIBLE**2 * (column @ column):
                length = float(np.linalg.norm(rest))
                basis = np.column_stack([basis, rest / length])
                terms += place >= nuisance.shape[1]
        return cls(basis, terms, length)

    @property
    def freedom(self) -> int:
        return len(self.basis) - self.basis.shape[1]

    @property
    def tested(self) -> np.ndarray:
        return self.basis[:, self.basis.shape[1] - self.terms :]

    def fit(self, values: np.ndarray) -> Fit:
        """`values` is rows x samples, with NaN for gaps."""
        return Fit(*np.hstack([self._fit(values[rows]) for rows in self.blocks(values)]))

    def residuals(self, values: np.ndarray) -> np.ndarray:
        """Gaps stay gaps."""
        return np.vstack([values[rows] - self._solve(values[rows])[0] @ self.basis.T for rows in self.blocks(values)])

    def blocks(self, values: np.ndarray) -> Iterator[slice]:
        step = max(1, _VALUES_AT_ONCE // max(len(self.basis), self.basis.shape[1] ** 2))
        return (slice(start, start + step) for start in range(0, max(1, len(values)), step))

    def _fit(self, values: np.ndarray) -> np.ndarray:
        weights, squares, pivots = self._solve(values)
        rest, gaps = values - weights @ self.basis.T, np.isnan(values)
        rest[gaps] = 0
        unexplained = np.einsum("ij,ij->i", rest, rest)
        first = self.basis.shape[1] - self.terms
        sums = np.array([squares[:, first:].sum(axis=1), unexplained])
        sums[sums < 1e-24 * squares.sum(axis=1)] = 0
        terms = np.count_nonzero(pivots[:, first:], axis=1)
        freedom = values.shape[1] - gaps.sum(axis=1) - np.count_nonzero(pivots, axis=1)
        estimate = np.where(pivots[:, -1] > 0, weights[:, -1] * (sums[0] > 0) / self.length, np.nan)
        return np.array([sums[0], terms, sums[1], freedom, estimate, pivots[:, -1] * self.length**2])

    def _solve(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Rows x columns: the coefficients, the sum of squares that each column adds, and its own that is left."""
        seen, size = ~np.isnan(values), self.basis.shape[1]
        gapped = np.flatnonzero(~seen.all(axis=1))
        weights = (np.where(seen, values, 0) if len(gapped) else values) @ self.basis
        squares, pivots = weights**2, np.ones_like(weights)
        if not len(gapped):
            return weights, squares, pivots
        # Gauss-Jordan elimination of each row's own normal equations, passing over the columns that its gaps empty.
        system = np.empty((len(gapped), size, size + 1))
        system[:, :, -1], mask = weights[gapped], seen[gapped].astype(float)
        for column in range(size):
            system[:, column, :-1] = mask @ (self.basis * self.basis[:, [column]])
        for column in range(size):
            pivot = system[:, column, column] * (system[:, column, column] > NEGLIGIBLE)
            line = system[:, column] / np.where(pivot > 0, pivot, np.inf)[:, None]
            pivots[gapped, column], squares[gapped, column] = pivot, line[:, -1] ** 2 * pivot
            system -= system[:, :, [column]] * line[:, None]
            system[:, column] = line
        weights[gapped] = system[:, :, -1]
        return weights, squares, pivots
