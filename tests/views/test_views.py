import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from cybridge.analyses import Evaluation
from cybridge.cytoscape import check_cx2, network_within, to_cx2, to_cytoscape_js
from cybridge.errors import InputError
from cybridge.genesets import enrich_lists
from cybridge.options.cytoscape import ViewOptions
from cybridge.views import CONDITIONS, choose_view, module_colour, module_view, term_view, views
from cybridge.views.legend import legend
from tests.cytoscape.made_up import made_up


def pairs(edges):
    return set(map(frozenset, zip(edges.source, edges.target, strict=True)))


def assert_drawable(view):
    check_cx2(to_cx2(view))
    assert len(to_cytoscape_js(view)["elements"]["nodes"]) == len(view.nodes)


def test_a_result_has_the_views_of_its_parts(study):
    assert list(views(study)) == ["network", "terms", "modules"]
    assert views(study)["network"] is views(study)["network"]
    for part, key in [(study.network, "network"), (study.enrichment, "terms"), (study.modules, "modules")]:
        assert list(views(part)) == [key]
        assert_drawable(views(part)[key])
    assert_drawable(module_view(study.modules, 1))


def test_a_module_has_one_colour_in_all_views(study):
    found = views(study)
    for key in ("network", "modules"):
        entries = [entry for entry in legend(found[key]) if "module" in entry]
        assert entries and all(entry["colour"] == module_colour(entry["module"]) for entry in entries)
    assert list(found["terms"].style.pies.values()) == [module_colour(int(one)) for one in study.enrichment.shares]


def test_genes_carry_their_best_terms(study):
    best = study.enrichment.significant.sort_values(["p_adjusted", "p"]).iloc[0]
    nodes = views(study)["network"].nodes
    members = nodes[nodes.index.isin(best.genes)]
    assert len(members) and all(terms[0] == best["name"] for terms in members.top_terms)
    assert set(members.module_name) == {study.module_table.name[best.module]}


def test_terms_are_sized_by_significance_and_leading_ones_stand_out(study):
    view, terms = views(study)["terms"], study.enrichment.terms.set_index("term")
    assert set(view.nodes.index) == set(terms.index)
    assert pairs(view.edges) == pairs(study.enrichment.links)
    np.testing.assert_allclose(view.nodes.significance, -np.log10(terms.p_adjusted[view.nodes.index]), atol=1e-3)
    assert view.nodes.label_size[view.nodes.leading].median() > view.nodes.label_size[~view.nodes.leading].max()
    np.testing.assert_allclose(view.nodes[list(view.style.pies)].sum(axis=1), 1, atol=0.01)


def test_terms_can_bring_their_genes(study):
    view = term_view(study, genes=True)
    annotated = study.enrichment.terms.explode("genes")
    assert pairs(view.edges[view.edges.kind == "annotation"]) == set(
        map(frozenset, zip(annotated.term, annotated.genes, strict=True))
    )
    assert (view.nodes[list(view.style.pies)].sum(axis=1) > 0).all()


def test_a_large_term_network_keeps_its_best_groups(study, monkeypatch):
    monkeypatch.setitem(term_view.__globals__, "MOST_GROUPS", 3)
    view, terms = term_view(study), study.enrichment.terms
    assert set(view.nodes.group) == set(terms.sort_values("p").group.unique()[:3])
    assert f"of {len(terms)} terms" in view.note
    assert_drawable(view)


def test_the_overview_has_traits_and_eigengene_correlations(study):
    view = views(study)["modules"]
    for row in study.traits.associations.itertuples():
        assert view.nodes.loc[f"Module {row.module}", f"trait_{row.trait}"] == row.effect
    edge = view.edges.iloc[0]
    a, b = (view.nodes.module[end] for end in (edge.source, edge.target))
    assert edge.correlation == pytest.approx(study.eigengenes.profiles[a].corr(study.eigengenes.profiles[b]))
    modules = study.genes.module.fillna(0)
    assert edge.network_edges == sum({modules[s], modules[t]} == {a, b} for s, t in pairs(study.network.edges))
    assert "significance_hours" in views(study)["network"].nodes


def test_a_crowded_overview_names_the_largest_modules_and_those_with_a_term():
    many = made_up(300, 60)
    naming = pd.DataFrame({"name": "x", "term": None, "p_adjusted": np.nan}, [str(one) for one in range(1, 61)])
    smallest = many.module_table["size"].idxmin()
    naming.loc[str(smallest), "term"] = "GO:1"
    nodes = views(replace(many, modules=replace(many.modules, naming=naming)))["modules"].nodes.set_index("module")
    named = nodes.label.str.contains("x")
    assert named.sum() == 40 and named[smallest]
    assert nodes["size"][named].drop(smallest).min() >= nodes["size"][~named].max()


