"""Finding the few pairs whose Spearman correlation makes them worth measuring."""

from collections.abc import Iterator

import numpy as np

from cybridge.compiled import kernel
from cybridge.network.measures import ROW, Measures, batches
from cybridge.pairs import Compute, tiles
from cybridge.pairs.lanes import LANES, between, lowest_bit, reaching_absolute

# Survivors are handed on as soon as there are this many, while their genes are still in the cache.
_ENOUGH = 2**14


def all_blocks(measures: Measures, compute: Compute) -> list[tiles.Block]:
    """A cluster gets larger jobs than threads do, because each costs its scheduler a millisecond."""
    return tiles.blocks(measures.genes, tiles.block_side(measures.samples, 4 if compute.client is None else 16))


def rounding_error(samples: int) -> float:
    """A bound on the error of a float32 dot product of unit vectors."""
    return (samples + 16) * 2.0**-23


def screen_floors(least: np.ndarray | float, measures: Measures) -> np.ndarray:
    """The `floors` for `survivors` that lose no pair whose scaled |Spearman| reaches `least` for one of its genes."""
    floors = np.empty(measures.genes + LANES, np.float32)
    floors[:-LANES], floors[-LANES:] = least - rounding_error(measures.samples), np.inf
    return floors


def survivors(
    measures: Measures, block: tiles.Block, floors: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Yield batches of (first, second, scaled Spearman in float32) that reach the floor of either gene.

    The caller may raise `floors` between batches, and must copy what it keeps of them.
    """
    room = _ENOUGH + tiles.TILE**2
    first, second, rough = np.empty(room, ROW), np.empty(room, ROW), np.empty(room, np.float32)
    count = 0
    for tile, top, bottom, left, right in tiles.products(measures.scaled_rows, block):
        count = _scan(tile, top, bottom, left, right, floors, first, second, rough, count)
        if count >= _ENOUGH or (bottom, right) == (block.rows.stop, block.columns.stop):
            for run in batches(count, measures.samples):
                yield first[run], second[run], rough[run]
            count = 0


@kernel
def _scan(
    tile: np.ndarray,
    top: int,
    bottom: int,
    left: int,
    right: int,
    floors: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    rough: np.ndarray,
    count: int,
) -> int:
    for i in range(top, bottom):
        origin = (i - top) * (right - left) - left
        for start in range(left, right, LANES):
            hits = reaching_absolute(tile, origin + start, floors, start, floors[i])
            if hits:
                hits &= between(i + 1 - start, right - start)
            while hits:
                j, at = start + lowest_bit(hits), np.uintp(count)
                first[at], second[at], rough[at] = i, j, tile[np.uintp(origin + j)]
                count += 1
                hits &= hits - 1
    return count
