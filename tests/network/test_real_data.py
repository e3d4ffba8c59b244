"""The authors' answers, the paper's tables, and what the default preset makes of real matrices."""

import numpy as np
import pandas as pd
import pytest

from cybridge.network import engnet, score_edges, topology
from cybridge.preparation import prepare
from cybridge.reading import read_expression


@pytest.fixture(scope="module")
def spellman(shared):
    return pd.read_csv(shared / "data/expression/spellman_engnet_5521.csv.gz", index_col=0)


def by_pair(edges):
    return edges.set_axis(
        pd.MultiIndex.from_arrays(np.sort(edges.iloc[:, :2].to_numpy(dtype=str), axis=1).T)
    ).sort_index()


def test_the_ensemble_is_the_authors(shared, spellman):
    network = engnet(spellman, preset="paper", keep_ensemble=True)
    ours = by_pair(network.ensemble)
    theirs = by_pair(pd.read_csv(shared / "answers/engnet_spellman/ensemble_0.7.tsv.gz", sep="\t"))
    assert len(ours) == 33_715
    assert ours.index.equals(theirs.index)
    for name in ("spearman", "kendall", "nmi"):
        np.testing.assert_allclose(ours[name].abs(), theirs[name], atol=1e-6, rtol=0)
    forest = network.edges.weight[network.edges.kind == "tree"]
    assert (len(forest), round(forest.sum(), 2)) == (3020, 2310.70)


KNOWN = {
    0.7: [(5371, 455_737), (2581, 14_770), (2684, 26_633), (3123, 33_715)],
    0.8: [(4180, 88_489), (532, 586), (1070, 4518), (1054, 2811)],
    0.9: [(1375, 3469), (8, 4), (1032, 4398), (258, 245)],
}


@pytest.mark.parametrize("threshold", KNOWN)
def test_known_counts(spellman, threshold):
    for method, expected in zip(["spearman", "kendall", "nmi", "ensemble"], KNOWN[threshold], strict=True):
        network = engnet(spellman, preset="paper", threshold=threshold, method=method)
        assert ((network.genes.degree > 0).sum(), len(network.edges)) == expected


@pytest.mark.parametrize(
    ("method", "row"), [("kendall", [0.262, 5.406, 22, 0.004, 1.529]), ("nmi", [0.282, 6.947, 28, 0.007, 0.958])]
)
def test_the_papers_table_of_topology(spellman, method, row):
    figures = topology(engnet(spellman, preset="paper", method=method))
    names = ["clustering_coefficient", "path_length", "diameter", "density", "gamma"]
    assert [round(figures[name], 3) for name in names] == row


@pytest.mark.parametrize(
    "name",
    [
        "all_leukemia.tsv.gz",
        "cheng.tsv.gz",
        "gasch_stress.tsv.gz",
        "osteosarcoma_counts.csv.gz",
        "pickrell_counts.tsv.gz",
        "spellman_all77.tsv.gz",
        "spellman_engnet_5521.csv.gz",
    ],
)
def test_every_matrix_gives_a_network_to_explore(shared, name):
    network = engnet(prepare(read_expression(shared / "data/expression" / name)))
    edges, genes = network.edges, network.genes
    assert 0.5 <= len(edges) / len(genes) <= 3
    assert (genes.degree > 0).mean() > 0.2
    assert genes.hub.sum() > 100
    assert (np.sign(edges.spearman) * edges.plain_spearman > 0.3).mean() > 0.97
    assert network.chance_share <= 0.05 or name == "cheng.tsv.gz"


def test_the_default_beats_as_many_top_spearman_pairs(shared):
    expression = prepare(read_expression(shared / "data/expression/all_leukemia.tsv.gz"))
    reference = pd.read_csv(shared / "data/reference/human_humannet_v1_top10pct.tsv.gz", sep="\t")
    reference = reference.iloc[:, :2].set_axis(["source", "target"], axis=1)
    ours, plain = engnet(expression), engnet(expression, method="spearman", damping=1, local_scaling=0)
    assert len(ours.edges) == pytest.approx(len(plain.edges), rel=0.2)
    assert score_edges(ours, reference)["precision"] > 2.5 * score_edges(plain, reference)["precision"]
