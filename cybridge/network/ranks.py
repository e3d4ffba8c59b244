"""Each gene's ranks, as whole numbers, so that the statistics made from them are exact."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from cybridge.compiled import kernel
from cybridge.pairs import Compute, damp

_CELLS_PER_JOB = 2**18


def by_rows(work: Callable[[slice], object], shape: tuple[int, ...], compute: Compute) -> None:
    """Call `work` on every run of rows of a matrix, on this machine's threads."""
    step = max(1, _CELLS_PER_JOB // shape[1])
    runs = [slice(start, start + step) for start in range(0, shape[0], step)]
    for _ in compute.here().map(lambda _, rows: work(rows), None, runs):
        pass


@dataclass(frozen=True)
class Ranks:
    """`centred` is 2·midrank - (n + 1), and `order` lists the samples from the lowest value to the highest.

    `squares` is the sum of `centred` squared, and `untied` counts the pairs of samples that differ.
    """

    centred: np.ndarray
    order: np.ndarray
    squares: np.ndarray
    untied: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray, compute: Compute) -> Self:
        kind = np.int16 if values.shape[1] < 2**15 else np.int32
        centred, order = np.empty(values.shape, kind), np.empty(values.shape, kind)
        squares, untied = np.empty(len(values)), np.empty(len(values))

        def rank(rows: slice) -> None:
            order[rows] = np.argsort(values[rows], axis=1)
            _rank(values[rows], order[rows], centred[rows], squares[rows], untied[rows])

        by_rows(rank, values.shape, compute)
        return cls(centred, order, squares, untied)

    def damped(self, power: float, compute: Compute) -> np.ndarray:
        """The genes' normal scores with their dominant factors damped.

        Scores, unlike values, cannot pass one outlier on to the other samples. For the same reason a value that
        many samples share, such as the zero of sparse counts, stays shared.
        """
        samples = self.centred.shape[1]
        normal = NormalDist()
        scores = np.array([normal.inv_cdf((rank + samples) / (2 * samples)) for rank in range(1 - samples, samples)])
        values = damp(np.roll(scores, 1 - samples)[self.centred], power)  # negative ranks index from the end
        crowd = max(3, samples // 10)
        by_rows(lambda rows: _retie(values[rows], self.centred[rows], self.order[rows], crowd), values.shape, compute)
        return values


def centred_ranks(values: np.ndarray) -> np.ndarray:
    """`Ranks.centred` of any matrix, found on the calling thread."""
    return Ranks.of(np.ascontiguousarray(values, float), Compute(threads=1, memory=0)).centred


@kernel
def _rank(values: np.ndarray, order: np.ndarray, centred: np.ndarray, squares: np.ndarray, untied: np.ndarray) -> None:
    genes, samples = values.shape
    for gene in range(genes):
        start = total = pairs = 0
        for end in range(1, samples + 1):
            if end == samples or values[gene, order[gene, end]] != values[gene, order[gene, start]]:
                rank = start + end - samples
                for at in range(start, end):
                    centred[gene, order[gene, at]] = rank
                total += (end - start) * rank * rank
                pairs += (end - start) * start
                start = end
        squares[gene], untied[gene] = total, pairs


@kernel
def _retie(values: np.ndarray, centred: np.ndarray, order: np.ndarray, crowd: int) -> None:
    """Give each group of at least `crowd` samples of equal rank the mean of their values.

    Values that differ only by rounding error, as those of a repeated sample do, become equal as well.
    """
    genes, samples = values.shape
    for gene in range(genes):
        for sample in range(samples):
            values[gene, sample] = np.rint(values[gene, sample] * 2.0**32)
        start = 0
        while start < samples:
            end = centred[gene, order[gene, start]] + samples - start
            if end - start >= crowd:
                total = 0.0
                for at in range(start, end):
                    total += values[gene, order[gene, at]]
                for at in range(start, end):
                    values[gene, order[gene, at]] = total / (end - start)
            start = end
