"""Genes of interest."""

import json
from pathlib import Path

import pandas as pd
import pytest

from cybridge.cytoscape import export
from cybridge.errors import CybridgeWarning, InputError
from cybridge.options.cytoscape import ViewOptions
from cybridge.views import choose_view, gene_view
from cybridge.views.legend import legend
from tests.cytoscape.made_up import made_up
from tests.views.test_views import assert_drawable, pairs


def marked(view):
    return set(view.nodes.index[view.nodes.role == "focus"])


def chosen(study, gene):
    return choose_view(study, ViewOptions.parse({"gene": gene}))


def test_genes_are_marked_among_their_neighbours_in_their_modules(study):
    genes = study.genes.sort_values("degree").groupby("module").tail(1).index[-3:].tolist()
    view, every = gene_view(study, [gene.lower() for gene in genes]), pairs(study.network.edges)
    shown = set().union(*(pair for pair in every if pair & set(genes)))
    assert marked(view) == set(genes) and set(view.nodes.index) == shown
    assert pairs(view.edges) == {pair for pair in every if pair <= shown}
    for gene, module in study.genes.module[genes].items():
        assert f"{gene} in module {module}" in view.note
        assert any(region.caption[0].startswith(f"{module} ·") for region in view.regions)
    assert view.key == gene_view(study, genes[::-1]).key != gene_view(study, genes[:2]).key
    assert_drawable(view)


def test_genes_that_are_unknown_or_have_no_edge_are_named(study):
    hub, alone = study.genes.degree.idxmax(), study.genes.degree.idxmin()
    with pytest.warns(CybridgeWarning, match="500 genes analysed, so left out: nope, never"):
        view = gene_view(study, [hub, "nope", alone, "never"])
    links = view.edges[view.edges.kind == "link"]
    assert f"No EnGNet edge at {alone};" in view.note and marked(view) == {hub, alone}
    assert len(links) == 5 and all(alone in pair for pair in pairs(links))
    assert list(gene_view(study, alone).edges.kind).count("link") == 10
    with pytest.raises(InputError, match="none of the genes nope, never"):
        gene_view(study, ["nope", "never"])


def test_every_style_marks_them_and_says_so(compared):
    view = gene_view(compared, compared.genes.degree.idxmax())
    for style in view.styles:
        assert "Gene of interest" in [entry["label"] for entry in legend(view, style)], style.name


def test_their_own_edges_are_the_last_to_be_thinned(monkeypatch):
    small = made_up(60, 2, 400)
    own = {pair for pair in pairs(small.network.edges) if pair & {"G5", "G50"}}
    monkeypatch.setitem(gene_view.__globals__, "MOST_EDGES", len(own))
    assert pairs(gene_view(small, ["G5", "G50"]).edges) == own


def test_genes_come_as_text_in_any_container_or_in_a_file(write):
    small, file = made_up(20, names=["ARG5,6", "7157"]), write("gene\nG3\ng4\n")
    for genes in (["G3", "G4"], pd.Index(["G3", "G4"]), {"G3", "G4"}, "G3, G4", file, str(file), [file, "G3"]):
        assert marked(chosen(small, genes)) == {"G3", "G4"}
    assert marked(chosen(small, "ARG5,6")) == {"ARG5,6"} and marked(chosen(small, 7157)) == {"7157"}
    nodes = json.loads(export(small, file.with_suffix(".cx2"), gene=file).read_bytes())[4]["nodes"]
    assert [node["v"]["name"] for node in nodes if node["v"].get("role") == "focus"] == ["G3", "G4"]
    with pytest.raises(InputError, match="lists no genes"):
        chosen(small, [])
    for absent in (Path("absent.txt"), "absent.txt"):
        with pytest.raises(InputError, match=r"absent\.txt") as refusal:
            chosen(small, absent)
        assert "no gene" not in str(refusal.value)


def test_a_text_in_a_list_is_no_file_nor_is_the_name_of_a_gene(write, monkeypatch):
    small, file = made_up(20), write("G3\n", "G4")
    with pytest.raises(InputError, match="no gene"):
        chosen(small, [str(file)])
    monkeypatch.chdir(file.parent)
    assert marked(chosen(small, "G4")) == {"G4"}
