"""Kendall's tau-b: by comparing bits for few samples, and by counting in O(n log n) for many."""

import numpy as np

from cybridge.compiled import kernel
from cybridge.network.ranks import Ranks, by_rows
from cybridge.network.spearman import PRECISION, inverse_root
from cybridge.pairs import Compute
from cybridge.pairs.lanes import DIGITS, LANES, SHORT, add_digits, agreement, between, greater

_MOST_SAMPLES_PACKED = 400
_MOST_BYTES_PACKED = 2**29
_DIGIT_BITS = 4


class Kendall:
    """Call it with two arrays of rows for (concordant - discordant) / sqrt(untied_x·untied_y) of each pair."""

    def __init__(self, ranks: Ranks, compute: Compute) -> None:
        self.ranks, self.scale = ranks, inverse_root(ranks.untied)
        self.signs = _signs(ranks.centred, compute)

    def __call__(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        values = np.empty(len(first))
        if self.signs is not None:
            _compare(self.signs, self.scale, first, second, values)
        else:
            samples = self.ranks.centred.shape[1]
            levels = -(-(samples - 1).bit_length() // _DIGIT_BITS)
            steps = np.sign(np.arange(-DIGITS, DIGITS, dtype=np.int32))
            tree = _aligned(levels * -(-samples // DIGITS) * DIGITS, np.int32).reshape(levels, -1)
            ranks = np.empty(samples, np.int32)
            _count(self.ranks.centred, self.ranks.order, self.scale, first, second, steps, tree, ranks, values)
        return values

    def least_spearman(self, threshold: float) -> np.ndarray:
        """For each gene, an |Spearman| that a pair must reach, for one of its genes, if |tau-b| > `threshold`.

        With a² = squares / (n·untied) and b² = 1 - a², |tau-b| <= a_x·a_y·|rho| + b_x·b_y, which by Cauchy-Schwarz
        is at most the larger of the two genes' a²·|rho| + b². Without ties this is Daniels' inequality.
        """
        spanned = self.ranks.squares * self.scale**2 / self.ranks.centred.shape[1]
        return np.where(spanned > 0, 1 - (1 - threshold) / np.maximum(spanned, 1e-9), np.inf)


def _signs(centred: np.ndarray, compute: Compute) -> np.ndarray | None:
    """For each gene and pair of samples, a bit for its sign and one for its being untied.

    That takes n²/8 bytes a gene. None where it would be slower than counting, or would strain the memory.
    """
    genes, samples = centred.shape
    words = 2 * SHORT * -(-samples * (samples - 1) // (2 * SHORT * LANES))
    if samples > _MOST_SAMPLES_PACKED or 8 * words * genes > min(_MOST_BYTES_PACKED, compute.memory / 8):
        return None
    signs = _aligned(genes * words, np.int64).reshape(genes, words)
    by_rows(lambda rows: _pack(np.pad(centred[rows].ravel(), (0, LANES)), samples, signs[rows]), centred.shape, compute)
    return signs


def _aligned(size: int, kind: type[np.integer]) -> np.ndarray:
    """Zeros that start on a cache line, so that no vector straddles two."""
    spare = np.zeros(size + LANES, kind)
    skip = -spare.ctypes.data % 64 // spare.itemsize
    return spare[skip : skip + size]


@kernel
def _pack(centred: np.ndarray, samples: int, signs: np.ndarray) -> None:
    for gene in range(len(signs)):
        word = filled = rising = untied = 0
        end = (gene + 1) * samples
        for sample in range(end - samples, end - 1):
            for start in range(sample + 1, end, LANES):
                width = min(LANES, end - start)
                above = greater(centred, start, centred[sample]) & between(0, width)
                differ = above | (~greater(centred, start, centred[sample] - 1) & between(0, width))
                rising |= above << filled
                untied |= differ << filled
                signs[gene, word], signs[gene, word + SHORT] = rising, untied
                filled += width
                if filled >= LANES:
                    filled -= LANES
                    word += 1 if (word + 1) % SHORT else 1 + SHORT
                    rising = above >> (width - filled) & between(0, filled) if filled else 0
                    untied = differ >> (width - filled) & between(0, filled) if filled else 0
        if filled:
            signs[gene, word], signs[gene, word + SHORT] = rising, untied


@kernel
def _compare(signs: np.ndarray, scale: np.ndarray, first: np.ndarray, second: np.ndarray, out: np.ndarray) -> None:
    words = signs.shape[1]
    for pair in range(len(first)):
        x, y = first[pair], second[pair]
        out[pair] = agreement(signs, x * words, y * words, words) * scale[x] * scale[y]
    for pair in range(len(first)):
        out[pair] = np.rint(out[pair] * PRECISION) / PRECISION


@kernel
def _count(
    centred: np.ndarray,
    order: np.ndarray,
    scale: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    steps: np.ndarray,
    tree: np.ndarray,
    ranks: np.ndarray,
    out: np.ndarray,
) -> None:
    """Visit the samples in the order of x, and add up how many of the earlier ones lie below and above each in y.

    `tree` has a level for each hexadecimal digit of y's rank. An entry holds the earlier ranks below it less those
    above it, among the ranks that share its higher digits, so entering a rank is one vector addition a level.
    """
    samples = centred.shape[1]
    levels, width = tree.shape
    for pair in range(len(first)):
        x, y = first[pair], second[pair]
        for level in range(levels):
            for at in range(((samples - 1) >> level * _DIGIT_BITS | DIGITS - 1) + 1):
                tree[level, at] = 0
        for at in range(samples):
            ranks[at] = (centred[y, np.uintp(order[x, at])] + samples - 1) >> 1
        total = start = 0
        while start < samples:
            # Samples tied in x are all looked up before any is entered.
            end = centred[x, np.uintp(order[x, start])] + samples - start
            for at in range(start, end):
                for level in range(levels):
                    total += tree[level, np.uintp(ranks[np.uintp(at)] >> level * _DIGIT_BITS)]
            for at in range(start, end):
                for level in range(levels):
                    rank = ranks[np.uintp(at)] >> level * _DIGIT_BITS
                    digit = rank & DIGITS - 1
                    add_digits(tree, level * width + rank - digit, steps, DIGITS - digit)
            start = end
        out[pair] = np.rint(total * scale[x] * scale[y] * PRECISION) / PRECISION
