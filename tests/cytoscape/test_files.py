import io
import json
from dataclasses import replace

import networkx
import pandas as pd
import pytest

from cybridge.cytoscape import check_cx2, export, handover_files
from cybridge.cytoscape.exporting import _graphml
from cybridge.errors import CybridgeError
from cybridge.genesets import enrich_lists
from cybridge.views.gene_views import network_view
from tests.cytoscape.made_up import ODD_NAMES, made_up


def test_graphml_keeps_names_types_and_edges(tmp_path):
    odd = made_up(names=ODD_NAMES)
    graph = networkx.read_graphml(export(odd, tmp_path / "genes.graphml"))
    assert list(graph)[:9] == ODD_NAMES[:9] and graph.number_of_edges() == len(odd.network.edges)
    gene, edge = odd.genes.iloc[20], odd.network.edges.iloc[30]
    assert [graph.nodes[gene.name][name] for name in ("module", "hub")] == [gene.module, gene.hub]
    assert graph.edges[edge.source, edge.target]["spearman"] == pytest.approx(edge.spearman, abs=1e-6)


def test_graphml_keeps_gaps_and_whole_numbers_and_replaces_control_characters():
    view = network_view(made_up(names=ODD_NAMES))
    columns = {
        "flag": pd.array([True, None, False], "boolean"),
        'a "b" <c>': pd.array([2**60 + 1, None, -3], "Int64"),
        "real": [2.0, float("inf"), 1e-300],
        "text": [' id="n1" attr.type="x"\x00\uffff', None, "None"],
        "list": [("a", "b"), (), ("c",)],
    }
    nodes = pd.DataFrame(columns, index=["n1", "a\x0bb", "<&>"])
    edges = pd.DataFrame({"source": ["<&>"], "target": ["n1"], "votes": [3], "kind": [None]})
    graph = networkx.parse_graphml(_graphml(replace(view, nodes=nodes, edges=edges, title="a\x01")))
    first = ["n1", True, 2**60 + 1, 2.0, ' id="n1" attr.type="x"\ufffd\ufffd', "a|b"]
    assert repr(graph.nodes["n1"]) == repr(dict(zip(["name", *columns], first, strict=True)))
    assert graph.nodes["a\ufffdb"] == {"name": "a\ufffdb"}
    assert list(graph.nodes["<&>"].values()) == ["<&>", False, -3, 1e-300, "None", "c"]
    assert repr(list(graph.edges(data=True))) == repr([("n1", "<&>", {"votes": 3})])
    assert len(networkx.parse_graphml(_graphml(replace(view, nodes=nodes, edges=edges[:0])))) == 3


def test_sif_is_not_thinned(tmp_path):
    large = made_up(1500, 3, 19_500)
    lines = export(large, tmp_path / "genes.sif").read_text().splitlines()
    assert len(lines) > 20_000
    assert lines == [f"{edge.source}\tco-expression\t{edge.target}" for edge in large.network.edges.itertuples()]


def test_every_view_can_be_exported(study, tmp_path):
    for view in ("terms", "modules"):
        assert len(networkx.read_graphml(export(study, tmp_path / f"{view}.graphml", view=view))) > 1
    check_cx2(json.loads(export(study, tmp_path / "one.cx2", module=1, style="hubs").read_bytes()))
    elements = json.loads(export(study, tmp_path / "genes.cyjs").read_bytes())["elements"]
    names = {node["data"]["id"]: node["data"]["name"] for node in elements["nodes"]}
    assert [names[edge["data"]["source"]] for edge in elements["edges"]] == list(study.network.edges.source)
    assert "kendall" in elements["edges"][0]["data"]


@pytest.mark.parametrize(("name", "message"), [("a.txt", "End the name in"), ("no/a.sif", "cannot be written")])
def test_a_bad_path_is_explained(tmp_path, name, message):
    with pytest.raises(CybridgeError, match=message):
        export(made_up(), tmp_path / name)


def test_cluego_and_enrichmentmap_get_a_file_for_each_module(study):
    files, rows = handover_files(study), study.enrichment.table.query("module == 1")
    assert len(files["cluego/module_1.txt"].splitlines()) == study.module_table["size"][1]
    assert len(files["cluego/background.txt"].splitlines()) == len(study.genes)
    table = pd.read_table(io.StringIO(files["enrichmentmap/module_1.txt"]))
    assert list(table.iloc[:, 0]) == list(rows.term) and set(table.iloc[:, 4]) == {1}
    assert list(table.iloc[:, 3]) == pytest.approx(list(rows.p_adjusted), rel=1e-5)
    assert list(table.iloc[:, 5].str.count(",") + 1) == list(rows["count"])


def test_names_of_lists_and_genes_cannot_escape(study):
    genes = list(study.enrichment.terms.genes.iloc[0])
    files = handover_files(enrich_lists({"../Up": genes, "../up": genes}, study.annotations))
    assert list(files) == ["enrichmentmap/list__Up.txt", "enrichmentmap/list__up_2.txt"]
    assert "'=1+1\n" in handover_files(made_up(names=ODD_NAMES))["cluego/background.txt"]
