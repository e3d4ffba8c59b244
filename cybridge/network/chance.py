"""How many edges chance alone would give."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from cybridge.model import Expression
from cybridge.network.measures import Measures, Pairs
from cybridge.network.vote import VoteThresholds, vote
from cybridge.pairs import Compute

_CELLS_AT_ONCE = 2**20


@dataclass(frozen=True)
class Shuffler:
    """Shuffles the samples of each gene on its own, so that unrelated genes agree as often as the design makes them.

    `values` are those that are voted on, and `rows` says where each of their rows is in `expression`.
    """

    expression: Expression
    rows: np.ndarray
    values: np.ndarray
    measures: Measures

    def __call__(self, genes: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """A gene's values are put in the order of noise that is as alike within subjects, and was adjusted as it was.

        Filled gaps stay where they are.
        """
        dependence, gaps = self.expression.dependence, self.expression.gaps
        shuffled = self.values[genes]
        step = max(1, _CELLS_AT_ONCE // shuffled.shape[1])
        for start in range(0, len(genes), step):
            own, block = genes[start : start + step], shuffled[start : start + step]
            of_ranks = dependence.intraclass(self.measures.spearman.centred[own])
            noise = dependence.noise(np.minimum(2 * np.sin(np.pi / 6 * of_ranks), 1), random)  # Pearson from Spearman
            gap = np.zeros(block.shape, bool) if gaps is None else gaps[self.rows[own]].toarray()
            noise[gap] = np.inf
            np.put_along_axis(noise, noise.argsort(axis=1), np.sort(np.where(gap, np.inf, block), axis=1), axis=1)
            np.copyto(block, noise, where=~gap)
        return shuffled

    def respects(self) -> list[str]:
        """What the shuffling keeps, in words."""
        expression = self.expression
        kept = {
            "repeated subjects": expression.dependence.repeated,
            "the adjustment for covariates": expression.adjustment is not None,
            "the filled gaps": expression.gaps is not None,
        }
        return [words for words, applies in kept.items() if applies]


@dataclass(frozen=True)
class Chance:
    """The edges among a sample of genes, each with its samples shuffled. One stands for `scale` in the whole.

    A shuffled gene keeps the factor of its local scaling, so that its pairs face the thresholds that its real ones do.
    """

    found: Pairs
    scale: float

    @classmethod
    def estimate(
        cls,
        shuffle: Shuffler,
        bins: str,
        loosest: VoteThresholds,
        seed: int,
        compute: Compute,
        *,
        thorough: bool = False,
    ) -> Self:
        """Shuffle enough genes for a few percent of the work, or, if `thorough`, as many as there are."""
        genes, samples = shuffle.values.shape
        # Thresholds with a shortlist are chosen by this estimate, and with few samples a larger one costs little.
        least = 4000 if loosest.shortlist is not None and samples < 200 else 1000
        size = max(genes if thorough else genes // 6, min(max(5 * genes, 100), least))
        random = np.random.default_rng(seed)
        rows = np.resize(random.permutation(genes), size)
        shuffled = Measures(shuffle(rows, random), bins, compute, shuffle.measures.factors[rows])
        found = vote(shuffled, loosest, compute if size > 5000 else compute.here(), "Voting on shuffled genes")
        return cls(found, genes * (genes - 1) / 2 / shuffled.pairs)

    def edges(self, rule: VoteThresholds) -> float:
        """The number expected under `rule`, which is no looser than the one estimated with."""
        return float(self.scale * np.count_nonzero(rule.admits(self.found)))
