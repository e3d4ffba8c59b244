"""What was seen to go wrong in Cytoscape Desktop 3.10.3, with a double that goes wrong in the same ways."""

import io
import json
from pathlib import Path
from xml.etree import ElementTree

import networkx
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

from cybridge.analyses import enrich
from cybridge.cytoscape import attach, export, pictures, push
from cybridge.errors import CybridgeWarning, CytoscapeError, InputError
from cybridge.views import module_colour, views
from tests.cytoscape import painting
from tests.cytoscape.made_up import made_up

STYLE_FILES = Path(__file__).parents[2] / "cytoscape_styles"


@pytest.fixture(scope="module")
def small():
    return made_up()


def apply_file(cytoscape, name, suid):
    loading = json.dumps({"file": str(STYLE_FILES / f"{name}.xml")})
    (title,) = cytoscape.answer("POST", "/v1/commands/vizmap/load file", {}, loading)[1]["data"]
    cytoscape.answer("GET", f"/v1/apply/styles/{title}/{suid}", {}, "")


def test_every_kind_of_style_keeps_details_and_shows_a_selected_pie(cytoscape, study):
    pushed = push(study, view="terms")
    for restyle in (lambda: None, lambda: pushed.set_style("pies"), lambda: apply_file(cytoscape, "pies", pushed.suid)):
        restyle()
        assert cytoscape.look(pushed.suid, "NETWORK_FORCE_HIGH_DETAIL") == "true"
        for row in cytoscape.networks[pushed.suid].nodes[:5]:
            pie, node = (
                float(cytoscape.look(pushed.suid, f"NODE_{one}", row)) for one in ("CUSTOMGRAPHICS_SIZE_1", "SIZE")
            )
            assert pie / node == pytest.approx(0.65, abs=0.01)


def test_the_new_view_is_in_front_and_fitted_to_its_captions_and_legend(cytoscape, small):
    answer = cytoscape.answer

    def with_a_click_on_another(method, path, *rest):
        found = answer(method, path, *rest)
        if (method, path) == ("POST", "/v1/networks"):
            cytoscape.add("mine")
        return found

    cytoscape.answer = with_a_click_on_another
    pushed = push(small)
    network = cytoscape.networks[pushed.suid]
    assert cytoscape.front == pushed.suid and not network.loading
    assert network.window == painting.bounds(network) and network.window[1] < pushed.view.nodes.y.min()


def test_a_view_that_cannot_be_fitted_is_kept(cytoscape, small):
    cytoscape.faults["POST /v1/commands/annotation/list"] = "drop"
    with pytest.warns(CybridgeWarning, match="Fit Content"):
        assert [push(small).suid] == list(cytoscape.networks)


def test_a_picture_waits_for_the_repaint_and_has_no_blank_margins(cytoscape, small, monkeypatch):
    pushed = push(small)
    left, top, right, bottom = painting.drawn_box(cytoscape.networks[pushed.suid])
    pixels = np.asarray(Image.open(io.BytesIO(pushed.image(height=200).data)))
    assert not (pixels == painting.GLITCH).all(axis=2).any()
    assert 0.9 < (pixels == 128).mean() < 1 and 190 < len(pixels) <= 200
    x, y, width, height = map(float, ElementTree.fromstring(pushed.image(format="svg").data).get("viewBox").split())
    assert (x, y, x + width, y + height) == pytest.approx((left - 5, top - 5, right + 5, bottom + 5), abs=5.5)
    page, points = PdfReader(io.BytesIO(pushed.image(format="pdf").data)).pages[0].mediabox, 612 / painting.WINDOW[0]
    on_page = np.array([page.left, 792 - page.top, page.right, 792 - page.bottom], float) / points
    assert on_page == pytest.approx([x, y, x + width, y + height], abs=2)
    monkeypatch.setattr(pictures, "PAINT_PAUSES", (0, 0))
    pushed.set_style("hubs")
    with pytest.raises(CytoscapeError, match="keeps repainting"):
        pushed.image()


def test_discs_are_pale_in_an_svg_and_go_with_one_deletion(cytoscape, small):
    pushed = push(small)
    network = cytoscape.networks[pushed.suid]
    discs = ElementTree.fromstring(pushed.image(format="svg").data)[: len(pushed.view.regions)]
    assert min(min(bytes.fromhex(disc.get("fill")[1:])) for disc in discs) >= 229
    (group,) = (one for one in network.annotations if one["type"].endswith("GroupAnnotation"))
    other = cytoscape.networks[push(small).suid]
    cytoscape.answer("POST", "/v1/commands/annotation/delete", {}, json.dumps({"uuidOrName": group["uuid"]}))
    assert {one["name"] for one in network.annotations} == {"cybridge legend"}
    assert "cybridge region" in {one["name"] for one in other.annotations}


