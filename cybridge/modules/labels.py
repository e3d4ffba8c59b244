"""Small operations on cluster labels, which count from 0 and are -1 for none."""

import warnings

import numpy as np

STARTS = 10


def compact(labels: np.ndarray) -> np.ndarray:
    """The same clusters without gaps in their numbers, which follow the order of each one's first gene."""
    names, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    first[names < 0] = -1
    return first.argsort().argsort()[inverse] - int(names[0] < 0)


def spread(values: np.ndarray, kept: np.ndarray, fill: float) -> np.ndarray:
    """`values` of the genes in the mask `kept`, as rows of all the genes, with `fill` for the others."""
    whole = np.full((len(kept), *values.shape[1:]), fill, values.dtype)
    whole[kept] = values
    return whole


def k_means(points: np.ndarray, k: int, seed: int) -> np.ndarray:
    """The best of several k-means runs, continued until no gene moves. Repeated points may give fewer than `k`."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        rough = KMeans(k, n_init=STARTS, random_state=seed).fit(points)
        return compact(KMeans(k, init=rough.cluster_centers_, n_init=1, tol=0).fit_predict(points))
