import numpy as np
import pytest

from cybridge.errors import CybridgeWarning, InputError
from cybridge.network import engnet
from cybridge.network.measures import MEASURES, Measures
from cybridge.network.shortlist import shortlist
from cybridge.pairs import Compute, tiles
from tests.network.definitions import frame, pairs_of, planted

TABLE = planted(1200, 50, modules=30)


@pytest.mark.parametrize("samples", [7, 30])
def test_the_shortlist_is_exactly_the_strongest_pairs(samples, monkeypatch):
    monkeypatch.setattr(tiles, "TILE", 50)
    table, compute = planted(500, samples), Compute(3, 10**9)
    pairs, floor = shortlist(Measures(table.to_numpy(), "frequency", compute), 2000, compute)
    strength = np.triu(np.abs(np.corrcoef(table.rank(axis=1))).round(9), 1)
    assert floor == pytest.approx(np.sort(strength, axis=None)[-2001], abs=1e-12)
    assert set(zip(pairs.first, pairs.second, strict=True)) == set(
        zip(*np.nonzero(strength > floor + 1e-12), strict=True)
    )


def test_spearman_and_kendall_each_admit_two_pairs_a_gene():
    first = engnet(TABLE)
    chosen = first.thresholds | {"local_scaling": first.local_scaling}
    for name in ("spearman", "kendall"):
        assert len(engnet(TABLE, method=name, **chosen).edges) == pytest.approx(2 * len(TABLE), rel=0.05)


@pytest.mark.parametrize("table", [TABLE, planted(1500, 10, modules=30), planted(500, 20, modules=500)])
def test_the_parameters_repeat_a_run(table):
    first = engnet(table)
    again = engnet(table, **first.params)
    assert first.edges.equals(again.edges)
    assert first.params == again.params


def test_a_shortlist_of_ones_own():
    loose, listed = (engnet(TABLE, threshold=0.3, method="ensemble", shortlist=one).edges for one in (None, 0.5))
    assert pairs_of(listed) == pairs_of(loose[loose.spearman.abs() > 0.5]) != pairs_of(loose)
    with pytest.raises(InputError, match="goes with thresholds"):
        engnet(TABLE, shortlist=0.5)


@pytest.mark.parametrize("options", [{}, {"threshold": 0.4}])
def test_each_row_of_the_sweep_is_what_its_thresholds_give(options):
    found = engnet(TABLE, keep_ensemble=True, **options)
    [chosen] = found.sweep[found.sweep.chosen].itertuples()
    assert (chosen.edges, chosen.chance_share) == (len(found.ensemble), found.chance_share)
    assert found.sweep.edges.is_monotonic_decreasing
    for row in found.sweep.iloc[chosen.Index :: 2].itertuples():
        limits = {name: getattr(row, name) for name in MEASURES}
        again = engnet(TABLE, method="ensemble", local_scaling=found.local_scaling, **limits)
        assert (row.edges, row.genes) == (len(again.edges), (again.genes.degree > 0).sum())


@pytest.mark.parametrize("spearman", [0.35, 0.6])
def test_thresholds_left_out_match_the_one_given(spearman):
    chosen = engnet(TABLE, spearman=spearman).thresholds
    by_spearman, by_kendall = (len(engnet(TABLE, method=name, **chosen).edges) for name in MEASURES[:2])
    assert chosen["spearman"] == spearman
    assert by_kendall == pytest.approx(by_spearman, rel=0.2)


@pytest.mark.parametrize("genes", [300, 2500])
def test_the_chance_share_is_what_shuffled_data_give(genes):
    table = planted(genes, 12, modules=genes // 10)
    with pytest.warns(CybridgeWarning, match="expected by chance"):
        found = engnet(table, threshold=0.6, method="ensemble")
    shuffled = engnet(frame(np.random.default_rng(9).permuted(table, axis=1)), threshold=0.6, method="ensemble")
    assert found.chance_share == pytest.approx(len(shuffled.edges) / len(found.edges), rel=0.2)


@pytest.mark.parametrize("shape", [(2000, 20), (400, 8), (600, 200)])
@pytest.mark.parametrize("kind", ["normal", "skewed", "sparse"])
def test_noise_gives_no_network_and_says_why(shape, kind):
    random = np.random.default_rng(1)
    noise = {"normal": random.normal(size=shape), "skewed": random.lognormal(0, 3, shape)}
    noise["sparse"] = random.poisson(0.2, shape) * 0.7
    with pytest.warns(CybridgeWarning, match="no network.*chance"):
        found = engnet(frame(noise[kind]))
    assert found.edges.empty
    assert found.sweep.chosen.sum() == 1


def test_one_small_module_in_noise_is_found_alone():
    random = np.random.default_rng(0)
    values = random.normal(size=(3000, 40))
    values[:15] += 3 * random.normal(size=40)
    found = engnet(frame(values))
    assert (found.genes.degree[:15] > 0).all()
    assert (found.genes.degree[15:] > 0).sum() <= 10
    assert found.chance_share <= 0.05


def test_few_samples_give_the_cleanest_network_with_a_warning():
    with pytest.warns(CybridgeWarning, match="expected by chance"):
        found = engnet(planted(2000, 9, modules=40))
    assert 0.05 < found.chance_share < 0.5
    assert len(found.edges) > 500


def test_too_few_samples_to_tell_genes_apart():
    with pytest.warns(CybridgeWarning, match="6 samples can be ranked in so few ways"):
        assert engnet(planted(8000, 6)).edges.empty


def test_copies_of_a_gene_do_not_crowd_out_the_rest():
    table = TABLE.copy()
    table.iloc[:300] = table.iloc[0].to_numpy()
    with pytest.warns(CybridgeWarning, match="300 genes rank the samples exactly"):
        found = engnet(table)
    assert (found.genes.degree[:300] > 0).all()
    assert (found.genes.degree[300:] > 0).sum() > 400
