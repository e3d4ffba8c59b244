import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from cybridge.errors import CybridgeWarning, InputError
from cybridge.network import engnet, pruning, select_edges
from cybridge.pairs import Compute, tiles
from tests.network.definitions import all_pairs, frame, pairs_of, planted, pruned

SMALL = planted(40, 11, modules=3).round(1)
SMALL.iloc[5], SMALL.iloc[6] = 1.0, SMALL.iloc[7].clip(0)
LARGER = planted(900, 40, modules=25)
threshold = st.sampled_from([0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 1]) | st.floats(0, 1)


@pytest.fixture(scope="module")
def truth():
    return {bins: all_pairs(SMALL, bins) for bins in ("floor", "frequency")}


@pytest.fixture(scope="module")
def network():
    return engnet(LARGER, keep_ensemble=True)


@given(threshold, threshold, threshold, st.sampled_from(["floor", "frequency"]))
def test_two_votes_make_an_edge(truth, spearman, kendall, nmi, bins):
    found = engnet(SMALL, method="ensemble", spearman=spearman, kendall=kendall, nmi=nmi, bins=bins)
    votes = truth[bins].abs() > [spearman, kendall, nmi]
    assert pairs_of(found.edges) == set(votes.index[votes.sum(axis=1) >= 2])
    if len(found.edges):
        edges = found.edges.set_index(["source", "target"])
        expected, voted = truth[bins].loc[edges.index], votes.loc[edges.index]
        np.testing.assert_allclose(edges[expected.columns], expected, atol=2e-9)
        np.testing.assert_allclose(edges.weight, expected.abs().mean(axis=1), atol=2e-9)
        assert list(edges.voters) == [tuple(votes.columns[row]) for row in voted.to_numpy()]
        assert list(edges.votes) == list(voted.sum(axis=1))
        assert found.votes == voted.sum().to_dict()


@given(threshold, st.sampled_from(["spearman", "kendall", "nmi"]))
def test_a_baseline_is_one_measure_alone(truth, limit, method):
    found = engnet(SMALL, method=method, threshold=limit, preset="paper")
    assert pairs_of(found.edges) == set(truth["floor"].index[truth["floor"][method].abs() > limit])


@pytest.mark.parametrize("method", ["ensemble", "kendall"])
def test_the_vote_with_too_many_samples_to_pack(method):
    table = planted(25, 450, modules=2)
    votes = all_pairs(table, "frequency").abs() > [0.75, 0.5, 0.2]
    expected = votes.kendall if method == "kendall" else votes.sum(axis=1) >= 2
    assert 10 < expected.sum() < 290
    assert pairs_of(engnet(table, method=method, spearman=0.75, kendall=0.5, nmi=0.2).edges) == set(
        votes.index[expected]
    )


def test_a_value_on_the_threshold_does_not_vote():
    table = frame(np.array([[1.0, 2, 3, 4, 5], [3, 1, 2, 4, 5]]))  # Spearman is exactly 0.7
    assert engnet(table, method="spearman", threshold=0.7, preset="paper").edges.empty
    assert len(engnet(table, method="spearman", threshold=0.69999999, preset="paper").edges) == 1


@pytest.mark.parametrize(("hub_degree", "at_once"), [(None, 2**19), (3, 2**19), (None, 50)])
def test_pruning_keeps_the_maximum_forest_and_strong_edges_at_its_hubs(hub_degree, at_once, monkeypatch):
    monkeypatch.setattr(pruning, "_MOST_AT_ONCE", at_once)
    table = planted(400, 12).round()
    found = engnet(table, threshold=0.6, beta=0.75, hub_degree=hub_degree, keep_ensemble=True)
    kinds, hubs = pruned(found.ensemble, 0.75, hub_degree)
    assert found.edges.set_index(["source", "target"]).kind.to_dict() == kinds
    assert set(found.genes.index[found.genes.hub]) == hubs
    assert set(kinds.values()) == {"tree", "hub"}
    assert len(kinds) < len(found.ensemble)
    best = nx.maximum_spanning_tree(nx.from_pandas_edgelist(found.ensemble, edge_attr="weight"))
    assert found.edges.weight[found.edges.kind == "tree"].sum() == pytest.approx(best.size("weight"))
    assert found.genes.degree[found.genes.degree > 0].to_dict() == dict(nx.Graph(list(kinds)).degree)


