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
from cybridge.network.ranks import centred_ranks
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

    def _moments(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Sides x rows: the mean, and one over the root of the sum of squares about it, or 0 if there is none."""
        means = self.sides @ rows.T / self.sizes
        squares = self.sides @ np.square(rows).T - self.sizes * means**2
        return means, np.where(squares > 1e-4 * self.sizes, squares, np.inf) ** -0.5

    def mean_correlations(self, rows: np.ndarray) -> np.ndarray:
        """For each side, the mean correlation of two different `rows`. It follows from the variance of their sum."""
        means, scales = self._moments(rows)
        sums = scales @ rows - (scales * means).sum(axis=1, keepdims=True)
        pairs = max(1, len(rows) * (len(rows) - 1))
        return ((np.square(sums) * self.sides).sum(axis=1) - np.count_nonzero(scales, axis=1)) / pairs

    def pair_correlations(self, rows: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """Sides x `pairs` of `rows`."""
        means, scales = self._moments(rows)
        blocks = []
        for one, other in np.array_split(pairs.T, 1 + len(pairs) * rows.shape[1] // _VALUES_AT_ONCE, axis=1):
            products = self.sides @ (rows[one] * rows[other]).T - self.sizes * means[:, one] * means[:, other]
            blocks.append(products * scales[:, one] * scales[:, other])
        return np.hstack(blocks)

    def test(self, centred: np.ndarray, given: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The real correlations in each condition, and the p and adjusted p of their change.

        Both arguments are sides x correlations: of values without the conditions' means, and of those as `given`.
        Permuting the latter is exact if nothing differs, but genes that shift together are then correlated in every
        permuted group. Permuting the former allows for shifts, but is too lenient with skewed values. So a change gets
        the larger of its two p-values.
        """
        a, b = (half[self.order[0]].clip(-1, 1).astype(float) for half in np.split(centred, 2))
        p, adjusted = np.maximum(self._permutation_test(centred), self._permutation_test(given))
        return a, b, p, adjusted

    def _permutation_test(self, correlations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each change in Fisher's z is scaled by its own spread over the labellings, so that all can share one null."""
        a, b = (np.arctanh(0.999 * half[self.order].clip(-1, 1)) for half in np.split(correlations, 2))
        scaled = np.abs(b - a) / np.sqrt(np.square(b - a).mean(axis=0)).clip(1e-6)
        scaled = scaled.round(4)  # A labelling and its mirror image must tie.
        return selection_test(scaled[0], list(scaled[1:]))


def permutations_of_modules(settings: ContrastOptions) -> int:
    return max(FEWEST_PERMUTATIONS, int(2 / settings.fdr))


def module_changes(
    values: np.ndarray, measured: np.ndarray, members: Members, contrast: Contrast, settings: ContrastOptions, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A table of the modules, by id, and one of their pairs.

    Both matrices are genes x samples: `values` adjusted and complete, and `measured` in log2 with NaN for gaps.
    """
    labellings = Labellings.draw(contrast, permutations_of_modules(settings), np.random.default_rng(seed))
    centred = values.astype(float)
    for side in (~contrast.second, contrast.second):
        centred[:, side] -= centred[:, side].mean(axis=1, keepdims=True)
    pairs = _pairs(list(members))
    within, between = zip(*(_correlations(one, members, pairs, labellings) for one in (centred, values)), strict=True)
    a, b, p, adjusted = labellings.test(*within)
    change = np.where(adjusted <= settings.fdr, np.where(b > a, "gained", "lost"), "unchanged")
    table = _levels(measured, members, contrast, settings).assign(
        correlation_a=a, correlation_b=b, coexpression_p=p, coexpression_p_adjusted=adjusted, coexpression=change
    )
    return table, _coupling(table.index.to_numpy()[pairs], *labellings.test(*between), settings)


def _pairs(ids: list[str]) -> np.ndarray:
    """The places of each two modules, and of each two submodules with one parent. Those share no genes."""
    families = pd.Series(range(len(ids))).groupby([one.rpartition(".")[0] for one in ids], sort=False)
    return np.array([pair for _, own in families for pair in itertools.combinations(own, 2)], int).reshape(-1, 2)


def _correlations(
    values: np.ndarray, members: Members, pairs: np.ndarray, labellings: Labellings
) -> tuple[np.ndarray, np.ndarray]:
    """For each side: the mean correlation of ranks within each module, and that of the `pairs`' mean ranks."""

    def standard(rows: np.ndarray) -> np.ndarray:
        return (standardise(rows) * rows.shape[1] ** 0.5).astype(np.float32)

    ranks = standard(centred_ranks(values.round(10)))
    within = np.empty((len(labellings.sides), len(members)), np.float32)
    profiles = np.empty((len(members), ranks.shape[1]))
    for place, (rows, signs) in enumerate(members.values()):
        own = ranks[rows] * signs[:, None].astype(np.float32)
        within[:, place], profiles[place] = labellings.mean_correlations(own), own.sum(axis=0)
    return within, labellings.pair_correlations(standard(profiles), pairs)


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


def _coupling(
    names: np.ndarray, a: np.ndarray, b: np.ndarray, p: np.ndarray, adjusted: np.ndarray, settings: ContrastOptions
) -> pd.DataFrame:
    unchanged = (adjusted > settings.fdr) | (np.abs(b - a) < settings.min_change)
    opposite = (a * b < 0) & (np.minimum(np.abs(a), np.abs(b)) >= CLEAR_CORRELATION)
    change = np.select([unchanged, opposite, np.abs(b) > np.abs(a)], ["unchanged", "reversed", "coupled"], "uncoupled")
    figures = {"correlation_a": a, "correlation_b": b, "p": p, "p_adjusted": adjusted, "coupling": change}
    table = pd.DataFrame({"module": names[:, 0], "partner": names[:, 1], **figures})
    return table.iloc[np.lexsort((-np.abs(b - a), p))].reset_index(drop=True)
