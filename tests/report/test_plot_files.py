"""Figures as SVG, PDF and PNG, and the drawing that they share."""

import io
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.image import imread

import cybridge as cb
from cybridge.cli import main
from cybridge.report import figure_names
from cybridge.report.plots import draw
from cybridge.report.plots.axes import Axis
from cybridge.report.plots.canvas import Place
from cybridge.report.plots.catalogue import FIGURES, MODULE_PLOTS
from cybridge.report.plots.lettering import plain, width_of, wrap
from cybridge.report.plots.marks import Dots
from cybridge.report.plots.picture import as_picture, missing_letters
from cybridge.report.plots.svg import as_svg

SVG = "{http://www.w3.org/2000/svg}"


def svg_texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.fixture(scope="module")
def folder(study, tmp_path_factory):
    return cb.save(study, tmp_path_factory.mktemp("plots") / "result")


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_fits_a_page_in_three_formats_with_real_text_and_no_bitmap(study, compared, name, monkeypatch):
    if name == "go_slim":  # The example's ontology has no subsets.
        terms = study.annotations.terms
        study = replace(study, annotations=replace(study.annotations, terms=terms.assign(slim=terms["levels"] == 4)))
    sheet = draw(
        study if name in figure_names(study) else compared, name, **{"module": 1} if name in MODULE_PLOTS else {}
    )
    assert sheet.width < 183.5 / 25.4
    assert sheet.height < 247 / 25.4

    svg = as_svg(sheet)
    assert {node.tag.removeprefix(SVG) for node in ElementTree.fromstring(svg).iter()} <= {
        *("svg", "rect", "g", "path", "circle", "text")
    }
    assert "nan" not in "".join(str(node.attrib) for node in ElementTree.fromstring(svg).iter())

    monkeypatch.setattr("cybridge.report.plots.picture.DPI", 60)
    picture = as_picture(sheet)
    with missing_letters():
        pdf, png, theirs = (picture.as_bytes(kind) for kind in ("pdf", "png", "svg"))
        picture.set_dpi(400)  # At fewer dots to the inch, each letter is widened to whole ones.
        drawn = picture.get_tightbbox()
    assert sorted(svg_texts(svg)) == sorted(filter(None, svg_texts(theirs))) != []
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf
    assert b"/Subtype /Image" not in pdf
    assert imread(io.BytesIO(png))[..., :3].min() < 0.7
    assert min(drawn.x0, drawn.y0, sheet.width - drawn.x1, sheet.height - drawn.y1) > -0.01
    assert drawn.width > 0.7 * sheet.width


def test_the_svg_and_matplotlib_put_each_dot_in_the_same_place(study):
    sheet = draw(study, "degree_distribution")
    ours = [
        (float(one.get("cx")), float(one.get("cy")))
        for one in ElementTree.fromstring(as_svg(sheet)).iter(f"{SVG}circle")
    ]
    [axes] = (picture := as_picture(sheet)).axes
    x, y = 72 / picture.dpi * axes.transData.transform(axes.collections[0].get_offsets()).T
    np.testing.assert_allclose(ours, np.c_[x, 72 * sheet.height - y], atol=0.01)


def test_a_dot_without_a_colour_lets_its_slices_show():
    (sheet := Place.new(1).sheet).reach(1, 1)
    sheet.marks.append(Dots(np.array([0.25 + 0.5j, 0.75 + 0.5j]), np.array(["none", "#ff0000"]), 20, opacity=0.99))
    pixels = imread(io.BytesIO(as_picture(sheet).as_bytes("png")))[200, [100, 300], :3]
    np.testing.assert_allclose(pixels, [[1, 1, 1], [1, 0, 0]], atol=0.02)


def test_a_figure_can_be_changed_and_neither_heeds_nor_alters_the_users_settings(study):
    usual = cb.plot(study.network, "degree_distribution").as_bytes("pdf")
    with matplotlib.rc_context({"font.size": 20, "axes.grid": True, "figure.autolayout": True}):
        before = dict(matplotlib.rcParams)
        figure = cb.plot(study.network, "degree_distribution")
        assert figure.as_bytes("pdf") == usual
        assert dict(matplotlib.rcParams) == before
    figure.axes[0].set_ylabel("Transcripts")
    assert "Transcripts" in svg_texts(figure._repr_svg_())


def test_names_stay_text(compared):
    sheet = draw(compared, "samples")
    assert "<b>$ill_{$" in svg_texts(as_svg(sheet))
    assert "<b>$ill_{$" in svg_texts(as_picture(sheet).as_bytes("svg"))


@pytest.mark.parametrize(("ending", "start"), [("svg", b"<svg"), ("PDF", b"%PDF"), ("png", b"\x89PNG")])
def test_the_command_writes_a_figure_and_replaces_it_only_when_told(folder, tmp_path, ending, start):
    path = tmp_path / f"course.{ending}"
    command = ["plot", str(folder), "eigengene", "-o", str(path), "--module", "1", "--by", "hours"]
    assert main(command) == 0
    assert (first := path.read_bytes()).startswith(start)
    assert main([*command, "sex"]) != 0
    assert path.read_bytes() == first
    assert main([*command, "sex", "--overwrite"]) == 0
    assert path.read_bytes() != first


@pytest.mark.parametrize(("name", "file"), [("module_tree", "tree.jpg"), ("eigengene", "no_module.pdf")])
def test_a_refused_figure_leaves_no_file(folder, tmp_path, name, file):
    assert main(["plot", str(folder), name, "-o", str(tmp_path / file)]) != 0
    assert not list(tmp_path.iterdir())


def test_the_report_has_the_samples_and_the_tree_of_modules_and_needs_no_matplotlib(folder):
    script = f"""
import sys, cybridge as cb, cybridge.report
html = cybridge.report.render_report(cb.load({str(folder)!r}))
assert all(f'id="plot-{{name}}"' in html for name in ("sample_pca", "sample_tree", "module_tree"))
assert "matplotlib" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_thinning_a_dense_cloud_keeps_its_strays():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    (axes := Place.new().axes()).dots([*x, 9, np.nan], [*y, -9, 0], "#000000")
    [dots] = axes.marks
    assert 9 - 9j in dots.points
    assert 2000 < len(dots.points) < 10_000


@given(st.floats(-1e5, 1e5), st.floats(1e-3, 1e5), st.integers(3, 8))
def test_ticks_lie_evenly_within_the_limits_and_say_their_values(low, span, steps):
    ticks = Axis(0, 1, steps, low, low + span).ticks()
    values = np.array(list(ticks))
    assert 1 <= len(values) <= steps + 1
    assert low - 1e-6 * span <= values[0] <= values[-1] <= low + span * (1 + 1e-6)
    said = [float(text.replace("\N{MINUS SIGN}", "-").replace(",", "")) for text in ticks.values()]
    np.testing.assert_allclose(said, values, rtol=0, atol=1e-6 * span)


@given(st.text(max_size=80), st.floats(0.3, 3))
def test_wrapping_loses_no_letter_and_keeps_to_the_width(text, width):
    wrapped = wrap(text, width)
    assert "".join(wrapped.split()) == "".join(plain(text).split())
    assert width_of(wrapped) <= width
