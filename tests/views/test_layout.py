from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree

from cybridge.views import term_view, views
from cybridge.views.discs import Discs
from cybridge.views.layout import LETTER, LINE, ends, wrap
from cybridge.views.packing import pack
from tests.cytoscape.made_up import made_up


def assert_no_overlap(view):
    rule = view.style.node["size"]
    places = view.nodes[["x", "y"]].to_numpy()
    radius = np.interp(view.nodes[rule.column].astype(float).fillna(0), *np.transpose(rule.points)) / 2
    a, b = KDTree(places).query_pairs(2 * radius.max(), output_type="ndarray").T
    assert (np.linalg.norm(places[a] - places[b], axis=1) >= radius[a] + radius[b]).all()


@given(st.integers(2, 250), st.integers(0, 25), st.integers(0, 300), st.integers(0, 99))
def test_nodes_and_regions_never_overlap(genes, modules, extra, seed):
    view = views(made_up(genes, modules, extra, seed=seed))["network"]
    assert_no_overlap(view)
    for a, b in combinations(view.regions, 2):
        assert np.hypot(a.x - b.x, a.y - b.y) > a.radius + b.radius


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("phosphatidylinositol-3-phosphate binding", ("phosphatidylinositol-", "3-phosphate binding")),
        ("positive regulation of the oligodendrogenesis pathway", ("positive regulation", "of the…")),
        ("12 · phosphatidylinositol kinase", ("12 · phosphatidylinositol", "kinase")),
    ],
)
def test_labels_break_between_words(text, lines):
    assert wrap(text, 16, 2) == lines


def test_no_real_view_piles_nodes_up(study):
    for view in [*views(study).values(), term_view(study, genes=True)]:
        assert_no_overlap(view)


def test_each_module_lies_in_its_own_disc(study):
    view = views(study)["network"]
    for (_, genes), region in zip(view.nodes.groupby("module", dropna=False), view.regions, strict=True):
        assert np.hypot(genes.x - region.x, genes.y - region.y).max() < region.radius


def test_linked_genes_lie_much_closer_than_others_of_their_module(study):
    view = views(study)["network"]
    places = (view.nodes.x + 1j * view.nodes.y).to_numpy()
    source, target = ends(view.nodes.index, view.edges[view.edges.span == "within"])
    shuffled = view.nodes.assign(place=places).groupby("module", dropna=False).place
    shuffled = shuffled.transform(np.random.default_rng(0).permutation).to_numpy()
    assert np.abs(places[source] - places[target]).mean() < 0.6 * np.abs(shuffled[source] - shuffled[target]).mean()


def test_a_chain_is_laid_out_in_short_steps():
    order = np.random.default_rng(0).permutation(400)
    places = Discs(np.zeros(400, int), order[:-1], order[1:], np.ones(399)).place
    assert len(set(places.round(6))) == 400
    assert np.abs(np.diff(places[order])).mean() < 1.8


def test_labels_of_3000_genes_do_not_collide_and_some_can_be_read_unzoomed():
    nodes = views(made_up(3000, 20, 1000))["network"].nodes
    for layer, labels in nodes.groupby("layer"):
        half = (labels.label.str.len() * labels.label_size * LETTER / 2).to_numpy()
        x, y, font = labels.x.to_numpy(), labels.y.to_numpy(), labels.label_size.to_numpy()
        touching = (np.abs(x - x[:, None]) < half + half[:, None]) & (np.abs(y - y[:, None]) < font * LINE)
        assert touching.sum() == len(labels)
        if layer:
            under = (np.abs(nodes.x.to_numpy() - x[:, None]) < half[:, None]) & (
                np.abs(nodes.y.to_numpy() - (y + 21 + font * LINE / 2)[:, None]) < font[:, None] * LINE / 2 + 11
            )
            assert not under.any()
            assert len(labels) >= 20
            assert font.min() * min(1400 / np.ptp(nodes.x), 900 / np.ptp(nodes.y)) >= 9


@pytest.mark.parametrize("modules", [0, 6])
def test_the_same_study_gives_the_same_picture(modules):
    first, second = (views(made_up(300, modules))["network"].nodes for _ in range(2))
    assert first[["x", "y"]].equals(second[["x", "y"]])


def test_many_small_discs_round_a_few_large_ones_fill_one_field():
    rng = np.random.default_rng(0)
    radii = np.r_[rng.uniform(300, 600, 6), rng.uniform(15, 40, 144)]
    centres = pack(radii, np.full(150, 300 + 40j), np.zeros((150, 150)), gap=30)
    a, b = np.triu_indices(150, 1)
    assert (np.abs(centres[a] - centres[b]) >= radii[a] + radii[b] + 30).all()
    assert np.ptp(centres.real) < 2 * np.ptp(centres.imag)
