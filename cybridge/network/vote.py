"""The vote of the three measures on every pair of genes."""

from contextlib import nullcontext
from dataclasses import dataclass
from math import inf, sqrt

import numpy as np

from cybridge.compiled import kernel
from cybridge.network.limits import check_edges, edge_limit
from cybridge.network.measures import MEASURES, ROW, Measures, Pairs, batches
from cybridge.network.screen import all_blocks, rounding_error, screen_floors, survivors
from cybridge.pairs import Compute
from cybridge.pairs.tiles import Block
from cybridge.progress import task

_TOO_LOOSE = (
    "Raise the thresholds, or leave them out under the default preset so that the data choose them. "
    "Batch effects and copies of the same gene also add edges."
)
_PILOT_CELLS = 2**21


@dataclass(frozen=True)
class VoteThresholds:
    """A measure votes when its scaled, absolute value exceeds its threshold, and two votes make an edge.

    If `alone` names a measure, its vote is the only one. With a `shortlist`, only the pairs whose scaled |Spearman|
    exceeds it are voted on.
    """

    spearman: float
    kendall: float
    nmi: float
    alone: str | None = None
    shortlist: float | None = None

    @property
    def needed(self) -> int:
        return 1 if self.alone else 2

    def threshold(self, measure: str) -> float:
        return getattr(self, measure) if self.alone in (None, measure) else inf

    def votes(self, pairs: Pairs) -> list[np.ndarray]:
        """For each measure, the pairs that it votes for."""
        return [value > self.threshold(name) for name, value in zip(MEASURES, pairs.scaled(), strict=True)]

    def admits(self, pairs: Pairs) -> np.ndarray:
        voted = np.add.reduce(self.votes(pairs), dtype=np.int8) >= self.needed
        return voted if self.shortlist is None else voted & (np.abs(pairs.spearman) * pairs.factor > self.shortlist)

    def least_spearman(self, measures: Measures) -> np.ndarray | float:
        """For each gene, the scaled |Spearman| that an edge must reach for one of its ends.

        Kendall's bound holds for scaled measures too, because no factor exceeds 1.
        """
        if self.alone == "nmi":
            return self.shortlist or 0.0
        least = np.minimum(self.threshold("spearman"), measures.kendall.least_spearman(self.threshold("kendall")))
        return np.maximum(least, self.shortlist or 0)


def vote(
    measures: Measures, rule: VoteThresholds, compute: Compute, title: str | None = "Voting on gene pairs"
) -> Pairs:
    """Every pair that `rule` admits. Progress is shown if there is a `title`."""
    floors = screen_floors(rule.least_spearman(measures), measures)
    if measures.pairs > edge_limit(compute):
        check_edges(_estimate_edges(measures, rule, floors), compute, _TOO_LOOSE)
    blocks = all_blocks(measures, compute)
    found: list[Pairs] = []
    count = 0
    with task(title, len(blocks)) if title else nullcontext(lambda: None) as advance:
        for parts in compute.map(_vote_in_block, (measures, rule, floors), blocks):
            found += parts
            count += sum(part.size for part in parts)
            check_edges(count, compute, _TOO_LOOSE)
            advance()
    return Pairs.join(found)


def _estimate_edges(measures: Measures, rule: VoteThresholds, floors: np.ndarray) -> float:
    """A number of edges that a sample of pairs shows to be exceeded, all but surely."""
    size = max(200, _PILOT_CELLS // measures.samples)
    first, step = np.random.default_rng(0).integers([[0], [1]], measures.genes, (2, size), ROW)
    second = (first + step) % measures.genes
    survive = np.abs(measures.spearman(first, second)) >= np.minimum(floors[first], floors[second])
    hits = np.count_nonzero(rule.admits(measures.of(first[survive], second[survive])))
    return float(hits - 4 * sqrt(hits)) / size * measures.pairs


def _vote_in_block(shared: tuple[Measures, VoteThresholds, np.ndarray], block: Block) -> list[Pairs]:
    measures, rule, floors = shared
    candidates = [_candidates(measures, rule, *batch) for batch in survivors(measures, block, floors)]
    if not candidates:
        return []
    first, second = np.concatenate(candidates, axis=1)
    measured = (measures.of(first[run], second[run]) for run in batches(len(first), measures.samples))
    return [pairs.take(rule.admits(pairs)) for pairs in measured]


def _candidates(
    measures: Measures, rule: VoteThresholds, first: np.ndarray, second: np.ndarray, rough: np.ndarray
) -> np.ndarray:
    """The rows, 2 x pairs, of those that can still win after the measures that are cheap. Overwrites its input."""
    votes = (np.abs(rough) >= rule.threshold("spearman") - rounding_error(measures.samples)).view(np.int8)
    cheap = ["nmi"] if measures.kendall.signs is None else ["kendall", "nmi"]
    waiting = {"kendall", "nmi"} & {rule.alone} if rule.alone else {"kendall", "nmi"}
    for name in cheap:
        if name in waiting:
            waiting.remove(name)
            values = getattr(measures, name)(first, second)
            left = _tally(first, second, votes, values, rule.threshold(name), rule.needed - len(waiting))
            first, second, votes = first[:left], second[:left], votes[:left]
    return np.array([first, second])


@kernel
def _tally(
    first: np.ndarray, second: np.ndarray, votes: np.ndarray, values: np.ndarray, threshold: float, least: int
) -> int:
    """Add a measure's votes, move the pairs that have at least `least` to the front, and count them."""
    left = 0
    for pair in range(len(first)):
        at, total = np.uintp(left), votes[pair] + (abs(values[pair]) > threshold)
        first[at], second[at], votes[at] = first[pair], second[pair], total
        left += total >= least
    return left
