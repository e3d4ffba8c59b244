"""Student's t, and the means of repeated samples on which it is taken."""

import numpy as np
from scipy import sparse, special


def subject_means(values: np.ndarray, subjects: np.ndarray) -> np.ndarray:
    """Average the columns of `values` for each of `subjects`, in ascending order of their codes."""
    _, codes, counts = np.unique(subjects, return_inverse=True, return_counts=True)
    return (sparse.csr_array((1 / counts[codes], (codes, np.arange(len(codes))))) @ values.T).T


def two_sided_t(t: np.ndarray, freedom: float | np.ndarray) -> np.ndarray:
    """Student's two-sided p. A statistic of 0/0 is no evidence."""
    return np.nan_to_num(2 * special.stdtr(freedom, -np.abs(t)), nan=1.0)
