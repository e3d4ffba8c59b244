from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cybridge.stats import adjust, upper_tail
from cybridge.stats.hypergeometric import both_tails, lower_tail


def test_every_small_table_against_exact_fractions():
    cases, exact = [], []
    for N in range(13):
        for K in range(N + 1):
            for n in range(N + 1):
                counts = range(max(0, K + n - N), min(K, n) + 1)
                chance = {k: Fraction(comb(K, k) * comb(N - K, n - k), comb(N, n)) for k in counts}
                for k in counts:
                    cases.append((k, N, K, n))
                    exact.append(
                        [
                            sum(p for other, p in chance.items() if other >= k),
                            sum(p for other, p in chance.items() if other <= k),
                            sum(p for p in chance.values() if p <= chance[k]),
                        ]
                    )
    ours = [test(*np.transpose(cases)) for test in (upper_tail, lower_tail, both_tails)]
    np.testing.assert_allclose(np.transpose(ours), np.array(exact, float), rtol=1e-11)


@pytest.mark.parametrize("N", [200, 20_000, 250_000])
def test_large_tables_against_scipy(N):
    rng = np.random.default_rng(N)
    K, n = (N ** rng.uniform(0.2, 1, (2, 150))).astype(int)
    spread = stats.hypergeom.std(N, K, n)
    k = np.clip(K * n / N + rng.uniform(-12, 12, 150) * spread, np.maximum(0, K + n - N), np.minimum(K, n)).astype(int)
    np.testing.assert_allclose(upper_tail(k, N, K, n), stats.hypergeom.sf(k - 1, N, K, n), rtol=1e-8)
    np.testing.assert_allclose(lower_tail(k, N, K, n), stats.hypergeom.cdf(k, N, K, n), rtol=1e-8)
    tables = [[[a, c - a], [b - a, N - b - c + a]] for a, b, c in zip(k[:40], K, n, strict=False)]
    np.testing.assert_allclose(both_tails(k, N, K, n)[:40], [stats.fisher_exact(t).pvalue for t in tables], rtol=1e-8)


def test_shapes_impossible_counts_and_underflow():
    assert upper_tail([[0], [1], [6]], 10, [5, 5], 5).tolist() == [[1, 1], [pytest.approx(251 / 252)] * 2, [0, 0]]
    assert upper_tail([], 10, 5, 5).shape == (0,)
    assert 0 < upper_tail(2000, 20_000, 2000, 2000) < 1e-300


@given(st.lists(st.floats(0, 1), min_size=1, max_size=30), st.integers(0, 20))
def test_corrections_follow_their_definitions(p, unseen):
    whole = p + [1.0] * unseen
    np.testing.assert_allclose(adjust(p, "bh", len(whole)), stats.false_discovery_control(whole)[: len(p)], atol=1e-300)
    holm = [min(1, max(low * sum(q >= low for q in whole) for low in p if low <= one)) for one in p]
    np.testing.assert_allclose(adjust(p, "holm", len(whole)), holm)


def test_nan_is_no_test_and_the_input_is_kept():
    p = np.array([[0.01, np.nan], [0.04, np.nan]])
    np.testing.assert_allclose(adjust(p, "holm"), [[0.02, np.nan], [0.04, np.nan]])
    assert p[0, 0] == 0.01
