from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from cybridge.views import gene_view, module_view, term_view, views
from cybridge.views.discs import Discs
from cybridge.views.layout import GENE_SPACING, LETTER, LINE, ends, lay_out_genes, text_boxes, wrap
from cybridge.views.packing import pack
from tests.cytoscape.made_up import made_up


def assert_no_overlap(view):
    rule = view.style.node["size"]
    places = view.nodes[["x", "y"]].to_numpy()
    radius = np.interp(view.nodes[rule.column].astype(float).fillna(0), *np.transpose(rule.points)) / 2
    a, b = KDTree(places).query_pairs(2 * radius.max(), output_type="ndarray").T
    assert (np.linalg.norm(places[a] - places[b], axis=1) >= radius[a] + radius[b]).all()


@settings(max_examples=15)
@given(st.integers(2, 250), st.integers(0, 25), st.integers(0, 300), st.integers(0, 99))
def test_nodes_and_regions_never_overlap(genes, modules, extra, seed):
    view = views(made_up(genes, modules, extra, seed=seed))["network"]
    assert_no_overlap(view)
    for a, b in combinations(view.regions, 2):
        assert np.hypot(a.x - b.x, a.y - b.y) > a.radius + b.radius


@settings(max_examples=15)
@given(st.integers(1, 400), st.integers(1, 4), st.floats(0, 1), st.integers(0, 99))
def test_inner_discs_and_their_captions_lie_clear_in_their_outer_disc_and_hold_only_their_own(
    genes, modules, share, seed
):
    rng = np.random.default_rng(seed)
    outer, inside = pd.factorize(rng.integers(modules, size=genes))[0], rng.random(genes) < share
    smallest = outer.copy()
    smallest[inside] = outer.max() + 1 + pd.factorize((outer * 10 + rng.geometric(0.4, genes).clip(max=9))[inside])[0]
    pairs, captions = (
        tuple(rng.integers(genes, size=(2, genes))),
        ["1.a · a name of some length"] * (smallest.max() + 1),
    )
    layout = lay_out_genes(outer, smallest, pairs, np.ones(genes), captions, np.full(genes, 5), np.zeros(genes))
    assert np.all(pdist(np.c_[layout.places.real, layout.places.imag]) > 0.99 * GENE_SPACING)
    held = np.abs(layout.places[:, None] - layout.centres) < layout.radii
    assert (
        held == ((np.arange(len(captions)) == outer[:, None]) | (np.arange(len(captions)) == smallest[:, None]))
    ).all()
    for disc, parent in set(zip(smallest[inside], outer[inside], strict=True)):
        centre, radius, box = layout.centres[disc], layout.radii[disc], text_boxes(layout.captions, layout.fonts)[disc]
        caption = centre - 1j * (radius + box.imag / 2)
        assert abs(centre - layout.centres[parent]) + radius < layout.radii[parent]
        assert abs(caption - box / 2 - layout.centres[parent]) < layout.radii[parent]
        assert not np.any(
            (abs((layout.places - caption).real) < box.real / 2) & (abs((layout.places - caption).imag) < box.imag / 2)
        )


def test_each_submodule_has_a_disc_within_its_parents(study):
    members, seen = study.modules.members(), []
    for view in [views(study)["network"], *(module_view(study, one) for one in study.submodule_table.module.unique())]:
        for disc in (region for region in view.regions if region.depth):
            inside = np.hypot(view.nodes.x - disc.x, view.nodes.y - disc.y) < disc.radius
            seen.append(disc.caption[0].partition(" ·")[0])
            assert set(view.nodes.index[inside]) == set(members[seen[-1]]) & set(view.nodes.index)
    assert {one.count(".") for one in seen} == {1, 2}


def test_genes_of_interest_get_large_labels_even_side_by_side():
    nodes = (view := gene_view(made_up(30, 1), ["G1", "G2", "G3", "G4"])).nodes
    assert (nodes.label_size >= 20).equals(nodes.role == "focus")
    assert_no_overlap(view)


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
    outer = [region for region in view.regions if not region.depth]
    for (_, genes), region in zip(view.nodes.groupby("module", dropna=False), outer, strict=True):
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
