"""The pairs of strongest Spearman correlation, from which thresholds are chosen."""

from collections.abc import Iterator

import numpy as np

from cybridge.network.limits import check_edges
from cybridge.network.measures import ROW, Measures, Pairs, in_batches
from cybridge.network.screen import all_blocks, screen_floors, survivors
from cybridge.pairs import Compute
from cybridge.pairs.tiles import Block
from cybridge.progress import task

# From this many samples, two genes with the very same ranks are copies rather than chance.
_SAMPLES_TO_TELL_COPIES = 10
_COPIES = "Thousands of genes rank the samples in the very same way. Keep one of each set of copies."


def copies(spearman: np.ndarray, samples: int) -> np.ndarray:
    """Which pairs are copies of one gene. They take no place on the shortlist, so they cannot crowd out the rest."""
    return (np.abs(spearman) == 1) & (samples >= _SAMPLES_TO_TELL_COPIES)


def shortlist(measures: Measures, size: int, compute: Compute) -> tuple[Pairs, float]:
    """The pairs whose scaled |Spearman| exceeds a floor, and that floor: the lowest that admits at most `size`."""
    best = _Best(size, 0.0)
    blocks = all_blocks(measures, compute)

    def jobs() -> Iterator[tuple[Block, float]]:
        for block in blocks:
            yield block, best.floor

    with task("Screening gene pairs", len(blocks)) as advance:
        for found, floor in compute.map(_best_in_block, (measures, size), jobs()):
            best.floor = max(best.floor, floor)
            best.add(*found)
            check_edges(best.copies, compute, _COPIES)
            advance()
    first, second, *_ = best.settle()
    with task("Measuring the strongest pairs"):
        return Pairs.join(in_batches(measures.of, first, second, measures.samples, compute)), best.floor


class _Best:
    """Collects pairs, and raises its floor whenever it has too many."""

    def __init__(self, size: int, floor: float) -> None:
        self.size, self.floor = size, floor
        self.parts: list[tuple[np.ndarray, ...]] = []
        self.others = self.copies = 0
        self.add(np.empty(0, ROW), np.empty(0, ROW), np.empty(0), np.empty(0, bool))

    def add(self, first: np.ndarray, second: np.ndarray, strength: np.ndarray, is_copy: np.ndarray) -> None:
        kept = np.flatnonzero(strength > self.floor)
        self.parts.append(tuple(column.take(kept) for column in (first, second, strength, is_copy)))
        same = int(np.count_nonzero(self.parts[-1][-1]))
        self.copies += same
        self.others += len(kept) - same
        if self.others > 1.5 * self.size:
            self.settle()

    def settle(self) -> tuple[np.ndarray, ...]:
        first, second, strength, is_copy = map(np.concatenate, zip(*self.parts, strict=True))
        place = self.others - self.size - 1
        if place >= 0:
            self.floor = max(self.floor, float(np.partition(strength[~is_copy], place)[place]))
        self.parts, self.others, self.copies = [], 0, 0
        self.add(first, second, strength, is_copy)
        return self.parts[0]


def _best_in_block(shared: tuple[Measures, int], job: tuple[Block, float]) -> tuple[tuple[np.ndarray, ...], float]:
    (measures, size), (block, floor) = shared, job
    best = _Best(size, floor)
    floors = screen_floors(floor, measures)
    for first, second, _ in survivors(measures, block, floors):
        spearman = measures.spearman(first, second)
        best.add(first, second, np.abs(spearman) * measures.factor(first, second), copies(spearman, measures.samples))
        if best.floor > floor:
            floor = best.floor
            floors[:] = screen_floors(floor, measures)
    return best.settle(), best.floor
