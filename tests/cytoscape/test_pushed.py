import numpy as np
import pandas as pd
import pytest

from cybridge.analyses import enrich
from cybridge.cytoscape import push, send_to_cluego
from cybridge.errors import CybridgeError, CytoscapeError, InputError
from tests.cytoscape.made_up import made_up


def legend_texts(network):
    return [one["text"] for one in network.annotations if one["name"] == "cybridge legend" and "text" in one]


def best_row(study):
    return study.enrichment.terms.sort_values("p").iloc[0]


def test_a_selection_leads_to_its_term_network(cytoscape, study):
    pushed, best = push(study), best_row(study)
    assert pushed.selected_genes() == []
    cytoscape.select(best.genes)
    assert set(pushed.selected_genes()) == set(best.genes) & set(pushed.view.nodes.index)
    terms = push(enrich(pushed.selected_genes(), study))
    assert len(cytoscape.networks[terms.suid].nodes) > 0


def test_selecting_in_the_gene_network(cytoscape, study):
    pushed, best = push(study), best_row(study)
    nodes = pushed.view.nodes
    assert pushed.select(module=2) == pushed.selected_genes() == list(nodes.index[nodes.module.isin([2])])
    assert (
        set(pushed.select(term=best["name"].upper()))
        == set(pushed.select(term=best.term))
        >= set(best.genes) & set(nodes.index)
    )
    assert pushed.select(nodes.index[0].lower()) == [nodes.index[0]]
    assert pushed.select() == pushed.selected_genes() == []
    for mistake in ({"term": "GO:0"}, {"module": 999}, {"genes": ["nope"]}):
        with pytest.raises(InputError):
            pushed.select(**mistake)


def test_terms_and_modules_stand_for_their_genes(cytoscape, study):
    terms, overview, best = push(study, view="terms"), push(study, view="modules"), best_row(study)
    assert terms.select(term=best.term) == [best.term]
    assert terms.selected_genes() == list(best.genes)
    assert best.term in terms.select(module=best.module)
    assert f"Module {best.module}" in overview.select(term=best.term)
    assert overview.select(module=3) == ["Module 3"]
    assert overview.selected_genes() == list(study.genes.index[study.genes.module.isin([3])])


def test_a_new_style_brings_its_own_legend(cytoscape):
    pushed = push(made_up())
    network = cytoscape.networks[pushed.suid]
    regions = [one for one in network.annotations if one["name"] == "cybridge region"]
    assert "Module 1" in legend_texts(network)
    pushed.set_style("evidence")
    assert "evidence" in {mapping["mappingColumn"] for mapping in cytoscape.styles[network.style]["mappings"]}
    assert "Spearman and Kendall" in legend_texts(network) and "Module 1" not in legend_texts(network)
    assert regions and all(one in network.annotations for one in regions)


def test_a_new_style_spares_the_network_in_front(cytoscape):
    pushed = push(made_up())
    mine = cytoscape.add("mine", style="Marquee")
    pushed.set_style("evidence")
    pushed.colour_by("degree")
    assert cytoscape.networks[mine].style == "Marquee"


def test_own_columns_arrive_typed_and_can_colour_the_network(cytoscape):
    pushed = push(made_up())
    network = cytoscape.networks[pushed.suid]
    table = pd.DataFrame(
        {"log2_fold_change": [np.nan, 2.5, 1], "reads": [3, 4, 5], "tags": [["a"], [], []]}, ["G1", "G2", "other"]
    )
    pushed.add_columns(table)
    assert [network.columns[name] for name in table] == ["Double", "Integer", "List"]
    assert {name: network.nodes[1].get(name) for name in table} == {"log2_fold_change": None, "reads": 3, "tags": ["a"]}
    pushed.add_columns(pd.Series({"G2": 0.5}, name="reads"))
    assert network.columns["reads"] == "Double" and [row.get("reads") for row in network.nodes[1:3]] == [None, 0.5]
    pushed.set_style("regulation")
    assert "log2 fold change +2" in legend_texts(network)
    pushed.colour_by("reads")
    assert "reads +0.5" in legend_texts(network)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (pd.DataFrame({"Degree": [1]}, ["G1"]), "is taken"),
        (pd.DataFrame({"a": [1], "A": [2]}, ["G1"]), "is taken"),
        (pd.DataFrame({"notes": [1]}, ["G1"]), "already has a column"),
        (pd.DataFrame({"a": [1]}), "No row matches"),
        (pd.DataFrame({"a": [1, 2]}, ["G1", "G1"]), "several rows"),
    ],
)
def test_columns_never_overwrite_others(cytoscape, table, message):
    pushed = push(made_up())
    cytoscape.networks[pushed.suid].columns["Notes"] = "String"
    cytoscape.requests.clear()
    with pytest.raises(InputError, match=message):
        pushed.add_columns(table)
    assert all(method == "GET" for method, _, _ in cytoscape.requests)


def test_images_and_sessions_are_saved_but_never_over_other_files(cytoscape, tmp_path):
    pushed = push(made_up())
    assert pushed.image(height=60)._repr_png_().startswith(b"\x89PNG")
    assert pushed.image(tmp_path / "view.svg")._repr_svg_() == (tmp_path / "view.svg").read_text()
    assert pushed.save_session(tmp_path / "work") == tmp_path / "work.cys"
    (tmp_path / "mine.png").write_text("mine")
    with pytest.raises(CybridgeError, match="exists"):
        pushed.image(tmp_path / "mine.png")
    with pytest.raises(InputError, match="exists"):
        pushed.save_session(tmp_path / "work.cys")
    with pytest.raises(CytoscapeError, match="folder must exist"):
        pushed.save_session(tmp_path / "no" / "work")


def test_a_closed_network_is_named(cytoscape):
    pushed = push(made_up())
    cytoscape.networks.clear()
    with pytest.raises(CytoscapeError, match="no longer open"):
        pushed.selected_genes()


def test_modules_go_to_cluego_as_clusters(cytoscape):
    small = made_up()
    with pytest.raises(CytoscapeError, match="App Store"):
        send_to_cluego(small, "human")
    cytoscape.cluego = True
    with pytest.raises(InputError, match="Homo Sapiens, Mus Musculus"):
        send_to_cluego(small, "yeast")
    assert send_to_cluego(small, "mouse", [2, 4]) == "ClueGO log"
    sent = {path.removeprefix("/v1/apps/cluego/cluego-manager/"): body for _, path, body in cytoscape.requests}
    assert sent["cluster/upload-ids-list/2"] == list(small.genes.index[small.genes.module.isin([4])])
    assert sent["ontologies/set-ontologies"] == ["3;Ellipse"]
    assert {
        "organisms/set-organism/Mus Musculus",
        "cluster/set-analysis-properties/1/Ellipse/#E69F00/3/4/false",
    } <= set(sent)
