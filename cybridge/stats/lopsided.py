"""Corrections for a test that rests on few of its samples, as with 6 against 122 or a skewed trait.

With equal groups, a t-test is safe from unequal variances and from long tails. Otherwise it is safe from neither.
"""

import functools

import numpy as np
from scipy import special

from cybridge.stats.least_squares import Model
from cybridge.stats.moderation import moderate

DRAWS = 1_000_000
FEWEST_PERMUTATIONS, MOST_PERMUTATIONS = 250, 4000
FEWEST_IN_TAIL = 20
TOLERANCE = 1.5  # A tail that is longer by less than this factor is left as it is.
MARGIN = 2.5  # on the far tail, since the residuals lack the outliers that the few samples' own fit took up


def is_skewed(model: Model) -> bool:
    """Whether a single tested column is more skewed than groups of 3 to 4."""
    column = model.tested[:, 0]
    return bool(model.terms == 1 and _is_centred(model) and abs(np.sum(column**3)) * len(column) ** 0.5 > 0.3)


def rests_on_few(model: Model) -> bool:
    """Whether the samples' shares in the test are more uneven than with groups of 1 to 2, or with a normal trait.

    With some 500 samples in the smallest group, that no longer matters.
    """
    leverage = np.square(model.tested).sum(axis=1)
    if not _is_centred(model) or leverage.max() < 0.002:
        return False
    if model.terms > 1:
        return bool(leverage.max() > 2 * leverage.mean())
    skewness, kurtosis = (np.mean((model.tested * len(leverage) ** 0.5) ** power) for power in (3, 4))
    return bool(abs(skewness) > 0.75 or kurtosis > 4)


def _is_centred(model: Model) -> bool:
    """Otherwise the test is of a mean, such as that of the subjects' slopes, and there are no labels to permute."""
    return bool(np.abs(model.tested.sum(axis=0)).max() < 1e-6)


def variance_ratio(values: np.ndarray, model: Model) -> np.ndarray:
    """How much more each row varies in the samples that carry a single tested column than in all, and at least 1.

    It is the sandwich variance (HC2) over the pooled one, moderated across rows.
    """
    spare = 1 - np.square(model.basis).sum(axis=1)
    weights = np.square(model.tested[:, 0]) * (spare > 1e-9)
    shares, sums = np.column_stack([weights, spare, weights**2]), []
    for rows in model.blocks(values):
        squares = np.square(model.residuals(values[rows]))
        squares[gaps := np.isnan(squares)] = 0
        sums.append(np.hstack([squares @ (shares[:, :2] / spare.clip(1e-9)[:, None]), (~gaps).astype(float) @ shares]))
    weighted, pooled, weight, pool, squared_weight = np.vstack(sums).T
    with np.errstate(divide="ignore", invalid="ignore"):
        freedom = np.nan_to_num(weight**2 / squared_weight - 1)
        ratio = np.where(freedom > 1.5, weighted / weight / (pooled / pool), np.nan)
    return np.fmax(moderate(ratio, freedom)[0], 1)


def with_permuted_tail(
    p: np.ndarray, values: np.ndarray, model: Model, variance: np.ndarray, freedom: np.ndarray
) -> np.ndarray:
    """Raise each `p` to the share of tests on permuted residuals that do as well, pooled over the rows.

    `variance` and `freedom` are those of the test. Beyond what the permutations resolve, log p goes on in a line.
    """
    usable = np.flatnonzero((variance > 0) & np.isfinite(p))
    if not len(usable):
        return p
    rows = usable[:: -(-len(usable) * FEWEST_PERMUTATIONS // DRAWS)]
    statistics = _permuted_statistics(model.residuals(values[rows]), model, variance[rows], freedom[rows])
    counts = np.geomspace(len(statistics) / 20, FEWEST_IN_TAIL, 16).astype(int)
    cuts = np.sort(np.partition(statistics, -counts[0])[-counts[0] :])[-counts]
    nominal = _minus_log(special.fdtrc(model.terms, np.median(freedom[rows]), cuts))
    actual = _minus_log(counts / len(statistics))
    if (nominal - actual).max() < np.log(TOLERANCE):
        return p
    actual = np.minimum(actual - np.linspace(0, np.log(MARGIN), len(counts)), nominal)
    slope = (actual[-1] - actual[-8]) / max(nominal[-1] - nominal[-8], actual[-1] - actual[-8], 1e-9)
    far = _minus_log(np.zeros(1))[0] + 1
    line = np.r_[0, nominal, far], np.r_[0, actual, actual[-1] + slope * (far - nominal[-1])]
    return np.maximum(p, np.exp(-np.interp(_minus_log(p), *line)))


def _permuted_statistics(residuals: np.ndarray, model: Model, variance: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """Moderated F statistics of the rows of `residuals` against the tested columns in random order."""
    samples, gaps = len(model.basis), np.isnan(residuals)
    own = (model.freedom - gaps.sum(axis=1)).clip(1)
    residuals[gaps] = 0
    share = np.einsum("ij,ij->i", residuals, residuals) / variance / freedom
    # The residuals have lost the share of their variance that the model took up.
    rows = (residuals * np.sqrt((samples - 1) / own / variance)[:, None]).astype(np.float32)
    orders = _orders(samples)[: max(FEWEST_PERMUTATIONS, DRAWS // len(rows))]
    explained = sum(np.square(rows @ column[orders].T) for column in model.tested.T.astype(np.float32))
    # What a permutation explains comes out of the row's own `share` of its moderated variance, which is 1 here.
    spread = (samples - 1) / (samples - 1 - model.terms)
    left = explained * (-spread * own / (samples - 1) / freedom).astype(np.float32)[:, None]
    left += (1 + share * (spread - 1)).astype(np.float32)[:, None]
    explained /= left.clip(1e-6, out=left)
    return np.ravel(explained) / model.terms


@functools.lru_cache(maxsize=4)
def _orders(samples: int) -> np.ndarray:
    rounds = np.clip(DRAWS // samples, FEWEST_PERMUTATIONS, MOST_PERMUTATIONS)
    return np.random.default_rng(0).permuted(np.tile(np.arange(samples, dtype=np.int32), (rounds, 1)), axis=1)


def _minus_log(p: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(p, 1e-300))
