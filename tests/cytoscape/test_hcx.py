"""The hierarchy, read by the rules of Cytoscape Web's viewer."""

import re
from dataclasses import replace

import networkx as nx
import pandas as pd
import pytest

from cybridge.cytoscape import check_cx2
from cybridge.cytoscape.document import own_aspects
from cybridge.cytoscape.hcx import hierarchy_cx2, subsystem_cx2
from cybridge.errors import InputError
from tests.cytoscape.made_up import ODD_NAMES, made_up


def lines_in_a_circle(label):
    """Web splits at spaces, and joins with commas what fits in 15 letters. It breaks at , and | in another way."""
    assert not re.search("[,|]", label)
    assert len(label) <= 90
    first, *words = label.split(" ")
    lines = [first]
    for word in words:
        lines[-1:] = [f"{lines[-1]}, {word}"] if len(lines[-1]) + 2 + len(word) <= 15 else [lines[-1], word]
    return [line.replace("\N{NO-BREAK SPACE}", " ").strip() for line in lines]


def circles(study):
    document = hierarchy_cx2(study, "http://host/share/token")
    check_cx2(document)
    aspects = own_aspects(document)
    nodes = pd.DataFrame([node["v"] for node in aspects["nodes"]])
    nodes["circle"] = pd.Series({one["id"]: one["v"]["NODE_LABEL"] for one in aspects["nodeBypasses"]})
    tree = nx.DiGraph((nodes.name[edge["s"]], nodes.name[edge["t"]]) for edge in aspects["edges"])
    return nodes.set_index("name"), tree


def test_circles_nest_as_the_modules_do(study):
    nodes, tree = circles(study)
    assert nx.is_arborescence(tree)
    assert nodes.index[nodes["HCX::isRoot"]].tolist() == [node for node, parents in tree.in_degree if not parents]
    assert len(study.submodule_table)
    members = nodes["HCX::memberNames"].map(set)
    for module, genes in study.modules.members().items():
        assert members[str(module)] == set(study.identity.labels[genes])
        (parent,) = tree.predecessors(str(module))
        assert parent == (str(module).rpartition(".")[0] or "all")
        assert members[str(module)] <= members[parent]


def test_a_large_circle_shows_its_name_without_stray_commas(study):
    names = pd.DataFrame({"name": ["a b c, d|e of the long-named process " * 3, "RNA"]}, ["1", "2"])
    nodes, _ = circles(replace(study, modules=replace(study.modules, naming=names)))
    assert lines_in_a_circle(nodes.circle["2"]) == ["2", "RNA"]
    assert lines_in_a_circle(nodes.circle["1"])[:2] == ["1", "a b c\u201a d\u00a6e of the"]


def test_among_hundreds_of_modules_every_label_is_large_enough_to_read():
    study = made_up(genes=2500, modules=240, extra=0, names=ODD_NAMES)
    names = pd.DataFrame({"name": "response to something"}, study.modules.table.index)
    nodes, _ = circles(replace(study, modules=replace(study.modules, naming=names)))
    modules = nodes.drop("all")
    radius = 300 * (0.75 * modules["size"] / nodes["size"]["all"]) ** 0.5
    assert (2.3 * radius / modules.circle.str.len().clip(upper=15)).min() >= 4.5
    assert [lines_in_a_circle(label)[0] for label in modules.circle] == list(modules.index)


def test_genes_that_share_a_symbol_are_two_circles():
    study = made_up(genes=12, modules=1)
    identity = replace(study.identity, symbols=pd.Series("SAME", study.identity.ids))
    nodes, _ = circles(replace(study, network=None, modules=replace(study.modules, identity=identity)))
    assert len(set(nodes["HCX::memberNames"]["1"])) == nodes["size"]["1"] > 1


@pytest.mark.parametrize("kind", ["root", "with submodules", "without", "comparison"])
def test_a_click_gives_a_network_whose_check_boxes_cover_its_edges_in_their_colours(study, compared, kind):
    nested = study.submodule_table
    node = {"root": "all", "with submodules": nested.parent.iloc[0], "without": nested.index[-1]}.get(kind, "1")
    study = compared if kind == "comparison" else study
    document = subsystem_cx2(study, node)
    check_cx2(document)
    aspects = own_aspects(document)
    assert not {one["v"]["name"] for one in aspects["nodes"]} & set(study.identity.labels), "Web would move them"
    (widget,), (style,) = aspects["filterWidgets"], aspects["visualProperties"]
    colours = style["edgeMapping"]["EDGE_LINE_COLOR"]["definition"]
    assert (widget["appliesTo"], widget["attributeName"], colours["attribute"]) == ("edge", *["interaction"] * 2)
    kinds = {edge["v"]["interaction"] for edge in aspects["edges"]}
    assert kinds == {box["criterion"] for box in widget["filter"]} == {one["v"] for one in colours["map"]}
    if kind == "with submodules":
        fills = style["nodeMapping"]["NODE_BACKGROUND_COLOR"]["definition"]["map"]
        assert [one["v"].split()[0] for one in fills] == list(nested.index[nested.parent == node])
        assert all(one in colours["map"] for one in fills)
    if kind == "comparison":
        assert "Edge without a significant change" in kinds


def test_a_result_without_modules_has_no_hierarchy():
    with pytest.raises(InputError, match="no modules"):
        hierarchy_cx2(made_up(modules=0), "http://host")
