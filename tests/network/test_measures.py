from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cybridge.network import kendall
from cybridge.network.measures import ROW, Measures
from cybridge.network.ranks import Ranks
from cybridge.pairs import Compute
from tests.network import definitions

ONE = Compute(1, 10**10)


def awkward(samples, seed, genes=6):
    """Related genes, from continuous to heavily tied, with a sparse one and a constant one."""
    random = np.random.default_rng(seed)
    values = random.normal(size=samples) * random.normal(0, 2, (genes, 1)) + random.normal(size=(genes, samples))
    values[0] *= 30
    values[1], values[2], values[3], values[4] = values[1].round(1), values[2].round(), values[3].clip(1), 2.5
    return values


def every_pair(values, bins):
    first, second = np.array(list(combinations(range(len(values)), 2)), ROW).T.copy()
    measures = Measures(values, bins, ONE)
    return measures, measures.of(first, second)


def check(values, bins):
    _, pairs = every_pair(values, bins)
    expected = [definitions.measures(values[i], values[j], bins) for i, j in zip(*pairs[:2], strict=True)]
    np.testing.assert_allclose(np.column_stack(pairs[2:5]), expected, atol=1e-9, rtol=0)


@given(st.integers(3, 140) | st.integers(141, 1000), st.integers(0, 1000), st.sampled_from(["floor", "frequency"]))
def test_measures_equal_their_definitions(samples, seed, bins):
    check(awkward(samples, seed), bins)


@pytest.mark.parametrize("samples", [3, 64, 65, 128, 129, 400, 401, 4096, 4097, 32767, 32768])
def test_measures_where_words_levels_and_integer_types_end(samples):
    check(awkward(samples, samples)[:4], "frequency")


@given(st.integers(3, 300), st.integers(0, 1000))
def test_counting_and_bits_give_the_same_kendall(samples, seed):
    values = awkward(samples, seed)
    _, pairs = every_pair(values, "frequency")
    counting = kendall.Kendall(Ranks.of(values, ONE), Compute(1, 0))
    assert counting.signs is None
    np.testing.assert_array_equal(counting(pairs.first, pairs.second), pairs.kendall)


@given(st.integers(3, 40), st.integers(0, 1000))
def test_spearman_bounds_kendall_with_ties_too(samples, seed):
    measures, pairs = every_pair(awkward(samples, seed, genes=12), "frequency")
    for i, j, spearman, tau, *_ in zip(*pairs, strict=True):
        if tau:
            assert abs(spearman) >= measures.kendall.least_spearman(abs(tau))[[i, j]].min() - 1e-7


def test_without_ties_the_bound_is_that_of_daniels():
    measures = Measures(np.random.default_rng(0).normal(size=(2, 50)), "frequency", ONE)
    np.testing.assert_allclose(measures.kendall.least_spearman(0.7), (3 * 50 * 0.7 - 48) / (2 * 51))


def test_damping_keeps_the_zeros_of_sparse_counts_tied():
    counts = np.random.default_rng(0).poisson(0.3, (300, 60)).astype(float)
    damped = Ranks.of(counts, ONE).damped(0.4, ONE)
    assert all(len(set(row[zero])) == 1 for row, zero in zip(damped, counts == 0, strict=True))
