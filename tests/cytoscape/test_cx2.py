import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from cybridge.cytoscape import check_cx2, to_cx2
from cybridge.errors import InputError
from cybridge.views import module_colour, term_view, views
from cybridge.views.columns import distinct, records
from tests.cytoscape.made_up import ODD_NAMES, made_up
from tests.cytoscape.reading import read_annotations


def aspects(document):
    return {name: elements for aspect in document for name, elements in aspect.items()}


def test_every_view_in_every_style_is_strict_json_and_valid(study, compared):
    for view in [*views(study).values(), *views(compared).values(), term_view(study, genes=True)]:
        for style in view.styles:
            check_cx2(json.loads(json.dumps(to_cx2(view.styled(style.name)), allow_nan=False)))


def test_the_gene_network_holds_the_study(study):
    found = aspects(to_cx2(views(study)["network"]))
    nodes = {node["id"]: node["v"] for node in found["nodes"]}
    sent = {(nodes[edge["s"]]["name"], nodes[edge["t"]]["name"]): edge["v"] for edge in found["edges"]}
    assert len(sent) == len(study.network.edges)
    for edge in study.network.edges.itertuples():
        assert sent[edge.source, edge.target]["weight"] == pytest.approx(edge.weight, abs=1e-6)
        assert (sent[edge.source, edge.target]["sign"] == "negative") == (edge.spearman < 0)
    for node in nodes.values():
        assert node["degree"] == study.genes.degree[node["name"]]
        assert node.get("module", 0) == study.genes.module.fillna(0)[node["name"]]
    types = {name: column["d"] for name, column in found["attributeDeclarations"][0]["nodes"].items()}
    assert {
        "module": "integer",
        "hub": "boolean",
        "module_name": "string",
        "top_terms": "list_of_string",
    }.items() <= types.items()
    mappings = found["visualProperties"][0]["nodeMapping"]
    assert all(one["vp"] == module_colour(one["v"]) for one in mappings["NODE_BACKGROUND_COLOR"]["definition"]["map"])
    assert mappings["NODE_WIDTH"]["definition"]["attribute"] == "degree"


def test_each_view_carries_its_legend(study):
    for key, wanted in [("network", "Negative correlation"), ("terms", "Node size: significance"), ("modules", "1")]:
        items = aspects(to_cx2(views(study)[key]))["networkAttributes"][0]["__Annotations"]
        drawn = [dict(pair.split("=") for pair in item.split("|")) for item in items]
        assert any(wanted in one.get("text", "") for one in drawn if one["name"] == "cybridge legend")
        assert len({one["uuid"] for one in drawn}) == len(drawn)


def test_annotations_have_only_shapes_that_cytoscape_web_draws_and_no_black_outlines(compared):
    view = views(compared)["network"]
    nodes = view.nodes.assign(hub_change=np.resize(["gained", "lost", "kept"], len(view.nodes)))
    drawn = read_annotations(aspects(to_cx2(replace(view, nodes=nodes)))["networkAttributes"][0]["__Annotations"])
    shapes = [one for one in drawn if "shapeType" in one]
    assert {one["shapeType"] for one in shapes} == {"ELLIPSE", "TRIANGLE", "RECTANGLE"}
    assert {"▼", "◆"} <= {one.get("text") for one in drawn}
    assert all((one["edgeOpacity"] == "0.0") == (one["edgeThickness"] == "0.0") for one in shapes)


def test_with_more_lists_than_cytoscape_web_has_slices_each_term_gets_a_pie_of_its_own(study):
    view = views(study)["terms"]
    more = {f"share_{place}": "#000000" for place in range(len(view.style.pies) + 1, 18)}
    style = replace(view.style, pies={**view.style.pies, **more})
    assert "nodeBypasses" not in aspects(to_cx2(view))
    crowded = replace(view, nodes=view.nodes.assign(**dict.fromkeys(more, 0.0)), styles=(style,))
    check_cx2(document := to_cx2(crowded, annotated=False))
    for bypass, (_, shares) in zip(
        aspects(document)["nodeBypasses"], view.nodes[list(view.style.pies)].iterrows(), strict=True
    ):
        pie = bypass["v"]["NODE_CUSTOMGRAPHICS_1"]["properties"]
        assert dict(zip(pie["cy_dataColumns"], pie["cy_colors"], strict=True)) == {
            one: style.pies[one] for one in shares.index[shares > 0]
        }


