import json
import typing
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from cybridge import report
from cybridge.cytoscape import to_cx2, to_cytoscape_js
from cybridge.cytoscape.annotations import extent, legend_annotations, region_annotations
from cybridge.cytoscape.desktop_style import style_files, to_rest
from cybridge.options.cytoscape import StyleName
from cybridge.views import CONDITIONS, DOWN, GREY, UP, module_colour, module_view, views
from cybridge.views.styles import STYLES
from tests.browser import browser, page  # noqa: F401

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protanopia": [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    "deuteranopia": [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    "tritanopia": [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
}


def channels(colour):
    return [int(colour[at : at + 2], 16) for at in (1, 3, 5)]


def closest(colours, vision):
    """The smallest CIE76 distance between any two colours."""
    rgb = np.array([channels(colour) for colour in colours]) / 255
    linear = (np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ np.transpose(vision)).clip(0, 1)
    xyz = linear @ np.transpose([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    xyz /= [0.9505, 1, 1.089]
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return pdist(np.c_[116 * y, 500 * (x - y), 200 * (y - z)]).min()


@pytest.mark.parametrize("vision", VISIONS.values(), ids=VISIONS)
def test_colours_stay_apart_for_colour_blind_eyes(vision):
    assert closest([module_colour(module) for module in range(1, 16)], vision) > 16
    assert closest([module_colour(module) for module in range(1, 41)], vision) > 9.9
    assert closest([UP, DOWN, GREY], vision) > 30
    assert closest([*CONDITIONS, GREY], vision) > 20


def test_the_style_files_are_current():
    folder = Path(__file__).parents[2] / "cytoscape_styles"
    on_disk = {file.name: file.read_text("utf-8") for file in folder.glob("*.xml")}
    assert on_disk == style_files(), "run: python scripts/make_styles.py"


def test_every_style_can_be_asked_for():
    assert typing.get_args(StyleName) == tuple(STYLES)


def test_desktop_styles_use_only_names_and_spellings_that_cytoscape_lists(shared):
    lines = [json.loads(line) for line in (shared / "cytoscape/recorded.jsonl").read_text("utf-8").splitlines()]
    answers = {line["path"]: line["response"] for line in lines if line["method"] == "GET"}
    known = {default["visualProperty"] for default in answers["/v1/styles/default/defaults"]["defaults"]}
    (sample,) = (line["file_text"] for line in lines if line["case"] == "vizmap xml: valid")
    forms = {(part.tag, *sorted(part.attrib)) for part in ElementTree.fromstring(sample).iter()}
    for name, style in STYLES.items():
        body = to_rest(style, name)
        assert {default["visualProperty"] for default in body["defaults"]} <= known
        for shape in ("NODE_SHAPE", "EDGE_LINE_TYPE"):
            used = {one["value"] for one in body["defaults"] if one["visualProperty"] == shape}
            used |= {
                entry["value"] for one in body["mappings"] if one["visualProperty"] == shape for entry in one["map"]
            }
            assert used <= set(answers[f"/v1/styles/visualproperties/{shape}/values"]["values"])
        parts = ElementTree.fromstring(style_files()[f"{name}.xml"]).iter()
        assert {(part.tag, *sorted(part.attrib)) for part in parts} <= forms


def test_cytoscape_js_draws_what_the_styles_declare(page, study, compared):  # noqa: F811
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.add_script_tag(path=next(Path(report.__file__).parent.rglob("cytoscape*.js")))
    draw = """([drawn, style]) => cytoscape({
        elements: [...drawn.elements.nodes, ...drawn.elements.edges], style: drawn.styles[style],
        styleEnabled: true, headless: true, layout: {name: "preset"},
    }).nodes().map(node => [node.numericStyle("background-color"), node.numericStyle("width")])"""
    for view in [*views(study).values(), views(compared)["network"]]:
        drawn = to_cytoscape_js(view)
        for style in view.styles:
            colours, sizes = zip(
                *page.evaluate(f"text => ({draw})(JSON.parse(text))", json.dumps([drawn, style.name])), strict=True
            )
            size, colour = style.node["size"], style.node["colour"]
            np.testing.assert_allclose(
                sizes, np.interp(view.nodes[size.column].astype(float), *np.transpose(size.points)), atol=0.01
            )
            if hasattr(colour, "values"):
                assert list(colours) == [
                    channels(colour.values.get(cell, colour.default)) for cell in view.nodes[colour.column]
                ]
    assert complaints == []


def test_fitting_as_cytoscape_web_does_takes_in_the_legend_and_captions(page, study):  # noqa: F811
    """Web fits its window to what Cytoscape.js measures: nodes, edges and their labels."""
    page.set_content("<div style='height: 100px'></div>")
    page.add_script_tag(path=next(Path(report.__file__).parent.rglob("cytoscape*.js")))
    measure = """text => {
        const {nodes, edges, edgeBypasses} = Object.assign(...JSON.parse(text));
        const labelled = edgeBypasses.map(({id, v}) => ({
            data: {source: `n${edges[id].s}`, target: `n${edges[id].t}`},
            style: {label: v.EDGE_LABEL, "font-size": v.EDGE_LABEL_FONT_SIZE, "text-wrap": "wrap",
                    "text-max-width": v.EDGE_LABEL_MAX_WIDTH, "text-opacity": v.EDGE_LABEL_OPACITY},
        }));
        const elements = [...nodes.map(({id, x, y}) => ({data: {id: `n${id}`}, position: {x, y}})), ...labelled];
        const container = document.querySelector("div");
        return cytoscape({container, elements, layout: {name: "preset"}}).elements().boundingBox();
    }"""
    for view in [*views(study).values(), module_view(study, 1)]:
        document = to_cx2(view)
        box = page.evaluate(measure, json.dumps(document))
        first, last = extent(view, region_annotations(view) + legend_annotations(view))
        margins = np.array(
            [first.real - box["x1"], first.imag - box["y1"], box["x2"] - last.real, box["y2"] - last.imag]
        )
        assert (margins > 0).all() and (margins < 0.2 * box["w"]).all(), view.key
        assert len(document[4]["nodes"]) == len(view.nodes)