def test_a_cyjs_file_takes_its_colours_from_the_style_file(cytoscape, small, tmp_path):
    text = export(small, tmp_path / "genes.cyjs").read_text()
    suid = cytoscape.answer("POST", "/v1/networks", {}, text)[1]["networkSUID"]
    apply_file(cytoscape, "modules", suid)
    row = cytoscape.networks[suid].nodes[0]
    assert cytoscape.look(suid, "NODE_FILL_COLOR", row) == module_colour(row["module"])


def test_a_graphml_file_gets_its_layout_back_from_a_style_file(small, tmp_path):
    graph, style = networkx.read_graphml(export(small, tmp_path / "genes.graphml")), STYLE_FILES / "positions.xml"
    for axis in "xy":
        path = f".//visualProperty[@name='NODE_{axis.upper()}_LOCATION']/passthroughMapping"
        column = ElementTree.parse(style).find(path).get("attributeName")
        assert dict(graph.nodes(data=column)) == views(small)["network"].nodes[axis].to_dict()


def test_a_hub_shows_on_any_colour_by_its_shape(cytoscape, study):
    suid = push(study).suid
    apply_file(cytoscape, "modules", suid)
    nodes = cytoscape.networks[suid].nodes
    shapes = {(row["module_hub"], cytoscape.look(suid, "NODE_SHAPE", row).lower()) for row in nodes}
    assert shapes == {(True, "diamond"), (False, "ellipse")}


def test_a_new_legend_is_drawn_as_the_first_was_and_leaves_no_style_behind(cytoscape, small):
    def swatches():
        names = ("shapeType", "x", "y", "fillColor", "fillOpacity", "edgeColor", "edgeThickness")
        shapes = [one for one in network.annotations if one["name"] == "cybridge legend" and "shapeType" in one]
        return [[one[name] for name in names] for one in shapes]

    pushed = push(small)
    network = cytoscape.networks[pushed.suid]
    first, borrowed = swatches(), network.style
    cytoscape.add("mine", style=borrowed)
    pushed.colour_by("degree")
    for name in ("hubs", "modules", "modules"):
        pushed.set_style(name)
    assert swatches() == first and set(cytoscape.styles) == {"default", borrowed, network.style}


def test_selecting_clears_the_edges(cytoscape, small):
    pushed = push(small)
    edge = cytoscape.networks[pushed.suid].tables["edge"][0]
    edge["selected"] = True
    pushed.select("G1")
    assert not edge["selected"]


def test_added_columns_are_known_after_attach(cytoscape, small):
    push(small).add_columns(pd.DataFrame({"log2_fold_change": 1.5, "Score": 3}, ["G1"]))
    again = attach(small)
    network = cytoscape.networks[again.suid]
    again.set_style("regulation")
    again.add_columns(pd.Series({"G2": 0.5}, name="score"))
    assert [row.get("score") for row in network.nodes[1:3]] == [None, 0.5]
    network.columns["by hand"], network.nodes[4]["by hand"], network.nodes[5]["by hand"] = "Double", -7.0, "NaN"
    attach(small).colour_by("by hand")
    assert "by hand +7" in [one.get("text") for one in network.annotations]
    with pytest.raises(InputError, match="already has"):
        again.add_columns(pd.Series({"G2": 0.5}, name="by hand"))


def test_titles_tell_the_views_apart_and_say_nothing_twice(cytoscape, study):
    genes = study.enrichment.terms.genes.iloc[0]
    titles = [push(study, view=view).title for view in ("terms", "terms-with-genes")]
    titles += [push(part).title for part in (enrich(genes, study), study.modules)]
    assert titles == [
        f"{study.title}: GO terms",
        f"{study.title}: GO terms and their genes",
        f"GO terms of {len(genes)} genes",
        "Modules",
    ]


def test_the_selected_module_opens_as_a_network_and_then_its_submodule(cytoscape, study):
    overview, members = push(study, view="modules"), study.modules.members()
    submodule = study.submodule_table.index[0]
    module = study.submodule_table.module[submodule]
    with pytest.raises(InputError, match="holds no module"):
        overview.open_module()
    cytoscape.select(["Module 1", "Module 2"])
    with pytest.raises(InputError, match="spans 1, 2"):
        overview.open_module()
    cytoscape.select([f"Module {module}"])
    opened = overview.open_module()
    assert {row["name"] for row in cytoscape.networks[cytoscape.front].nodes} == set(members[module])
    cytoscape.select([members[submodule][0]])
    assert set(opened.open_module().view.nodes.index) == set(members[submodule])
    assert overview.open_module(module).suid == opened.suid == cytoscape.front and len(cytoscape.networks) == 3


def test_a_study_too_large_to_read_opens_with_its_modules(cytoscape):
    large = made_up(200, 45)
    genes = push(large, style="hubs")
    assert genes.view.key == "network" and attach(large).suid == genes.suid
    first = push(large)
    assert first.view.key == "modules" and attach(large).suid == first.suid == cytoscape.front
