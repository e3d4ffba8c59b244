import numpy as np
import pytest

from cybridge.errors import CybridgeWarning
from cybridge.network import engnet, local_scaling
from cybridge.network.measures import ROW, Measures
from cybridge.pairs import Compute
from tests.network.definitions import frame, pairs_of, planted

COMPUTE = Compute(2, 10**9)


def clique_and_small_groups():
    """150 genes that follow one factor closely, and 90 looser groups of five."""
    random = np.random.default_rng(0)
    values = random.normal(size=(600, 60))
    values[:150] += 3 * random.normal(size=60)
    values[150:] += 1.6 * np.repeat(random.normal(size=(90, 60)), 5, axis=0)
    return frame(values)


@pytest.mark.parametrize("samples", [20, 380])
def test_factors_equal_their_definition(samples):
    table = planted(300, samples).round(1)
    strength = np.abs(np.corrcoef(table.rank(axis=1))) - np.eye(300)
    levels = [np.sort(strength, axis=1)[:, -count:].mean(axis=1) for count in (15, 2)]
    expected = np.max([np.minimum(1, np.median(level) / level) for level in levels], axis=0) ** 0.4
    np.testing.assert_allclose(Measures(table.to_numpy(), "frequency", COMPUTE, 0.8).factors, expected, atol=2e-6)


@pytest.mark.parametrize("limits", [(0.5, 0.35, 0.15), (0.9, 0.4, 0.2), (0.45, 0.9, 0.1)])
def test_the_vote_is_on_scaled_measures_and_loses_no_pair(limits):
    table = planted(300, 25).round(1)
    spearman, kendall, nmi = limits
    found = engnet(table, method="ensemble", damping=1, local_scaling=1, spearman=spearman, kendall=kendall, nmi=nmi)
    measures = Measures(table.to_numpy(), "frequency", COMPUTE, 1)
    every = measures.of(*np.array(np.triu_indices(300, 1), ROW))
    factor = measures.factors[every.first] * measures.factors[every.second]
    votes = limits < np.abs([every.spearman * factor, every.kendall * factor, every.nmi * factor**2]).T
    edges = every.take(votes.sum(axis=1) >= 2)
    assert edges.size > 500
    assert pairs_of(found.edges) == set(zip(table.index[edges.first], table.index[edges.second], strict=True))


@pytest.mark.parametrize("reference", [1024, 200])
def test_small_groups_are_linked_beside_a_clique_that_stays_linked(reference, monkeypatch):
    monkeypatch.setattr(local_scaling, "REFERENCE_GENES", reference)
    table = clique_and_small_groups()
    scaled, plain = (engnet(table, damping=1, local_scaling=power).genes.degree > 0 for power in (None, 0))
    assert plain[150:].sum() < 10
    assert scaled[150:].sum() > 60
    assert scaled[:150].mean() > 0.8


def test_thresholds_of_ones_own_hold_for_every_gene_alike():
    table = planted(300, 25)
    for options in ({"threshold": 0.5}, {"spearman": 0.5}, {"preset": "paper"}):
        found = engnet(table, **options)
        assert found.params["local_scaling"] == 0
        assert "local scaling" not in found.methods()
    assert "local scaling with the power 0.9" in engnet(table).methods()


def test_the_chance_share_is_the_share_of_edges_between_unrelated_genes():
    table = planted(2000, 14, modules=200)
    with pytest.warns(CybridgeWarning, match="expected by chance"):
        found = engnet(table, threshold=0.65, local_scaling=1, method="ensemble", nmi=1)
    source, target = (found.edges[end].str[1:].astype(int) % 200 for end in ("source", "target"))
    assert found.chance_share == pytest.approx((source != target).mean(), rel=0.15)
