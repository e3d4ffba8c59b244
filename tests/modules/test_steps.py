"""Each step against its slow, obvious definition."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from cybridge.modules import dense
from cybridge.modules.labels import compact
from cybridge.modules.spectrum import krylov_eigenpairs, unit_rows
from cybridge.pairs import Compute
from tests.modules.planted import planted

COMPUTE = Compute(2, 10**10)


def slow_overlap(affinity, kind):
    k = affinity.sum(axis=1)
    least, square = np.minimum.outer(k, k), affinity @ affinity
    overlap = {
        "none": affinity,
        "tom": (square + affinity) / (least + 1 - affinity),
        "dom": (affinity + square + square @ affinity) / (least**2 + least + 1 - affinity),
    }[kind]
    return overlap * (1 - np.eye(len(k)))


def normalised(overlap):
    return overlap / np.sqrt(np.outer(overlap.sum(axis=1), overlap.sum(axis=1)))


@pytest.mark.parametrize("kind", ["none", "tom", "dom"])
@pytest.mark.parametrize(("double", "tolerance"), [(10**4, 1e-10), (0, 1e-4)])
@pytest.mark.parametrize("calibrate", [False, True])
def test_dense_overlap(monkeypatch, kind, double, tolerance, calibrate):
    monkeypatch.setattr(dense, "DOUBLE", double)
    matrix, truth = planted([300, 200, 130], 8, level=8)
    values = scaled = matrix.to_numpy()
    if calibrate:
        scaled = 1 / (1 + np.exp(-(values - values.mean(1, keepdims=True)) / values.var(1, ddof=1, keepdims=True)))
    distances = pdist(unit_rows(scaled))
    expected = slow_overlap(squareform(np.exp(-(distances**2) / distances.var(ddof=1))), kind)

    overlap = dense.Overlap(dense.points_of(values, calibrate, 1), kind, COMPUTE)
    assert overlap.kept.all()
    np.testing.assert_allclose(overlap.degree, expected.sum(axis=1), rtol=tolerance)
    np.testing.assert_allclose(overlap.normalised, normalised(expected), rtol=tolerance, atol=1e-12)
    leaving = [expected[truth == one][:, truth != one].sum() / expected[truth == one].sum() for one in range(3)]
    np.testing.assert_allclose(overlap.conductance(truth), leaving, rtol=tolerance)


@pytest.mark.parametrize("spectrum", [0.8 ** np.arange(600), 1 - np.arange(600) / 400, np.r_[1, 0.5, np.zeros(598)]])
def test_krylov_finds_the_largest_eigenpairs(spectrum):
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(600, 600)))[0]
    matrix = (rotation * spectrum @ rotation.T).astype(np.float32)
    values, vectors, converged = krylov_eigenpairs(matrix, 12, seed=0)
    assert converged
    np.testing.assert_allclose(values, spectrum[:12], atol=5e-6)
    np.testing.assert_allclose(abs(vectors[:, 1] @ rotation[:, 1]), 1, atol=1e-4)


@given(st.lists(st.integers(-1, 6), min_size=1, max_size=30))
def test_compact_keeps_the_clusters(labels):
    numbers = {-1: -1} | {label: at for at, label in enumerate(dict.fromkeys(one for one in labels if one >= 0))}
    assert compact(np.array(labels)).tolist() == [numbers[label] for label in labels]
