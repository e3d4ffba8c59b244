"""Hypergeometric tests for whole arrays at once.

Throughout, k of n selected genes lie in a term that holds K of all N genes.
"""

import functools
import math

import numpy as np
from numpy.typing import ArrayLike

# Two probabilities this close, relatively, count as equal in the two-sided test, as in R's fisher.test.
TIE = 1e-7
BATCH = 8192  # tests at a time, so that their sums stay in the processor's cache
SMALLEST = np.finfo(float).tiny  # what a possible count gets where its probability underflows, so that it has a log


def upper_tail(k: ArrayLike, N: ArrayLike, K: ArrayLike, n: ArrayLike) -> np.ndarray:
    """P(X >= k) for a hypergeometric X, to about 1e-9 relative. The arguments broadcast."""
    shape, (k, N, K, n) = _flat(k, N, K, n)
    p = np.empty(len(k))
    for start in range(0, len(k), BATCH):
        at = slice(start, start + BATCH)
        p[at] = _upper_tail(k[at], N[at], K[at], n[at])
    return p.reshape(shape)


def lower_tail(k: ArrayLike, N: ArrayLike, K: ArrayLike, n: ArrayLike) -> np.ndarray:
    """P(X <= k)."""
    shape, (k, N, K, n) = _flat(k, N, K, n)
    return upper_tail(n - k, N, N - K, n).reshape(shape)


def both_tails(k: ArrayLike, N: ArrayLike, K: ArrayLike, n: ArrayLike) -> np.ndarray:
    """The probability of all counts that are no likelier than k: Fisher's two-sided test."""
    shape, (k, N, K, n) = _flat(k, N, K, n)
    mirror = k > (n + 1) * (K + 1) // (N + 2)
    k, K = np.where(mirror, n - k, k), np.where(mirror, N - K, K)
    limit = _log_probability(k, N, K, n) + TIE
    # With k at or below the mode, bisect for the first count above the mode that is as unlikely.
    low, high = np.maximum((n + 1) * (K + 1) // (N + 2), k + 1), np.minimum(K, n) + 1
    while (at := np.flatnonzero(low < high)).size:
        middle = (low[at] + high[at]) // 2
        unlikely = _log_probability(middle, N[at], K[at], n[at]) <= limit[at]
        high[at[unlikely]] = middle[unlikely]
        low[at[~unlikely]] = middle[~unlikely] + 1
    return np.minimum(lower_tail(k, N, K, n) + upper_tail(high, N, K, n), 1).reshape(shape)


TESTS = {"over": upper_tail, "under": lower_tail, "two-sided": both_tails}


def _flat(*counts: ArrayLike) -> tuple[tuple[int, ...], list[np.ndarray]]:
    arrays = np.broadcast_arrays(*(np.asarray(count).astype(np.int64, copy=False) for count in counts))
    return arrays[0].shape, [array.ravel() for array in arrays]


@functools.cache
def _log_factorials(bits: int) -> np.ndarray:
    return np.fromiter(map(math.lgamma, range(1, 2**bits + 1)), float)


def _log_probability(k: np.ndarray, N: np.ndarray, K: np.ndarray, n: np.ndarray) -> np.ndarray:
    log = _log_factorials(int(N.max(initial=0)).bit_length())
    return (
        (log[K] - log[k] - log[K - k]) + (log[N - K] - log[n - k] - log[N - K - n + k]) - (log[N] - log[n] - log[N - n])
    )


def _upper_tail(k: np.ndarray, N: np.ndarray, K: np.ndarray, n: np.ndarray) -> np.ndarray:
    """Sum whichever tail falls away from the mode. The lower one is the upper tail of the genes outside the term."""
    upper = k * N > K * n
    tail = _falling_tail(np.where(upper, k, n - k + 1), N, np.where(upper, K, N - K), n)
    return np.where(upper, tail, 1 - tail).clip(0, 1)


def _falling_tail(k: np.ndarray, N: np.ndarray, K: np.ndarray, n: np.ndarray) -> np.ndarray:
    """P(X >= k) for k above the mean: P(X = k), then each next probability from its ratio to the one before."""
    tail = np.zeros(len(k))
    at = np.flatnonzero(k <= np.minimum(K, n))
    k, N, K, n = k[at], N[at], K[at], n[at]
    last = tail[at] = np.maximum(np.exp(_log_probability(k, N, K, n)), SMALLEST)
    # The four cells of the 2 x 2 table: each step moves one gene from the first two to the last two.
    cells = np.array([K - k, n - k, k + 1, N - K - n + k + 1], dtype=float)
    steps = 4
    while at.size:
        step = np.arange(steps)[:, None]
        ratios = (cells[0] - step) * (cells[1] - step) / ((cells[2] + step) * (cells[3] + step))
        terms = np.cumprod(ratios, axis=0) * last
        tail[at] += terms.sum(axis=0)
        going = terms[-1] > tail[at] * 1e-13
        at, last = at[going], terms[-1, going]
        cells = cells[:, going] + np.array([[-steps], [-steps], [steps], [steps]])
        steps = min(2 * steps, 32)
    return tail
