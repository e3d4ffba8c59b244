"""The three measures of one matrix, and tables of the pairs measured."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self, TypeVar

import numpy as np

from cybridge.network.kendall import Kendall
from cybridge.network.local_scaling import gene_factors
from cybridge.network.nmi import Nmi
from cybridge.network.ranks import Ranks
from cybridge.network.spearman import Spearman
from cybridge.pairs import Compute, checkpoint

T = TypeVar("T")

MEASURES = ("spearman", "kendall", "nmi")
ROW = np.uint32  # unsigned, so that kernels need not allow for indices from the end
_CELLS_PER_CALL = 2**23


class Pairs(NamedTuple):
    """Pairs of rows, `first` < `second`, with their measures. Spearman and Kendall keep their signs.

    `factor` is the pair's local scaling: the product of its genes' factors, and 1 without any.
    """

    first: np.ndarray
    second: np.ndarray
    spearman: np.ndarray
    kendall: np.ndarray
    nmi: np.ndarray
    factor: np.ndarray

    @classmethod
    def join(cls, parts: Sequence["Pairs"]) -> Self:
        none = (np.empty(0, ROW),) * 2 + (np.empty(0),) * 4
        return cls(*map(np.concatenate, zip(none, *parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.first)

    def take(self, which: np.ndarray) -> Self:
        which = np.flatnonzero(which) if which.dtype == bool else which
        return type(self)(*(column.take(which) for column in self))

    def scaled(self) -> list[np.ndarray]:
        """The three measures as they are voted on. NMI grows as the square of a correlation, and is scaled so."""
        return [np.abs(self.spearman) * self.factor, np.abs(self.kendall) * self.factor, self.nmi * self.factor**2]

    def weight(self) -> np.ndarray:
        return np.round((np.abs(self.spearman) + np.abs(self.kendall) + self.nmi) / 3, 9)


class Measures:
    """All that is needed to measure any pair of a matrix's rows. This is what a cluster's workers are sent.

    `scaling` is the power of the local scaling, or each gene's factor. The products of `scaled_rows` are the scaled
    Spearman correlations, to the precision of float32.
    """

    def __init__(self, values: np.ndarray, bins: str, compute: Compute, scaling: float | np.ndarray = 0) -> None:
        self.genes, self.samples = values.shape
        ranks = Ranks.of(values, compute)
        self.spearman, self.kendall = Spearman(ranks), Kendall(ranks, compute)
        self.nmi = Nmi(ranks, values if bins == "floor" else None, compute)
        if not isinstance(scaling, np.ndarray):
            scaling = gene_factors(self.spearman, scaling, compute) if scaling else np.ones(self.genes)
        self.factors = scaling
        self.scaled_rows = self.spearman.rows_of_length(self.factors, compute)

    @property
    def pairs(self) -> int:
        return self.genes * (self.genes - 1) // 2

    def of(self, first: np.ndarray, second: np.ndarray) -> Pairs:
        """All three measures of these pairs."""
        measured = (measure(first, second) for measure in (self.spearman, self.kendall, self.nmi, self.factor))
        return Pairs(first, second, *measured)

    def factor(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return self.factors.take(first) * self.factors.take(second)


def batches(count: int, samples: int) -> Iterator[slice]:
    """Runs of `count` pairs, each quick enough to measure that work can be stopped between them."""
    step = max(1, _CELLS_PER_CALL // samples)
    for start in range(0, count, step):
        checkpoint()
        yield slice(start, min(start + step, count))


def in_batches(
    measure: Callable[[np.ndarray, np.ndarray], T],
    first: np.ndarray,
    second: np.ndarray,
    samples: int,
    compute: Compute,
) -> list[T]:
    """`measure` of each batch of these pairs, on this machine's threads."""
    runs = list(batches(len(first), samples))
    return list(compute.here().map(lambda _, run: measure(first[run], second[run]), None, runs))
