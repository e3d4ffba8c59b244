"""How many edges chance alone would give."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from cybridge.network.measures import Measures, Pairs
from cybridge.network.vote import VoteThresholds, vote
from cybridge.pairs import Compute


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
        values: np.ndarray,
        factors: np.ndarray,
        bins: str,
        loosest: VoteThresholds,
        seed: int,
        compute: Compute,
        *,
        thorough: bool = False,
    ) -> Self:
        """Shuffle enough genes for a few percent of the work, or, if `thorough`, as many as there are."""
        genes = len(values)
        # Thresholds with a shortlist are chosen by this estimate, and with few samples a larger one costs little.
        least = 4000 if loosest.shortlist is not None and values.shape[1] < 200 else 1000
        size = max(genes if thorough else genes // 6, min(max(5 * genes, 100), least))
        random = np.random.default_rng(seed)
        rows = np.resize(random.permutation(genes), size)
        sample = np.sort(values[rows], axis=1)  # so that the order of the columns does not matter
        shuffled = Measures(random.permuted(sample, axis=1, out=sample), bins, compute, factors[rows])
        found = vote(shuffled, loosest, compute if size > 5000 else compute.here(), "Voting on shuffled genes")
        return cls(found, genes * (genes - 1) / 2 / shuffled.pairs)

    def edges(self, rule: VoteThresholds) -> float:
        """The number expected under `rule`, which is no looser than the one estimated with."""
        return float(self.scale * np.count_nonzero(rule.admits(self.found)))
