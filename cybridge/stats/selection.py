"""False discovery rates for things that were selected from the same data that tests them."""

from collections.abc import Sequence

import numpy as np


def selection_test(observed: np.ndarray, permuted: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The p and adjusted p of each `observed` statistic, given those of what each permutation selected.

    p is the share of all labellings' statistics, the real one's included, that are at least as large. The false
    discovery rate at a cut is the mean count past it in a labelling over the real count, and a statistic gets the
    least rate of any cut that admits it. Genes move together, so a labelling can stand out by luck as a whole. No rate
    is therefore put below the share of labellings whose best rate is as good as the real one's, which makes the
    chance of any discovery under shuffled labels at most the rate asked for.
    """
    if not len(observed):
        return observed, observed
    labellings = [np.sort(statistics) for statistics in (observed, *permuted)]
    pooled = np.sort(np.concatenate(labellings))

    def at_least(ordered: np.ndarray, cuts: np.ndarray) -> np.ndarray:
        return len(ordered) - np.searchsorted(ordered, cuts)

    rates = [at_least(pooled, own) / len(labellings) / at_least(own, own) for own in labellings]
    best = np.array([rate.min(initial=np.inf) for rate in rates])
    adjusted = np.minimum.accumulate(rates[0]).clip(np.mean(best <= best[0]), 1)
    p = at_least(pooled, observed) / len(pooled)
    return p, np.maximum(p, adjusted[np.searchsorted(labellings[0], observed)])
