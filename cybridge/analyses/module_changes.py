"""Which modules change between two conditions: in level, in co-expression, and in their coupling with each other.

The modules must have been found without regard to the conditions. One that was found in a single condition fits that
condition's noise too, and would seem to lose co-expression in the other even if nothing differed.
"""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from cybridge.analyses.contrast import Contrast
from cybridge.analyses.regulation import direction
from cybridge.options.study import ContrastOptions
from cybridge.pairs import standardise
from cybridge.stats import adjust, selection_test

FEWEST_PERMUTATIONS = 299
CLEAR_CORRELATION = 0.2  # A pair is reversed if it has this much either way.
_VALUES_AT_ONCE = 1 << 22

Members = Mapping[str, tuple[np.ndarray, np.ndarray]]  # By id, the rows of its genes, and their signs in it.


@dataclass(frozen=True)
class Labellings:
    """The real labels and permuted ones.

    `sides` has a row for each condition of each distinct labelling, which is 1 for its samples. `order` says which of
    those each labelling is, the real one first. So labellings that are the same tie exactly.
    """

    sides: np.ndarray
    order: np.ndarray

    @classmethod
    def draw(cls, contrast: Contrast, count: int, rng: np.random.Generator) -> "Labellings":
        drawn = np.array([contrast.second, *(contrast.permuted(rng) for _ in range(count))])
        distinct, order = np.unique(drawn, axis=0, return_inverse=True)
        return cls(np.vstack([~distinct, distinct]).astype(np.float32), order)

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.sides.sum(axis=1, keepdims=True)

    def moments(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Sides x rows: the mean, and one over the root of the sum of squares about it, or 0 if there is none."""
        means = self.sides @ rows.T / self.sizes
        squares = self.sides @ np.square(rows).T - self.sizes * means**2
        return means, np.where(squares > 1e-4 * self.sizes, squares, np.inf) ** -0.5

    def test(self, correlations: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """From sides x things: their real correlations in each condition, and the p and adjusted p of the change.

        Each change in Fisher's z is scaled by its own spread over the labellings, so that all can share one null.
        """
        a, b = (half[self.order].clip(-1, 1) for half in np.split(correlations, 2))
        change = np.arctanh(b * 0.999) - np.arctanh(a * 0.999)
        scaled = np.abs(change) / np.sqrt(np.square(change).mean(axis=0)).clip(1e-6)
        scaled = scaled.round(4)  # A labelling and its mirror image must tie.
        return a[0].astype(float), b[0].astype(float), *selection_test(scaled[0], list(scaled[1:]))


def permutations_of_modules(settings: ContrastOptions) -> int:
    return max(FEWEST_PERMUTATIONS, int(2 / settings.fdr))


def module_changes(
    values: np.ndarray, measured: np.ndarray, members: Members, contrast: Contrast, settings: ContrastOptions, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A table of the modules, by id, and one of their pairs.

    Both matrices are genes x samples: `values` adjusted and complete, and `measured` in log2 with NaN for gaps.
    """
    labellings = Labellings.draw(contrast, permutations_of_modules(settings), np.random.default_rng(seed))
    ranks = _ranks_within(values, contrast.second)
    signed = [(rows, signs[:, None].astype(np.float32)) for rows, signs in members.values()]

    table = _levels(measured, members, contrast, settings)
    within = np.empty((len(labellings.sides), len(members)), np.float32)
    profiles = np.empty((len(members), ranks.shape[1]))
    for place, (rows, signs) in enumerate(signed):
        own = ranks[rows] * signs
        within[:, place], profiles[place] = mean_correlations(own, labellings), own.sum(axis=0)
    a, b, p, adjusted = labellings.test(within)
    change = np.where(adjusted <= settings.fdr, np.where(b > a, "gained", "lost"), "unchanged")
    table = table.assign(
        correlation_a=a, correlation_b=b, coexpression_p=p, coexpression_p_adjusted=adjusted, coexpression=change
    )
    return table, _coupling(_ranks_within(profiles, contrast.second), list(members), labellings, settings)


def _ranks_within(values: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Standardised ranks within each condition, so that genes which only shift together do not seem correlated."""
    from scipy.stats import rankdata

    ranks = np.empty(values.shape, np.float32)
    for side in (~second, second):
        ranks[:, side] = standardise(rankdata(values[:, side].round(10), axis=1)) * np.sqrt(side.sum())
    return ranks


def _levels(measured: np.ndarray, members: Members, contrast: Contrast, settings: ContrastOptions) -> pd.DataFrame:
    """The test of each module's mean log2 value. Genes that oppose their module count with their sign turned."""
    seen = ~np.isnan(measured)
    centres = measured.sum(axis=1, where=seen, keepdims=True) / seen.sum(axis=1, keepdims=True).clip(1)
    means = np.empty((len(members), measured.shape[1]))
    with np.errstate(invalid="ignore"):
        for place, (rows, signs) in enumerate(members.values()):
            means[place] = signs @ np.nan_to_num(measured[rows] - centres[rows]) / seen[rows].sum(axis=0)
    found = contrast.test(means)
    assert found
    adjusted = adjust(found.p)
    figures = {"log2_fold_change": found.estimate, "level_p": found.p, "level_p_adjusted": adjusted}
    level = direction(found.estimate, adjusted, settings.fdr, settings.min_fold)
    return pd.DataFrame(figures | {"level": level}, pd.Index(list(members), dtype=object, name="module"))


def mean_correlations(rows: np.ndarray, labellings: Labellings) -> np.ndarray:
    """For each side, the mean correlation of two different `rows`. It follows from the variance of their sum."""
    means, scales = labellings.moments(rows)
    sums = scales @ rows - (scales * means).sum(axis=1, keepdims=True)
    pairs = max(1, len(rows) * (len(rows) - 1))
    return ((np.square(sums) * labellings.sides).sum(axis=1) - np.count_nonzero(scales, axis=1)) / pairs


def _coupling(profiles: np.ndarray, ids: list[str], labellings: Labellings, settings: ContrastOptions) -> pd.DataFrame:
    """Each pair of modules, and of submodules with one parent. Those share no genes."""
    families = pd.Series(range(len(ids))).groupby([one.rpartition(".")[0] for one in ids], sort=False)
    pairs = np.array([pair for _, own in families for pair in itertools.combinations(own, 2)], int).reshape(-1, 2)
    means, scales = labellings.moments(profiles)
    blocks = []
    for one, other in (
        block.T for block in np.array_split(pairs, 1 + len(pairs) * profiles.shape[1] // _VALUES_AT_ONCE)
    ):
        products = labellings.sides @ (profiles[one] * profiles[other]).T
        blocks.append(
            (products - labellings.sizes * means[:, one] * means[:, other]) * scales[:, one] * scales[:, other]
        )
    a, b, p, adjusted = labellings.test(np.hstack(blocks))
    unchanged = (adjusted > settings.fdr) | (np.abs(b - a) < settings.min_change)
    opposite = (a * b < 0) & (np.minimum(np.abs(a), np.abs(b)) >= CLEAR_CORRELATION)
    change = np.select([unchanged, opposite, np.abs(b) > np.abs(a)], ["unchanged", "reversed", "coupled"], "uncoupled")
    names = np.array(ids, object)[pairs]
    figures = {"correlation_a": a, "correlation_b": b, "p": p, "p_adjusted": adjusted, "coupling": change}
    table = pd.DataFrame({"module": names[:, 0], "partner": names[:, 1], **figures})
    return table.iloc[np.lexsort((-np.abs(b - a), p))].reset_index(drop=True)
