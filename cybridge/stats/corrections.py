"""Corrections for the number of tests."""

import numpy as np
from numpy.typing import ArrayLike

CORRECTIONS = {"bh": "Benjamini-Hochberg", "holm": "Holm's method"}


def adjust(p: ArrayLike, method: str = "bh", tests: int | None = None) -> np.ndarray:
    """Correct `p` by Benjamini-Hochberg ("bh") or Holm ("holm"). NaN stays NaN and is no test.

    `tests` is the number of tests made, if `p` holds only the smallest of their p-values.
    """
    flat = np.ravel(p).astype(float)
    order = np.argsort(flat)[: np.count_nonzero(~np.isnan(flat))]
    rank, total = np.arange(1, len(order) + 1), tests or len(order)
    corrections = {
        "bh": lambda ascending: np.minimum.accumulate((ascending * total / rank)[::-1])[::-1],
        "holm": lambda ascending: np.maximum.accumulate(ascending * (total - rank + 1)),
    }
    flat[order] = np.minimum(corrections[method](flat[order]), 1)
    return flat.reshape(np.shape(p))