def test_a_module_shows_all_its_genes_and_marks_their_strongest_links(study):
    view = module_view(study, 1)
    genes = study.genes.index[study.genes.module.isin([1])]
    links, real = view.edges[view.edges.kind == "link"], view.edges[view.edges.kind != "link"]
    assert set(view.nodes.index) == set(genes) == {*view.edges.source, *view.edges.target}
    assert pairs(real) == {pair for pair in pairs(study.network.edges) if pair <= set(genes)}
    correlation = study.expression.values.loc[genes].T.corr("spearman")
    for gene in genes.difference([*real.source, *real.target]):
        assert frozenset([gene, correlation[gene].drop(gene).abs().idxmax()]) in pairs(links)
    assert {"label": "Strongest link, not an EnGNet edge", "shape": "dotted"}.items() <= legend(view)[-3].items()
    assert_drawable(view)


def test_a_large_network_is_thinned_by_the_rule_and_keeps_its_degrees():
    large = made_up(2000, 5, 21_000)
    view, edges = views(large)["network"], large.network.edges
    left_out = edges.drop(view.edges.index)
    assert len(view.edges) == 20_000 and f"20,000 of {len(edges):,} edges" in view.note
    assert (
        set(left_out.kind) == {"hub"}
        and left_out.weight.max() <= view.edges.weight[view.edges.kind == "hub"].min() + 1e-6
    )
    assert view.nodes.degree.sum() == 2 * len(edges)


def test_a_network_can_be_thinned_to_a_size_and_says_so():
    content = network_within(made_up(600, 5, 600), 100_000)
    check_cx2(document := json.loads(content))
    assert 60_000 < len(content) <= 100_000
    assert "edges.tsv has the whole" in document[3]["networkAttributes"][0]["description"]
    with pytest.raises(InputError, match="No part"):
        network_within(made_up(), 1000)


def test_compared_conditions_have_their_own_style(compared):
    a, b = compared.comparison.conditions
    edges = compared.network.edges.copy()
    edges.loc[edges.index[:2], "condition"] = [a, b]
    view = views(replace(compared, network=replace(compared.network, edges=edges)))["network"]
    colours = {entry["label"]: entry["colour"] for entry in legend(view)}
    assert view.style.name == "conditions" and f"Up in {b}" in colours
    assert (colours[f"Edge of {a}"], colours[f"Edge of {b}"]) == CONDITIONS
    assert "preservation_z_summary" in views(compared)["modules"].nodes


def test_evaluation_figures_become_network_attributes():
    evaluated = replace(made_up(), evaluation=Evaluation(topology={"diameter": 7, "gamma": np.nan, "density": 0.25}))
    attributes = to_cx2(views(evaluated)["network"])[3]["networkAttributes"][0]
    assert (attributes["diameter"], attributes["density"], "gamma" in attributes) == (7, 0.25, False)


@pytest.mark.parametrize("modules", [0, 3])
def test_an_empty_network_says_so(modules):
    small = made_up(modules=modules)
    view = views(replace(small, network=replace(small.network, edges=small.network.edges[:0])))["network"]
    assert "No pair" in view.note
    assert_drawable(view)


def test_no_terms_and_no_modules_still_give_views(study):
    nothing = enrich_lists({"few": list(study.genes.index[::400])}, study.annotations, term_cutoff=1e-12)
    assert "No GO term" in term_view(nothing, genes=True).note
    assert_drawable(term_view(nothing))
    small = made_up()
    unassigned = replace(small.modules, labels=pd.Series(pd.NA, small.modules.labels.index, "Int64"))
    for view in views(replace(small, modules=unassigned)).values():
        assert_drawable(view)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"module": 99}, "numbered 1 to 4"),
        ({"gene": "nope"}, "no gene nope"),
        ({"view": "terms"}, "It has: network, modules"),
        ({"view": "terms-with-genes"}, "no GO terms"),
        ({"style": "pies"}, "Choose from: modules, hubs, evidence"),
        ({"module": 1, "gene": "G1"}, "only one"),
    ],
)
def test_a_view_that_cannot_be_made_is_explained(options, message):
    with pytest.raises(InputError, match=message):
        choose_view(made_up(), ViewOptions.parse(options))


def test_a_module_has_a_disc_for_each_submodule_and_marks_its_own_hubs(study):
    table, members = study.modules.table, study.modules.members()
    parent = table["parent"].value_counts().idxmax()
    view = choose_view(study, ViewOptions.parse({"module": parent}))
    assert_drawable(view)
    assert set(view.nodes.index[view.nodes.role == "hub"]) == set(table["hub_ids"][parent])
    for child in table.index[table["parent"] == parent]:
        (disc,) = (one for one in view.regions if one.caption[0].startswith(f"{child} ·"))
        inside = np.hypot(view.nodes.x - disc.x, view.nodes.y - disc.y) < disc.radius
        assert set(view.nodes.index[inside]) == set(members[child])
        assert set(choose_view(study, ViewOptions(module=child)).nodes.index) == set(members[child])
    with pytest.raises(InputError, match=r"no submodule 1\.zz\. Module 1 has"):
        choose_view(study, ViewOptions(module="1.zz"))


def test_a_hub_is_a_modules_top_gene_and_its_name_has_its_top_genes_beside_it(study):
    view = views(study)["network"]
    assert (view.nodes.role == "hub").equals(view.nodes.module_hub.rename("role"))
    assert all(study.module_table["hubs"][module][0] in text for module, text in view.names["module"].items() if module)
    assert set(views(study.network)["network"].nodes.role.dropna()) == {"engnet_hub"}