def test_a_submodules_disc_is_painted_after_its_modules(study):
    """Both Cytoscapes paint the lowest z last, and the discs are opaque."""
    view = views(study)["network"]
    drawn = read_annotations(aspects(to_cx2(view))["networkAttributes"][0]["__Annotations"])
    z = {float(one["width"]): int(one["z"]) for one in drawn if one["canvas"] == "background"}
    outer, inner = ([z[round(2 * one.radius, 1)] for one in view.regions if one.depth == depth] for depth in (0, 1))
    assert max(inner) < min(outer)


def test_odd_names_arrive_unchanged():
    document = to_cx2(views(made_up(names=ODD_NAMES))["network"])
    check_cx2(document)
    assert [node["v"]["name"] for node in aspects(document)["nodes"]][: len(ODD_NAMES)] == ODD_NAMES


def test_columns_get_types_and_lose_their_gaps():
    table = pd.DataFrame(
        {
            "whole": pd.array([1, None], "Int64"),
            "big": [2**40, 0],
            "real": [np.inf, 0.5],
            "flag": [None, True],
            "words": [("a", "b"), ()],
            "numbers": [None, (np.int64(3),)],
            "kind": pd.Categorical(["x", None]),
            "mixed": ["a", 1],
        }
    )
    types, rows = records(table)
    assert list(types.values()) == [
        "integer",
        "long",
        "double",
        "boolean",
        "list_of_string",
        "list_of_integer",
        "string",
        "string",
    ]
    assert json.loads(json.dumps(rows)) == [
        {"whole": 1, "big": 2**40, "words": ["a", "b"], "kind": "x", "mixed": "a"},
        {"big": 0, "real": 0.5, "flag": True, "numbers": [3], "mixed": "1"},
    ]
    assert distinct(["Age", "age", "AGE"]) == ["Age", "age_2", "AGE_3"]


def style(found):
    return found["visualProperties"][0]


def ranges(found):
    return style(found)["edgeMapping"]["EDGE_WIDTH"]["definition"]["map"]


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda found: found["nodes"][0]["v"].update(degree=None), "type of the column"),
        (lambda found: found["nodes"][0]["v"].update(degree=1.5), "type of the column"),
        (lambda found: found["nodes"][0]["v"].update(degree=2**31), "type of the column"),
        (lambda found: found["nodes"][0]["v"].update(hub=1), "type of the column"),
        (lambda found: found["edges"][0]["v"].update(weight=float("nan")), "type of the column"),
        (lambda found: found["nodes"][0]["v"].update(new=1), "not declared"),
        (lambda found: found["nodes"][0].pop("x"), "no position"),
        (lambda found: found["nodes"][0].update(id=1), "distinct integers"),
        (lambda found: found["edges"][0].update(t=999), "ends at no node"),
        (lambda found: found["edges"].pop(), "miscounts"),
        (lambda found: found["status"][0].update(success=False), "status"),
        (lambda found: found["attributeDeclarations"][0]["nodes"].update(Hub={"d": "boolean"}), "only in case"),
        (lambda found: found["attributeDeclarations"][0]["nodes"].update(a={"d": "float"}), "no known type"),
        (lambda found: found["attributeDeclarations"][0]["nodes"].update(suid={"d": "long"}), "Cytoscape's own"),
        (lambda found: style(found)["default"]["node"].update(NODE_FILL_COLOR="#000000"), "known visual property"),
        (lambda found: style(found)["default"]["edge"].update(EDGE_LINE_STYLE="SOLID"), "cannot be"),
        (lambda found: style(found)["default"]["edge"].update(EDGE_OPACITY=200), "cannot be"),
        (lambda found: style(found)["nodeMapping"].pop("NODE_HEIGHT"), "mapped alike"),
        (lambda found: style(found)["nodeMapping"]["NODE_LABEL"]["definition"].update(attribute="no"), "not declared"),
        (
            lambda found: style(found)["nodeMapping"]["NODE_BACKGROUND_COLOR"]["definition"]["map"][0].update(v="1"),
            "entry",
        ),
        (lambda found: ranges(found).pop(0), "range below"),
        (lambda found: ranges(found)[1].pop("includeMax"), "bad range"),
    ],
)
def test_the_checker_names_each_fault(damage, fault):
    document = to_cx2(views(made_up(12))["network"])
    damage(aspects(document))
    with pytest.raises(InputError, match=fault):
        check_cx2(document)


@pytest.mark.parametrize("document", [None, [], {}, "text", [1, 2, 3]])
def test_the_checker_refuses_what_is_not_cx2_at_all(document):
    with pytest.raises(InputError):
        check_cx2(document)
