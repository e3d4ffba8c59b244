"""What makes the samples of a study less than independent: shared subjects, and the adjustment for covariates."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.model.storage import Layout, Stored

_CELLS_AT_ONCE = 2**20


@dataclass(frozen=True, eq=False)
class Adjustment(Stored):
    """What was subtracted for the covariates: `effects @ basis.T`.

    Attributes
    ----------
    effects
        Genes x directions.
    basis, weights
        Samples x directions, for all the samples that were fitted. Without gaps, `effects` is `values @ weights`.
    """

    layout: ClassVar[Layout] = {"effects": np.ndarray, "basis": pd.DataFrame, "weights": np.ndarray}

    effects: np.ndarray
    basis: pd.DataFrame
    weights: np.ndarray


class Dependence:
    """How the values of a gene that follows no other gene go together over some `samples`.

    A gene's *intraclass correlation* is the share of its variance that lies between subjects.
    """

    def __init__(self, samples: pd.Index, subjects: np.ndarray, adjustment: Adjustment | None) -> None:
        count = len(samples)
        self.samples, self.subjects = samples, subjects
        self.members = sparse.csr_array((np.ones(count), (np.arange(count), subjects)))
        self.repeated = 1 < self.members.shape[1] < count
        self.fitted = samples if adjustment is None else adjustment.basis.index
        self.place = self.fitted.get_indexer(samples)
        self.basis = np.empty((count, 0)) if adjustment is None else adjustment.basis.to_numpy()[self.place]
        self.weights = self.basis if adjustment is None else adjustment.weights

    @property
    def independent(self) -> bool:
        return not self.repeated and not self.basis.size

    def intraclass(self, values: np.ndarray) -> np.ndarray:
        """Each row's intraclass correlation, by one-way analysis of variance."""
        if not self.repeated:
            return np.zeros(len(values))
        (count, subjects), sizes = self.members.shape, self.members.sum(axis=0)
        squares = []
        for block in np.array_split(values, 1 + values.size // _CELLS_AT_ONCE):
            centred = block - block.mean(axis=1, keepdims=True)
            squares.append([np.square(centred).sum(axis=1), (np.square(centred @ self.members) / sizes).sum(axis=1)])
        total, between = np.concatenate(squares, axis=1)
        within = (total - between) / (count - subjects)
        shared = (between / (subjects - 1) - within) * (subjects - 1) / (count - sizes @ sizes / count)
        return np.clip(shared / np.maximum(shared + within, 1e-300), 0, 1).round(6)

    def noise(self, intraclass: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """Unrelated genes, one for each intraclass correlation. They are drawn in the order of the samples' names."""
        rows, share = len(intraclass), intraclass[:, None]
        values = np.sqrt(1 - share) * random.standard_normal((rows, len(self.fitted)))[:, _ranks(self.fitted)]
        by_name = pd.factorize(self.subjects[self.samples.argsort()])[0][_ranks(self.samples)]
        values[:, self.place] += np.sqrt(share) * random.standard_normal((rows, by_name.max() + 1))[:, by_name]
        return self._adjusted(values)

    def freedom(self, intraclass: float) -> float:
        """1 / the variance of the correlation of two such genes: tr(C)² / tr(C²), for their covariance C."""
        count = len(self.place)
        if self.independent:
            return count - 1.0
        trace = squares = 0.0
        for rows in np.array_split(np.arange(count), 1 + count * len(self.fitted) // _CELLS_AT_ONCE):
            centring = (rows[:, None] == np.arange(count)) - 1 / count
            adjusting = -centring @ self.basis @ self.weights.T
            adjusting[:, self.place] += centring
            product = (1 - intraclass) * adjusting
            product[:, self.place] += intraclass * (adjusting[:, self.place] @ self.members) @ self.members.T
            covariance = self._adjusted(product)
            trace += covariance[np.arange(len(rows)), rows].sum()
            squares += np.square(covariance).sum()
        return trace**2 / max(squares, 1e-300)

    def _adjusted(self, values: np.ndarray) -> np.ndarray:
        adjusted = values[:, self.place] - values @ self.weights @ self.basis.T
        return adjusted - adjusted.mean(axis=1, keepdims=True)


def _ranks(names: pd.Index) -> np.ndarray:
    return np.argsort(names.argsort())