@pytest.mark.parametrize("options", [{}, {"threshold": 0.4}, {"preset": "paper", "threshold": 0.6}])
@pytest.mark.parametrize(("tile", "threads"), [(37, 3), (100, 1)])
def test_the_order_of_rows_and_columns_tiles_and_threads_change_nothing(options, tile, threads, monkeypatch):
    table = LARGER.round(1)
    usual = engnet(table, **options)
    monkeypatch.setattr(tiles, "TILE", tile)
    other = engnet(
        table.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=1), threads=threads, **options
    )
    assert len(usual.edges) > 100
    assert_frame_equal(usual.edges, other.edges, check_exact=True)
    assert_frame_equal(usual.genes, other.genes.loc[usual.genes.index])
    assert_frame_equal(usual.sweep, other.sweep, check_exact=True)


def test_the_scale_of_a_gene_changes_nothing(network):
    random = np.random.default_rng(0)
    rescaled = LARGER * 10 ** random.uniform(-3, 3, (900, 1)) + random.normal(0, 50, (900, 1))
    for table in (rescaled, np.exp(LARGER)):
        assert_frame_equal(engnet(table).edges, network.edges, check_exact=True)


def test_damped_edges_carry_the_plain_correlation(network):
    edges = network.edges
    plain = np.corrcoef(LARGER.rank(axis=1))[
        LARGER.index.get_indexer(edges.source), LARGER.index.get_indexer(edges.target)
    ]
    np.testing.assert_allclose(edges.plain_spearman, plain, atol=1e-9)
    assert network.damped
    assert "damped" in network.summary()
    assert (edges.spearman - edges.plain_spearman).abs().mean() > 0.05


def test_damping_finds_the_modules_under_a_drift_in_all_genes():
    table = LARGER + np.random.default_rng(1).normal(0, 2, (900, 1)) * np.linspace(-1, 1, 40)

    def share_within_modules(**options):
        edges = engnet(table, **options).edges
        return np.mean(edges.source.str[1:].astype(int) % 25 == edges.target.str[1:].astype(int) % 25)

    assert share_within_modules() > 0.95
    assert share_within_modules(damping=1, local_scaling=0) < 0.7


def test_few_genes_or_samples_are_not_damped():
    assert not engnet(LARGER.iloc[:100]).damped
    assert not engnet(LARGER.iloc[:, :12]).damped
    assert engnet(LARGER.iloc[:100], damping=0.7).damped


def test_floor_bins_cannot_be_damped():
    assert not engnet(LARGER, bins="floor").damped
    with pytest.raises(InputError, match="Floor bins"):
        engnet(LARGER, bins="floor", damping=0.5)


@pytest.mark.parametrize("options", [{}, {"threshold": 0.4, "hub_degree": 2}, {"method": "kendall"}])
def test_selecting_edges_repeats_the_network(options):
    table = LARGER.sample(frac=1, random_state=2)
    found = engnet(table, **options)
    source, target, hub = select_edges(table.to_numpy(), found, Compute(2, 10**9))
    assert list(table.index[source]) == list(found.edges.source)
    assert list(table.index[target]) == list(found.edges.target)
    assert list(hub) == list(found.genes.hub)


def test_parameters_are_json_and_the_input_is_untouched():
    table = LARGER.copy()
    found = engnet(table)
    assert json.loads(json.dumps([found.params, found.thresholds, found.votes, found.chance_share]))
    assert found.thresholds.items() <= found.params.items()
    assert_frame_equal(table, LARGER)


def test_graphs(network):
    nets, graph = network.to_networkx(), network.to_igraph()
    assert nets.number_of_edges() == graph.ecount() == len(network.edges)
    assert (
        dict(nets.degree) == dict(nets.nodes(data="degree")) == dict(zip(graph.vs["name"], graph.degree(), strict=True))
    )
    assert graph.es["weight"] == list(network.edges.weight)


@pytest.mark.parametrize("options", [{}, {"threshold": 0.7}, {"kendall": 0.5}, {"preset": "paper"}])
@pytest.mark.parametrize("genes", [2, 300])
def test_constant_genes_give_an_empty_network_with_every_column(network, options, genes):
    with pytest.warns(CybridgeWarning, match="No pair|no network"):
        empty = engnet(frame(np.full((genes, 20), 0.1)), **options)
    assert empty.edges.dtypes.equals(network.edges.dtypes)
    assert empty.edges.empty
    assert len(empty.genes) == genes
    assert empty.to_igraph().vcount() == len(empty.to_networkx()) == 0


def test_one_gene_is_refused():
    with pytest.raises(InputError, match="gene"):
        engnet(pd.DataFrame([np.arange(10.0)], index=["a"]))
