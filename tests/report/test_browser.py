"""The report in real Chromium."""

from contextlib import ExitStack, contextmanager

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import cybridge as cb
from cybridge.report import render_report
from tests.browser import browser, page  # noqa: F401
from tests.report.pages import ODD_NAMES

expect.set_options(timeout=30_000)


@contextmanager
def opened(browser, folder, text):  # noqa: F811
    """HTML opened as a file. An error, a dialog or a request for anything else fails the test."""
    with browser.new_context(viewport={"width": 1100, "height": 700}) as context:
        tab, faults = context.new_page(), []
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tab.on("console", lambda message: message.type == "error" and faults.append(message.text))
        tab.on("request", lambda sent: sent.url.startswith(("file:", "data:", "blob:")) or faults.append(sent.url))
        (folder / "report.html").write_text(text, "utf-8")
        tab.goto((folder / "report.html").as_uri())
        yield tab
    assert faults == []


@pytest.fixture
def visit(browser, tmp_path):  # noqa: F811
    with ExitStack() as stack:
        yield lambda text: stack.enter_context(opened(browser, tmp_path, text))


@pytest.fixture(scope="module")
def shared_report(browser, tmp_path_factory, html):  # noqa: F811
    with opened(browser, tmp_path_factory.mktemp("report"), html) as tab:
        yield tab


@pytest.fixture
def report(shared_report):
    """Loading the page is most of a test's work, so tests share one. Each starts at the genes, with none picked."""
    shared_report.evaluate("showView('network'), setFocus(null, true)")
    shared_report.locator("[data-table=genes] input").fill("")
    return shared_report


def drawn(frame, key="gene", layer="base"):
    return set(frame.evaluate(f"current.{layer}.nodes('[{key}]').map((node) => node.data('{key}'))"))


def lit(frame, key="gene"):
    return drawn(frame, key, "lit")


def find(frame, text):
    frame.locator("#search").fill(text)
    frame.locator("#search").press("Enter")


def column(report, table, place):
    return report.locator(f"[data-table={table}] tbody td:nth-child({place})").all_inner_texts()


def test_the_three_views_hold_the_study_and_every_plot_loads(report, study):
    genes = study.genes
    assert drawn(report) == set(genes.index[genes["degree"] > 0])
    assert report.evaluate("current.base.edges().length") == len(study.network.edges)
    report.get_by_role("tab", name="GO terms").click()
    assert drawn(report, "term") == set(study.enrichment.terms["term"])
    report.get_by_role("tab", name="Modules").click()
    assert drawn(report, "module") == set(study.module_table.index)
    widths = report.evaluate("[...document.querySelectorAll('figure img')].map((image) => image.naturalWidth)")
    assert len(widths) >= 9
    assert min(widths) > 200


def test_search_lights_a_gene_and_its_partners(report, study):
    find(report, "ifit1")
    edges = study.network.edges
    own = edges[(edges["source"] == "IFIT1") | (edges["target"] == "IFIT1")]
    assert lit(report) == {*own["source"], *own["target"]}
    expect(report.locator("#details")).to_contain_text("damped / plain Spearman")
    shown = report.locator("#details li .quiet").first.inner_text().split(" / ")
    assert list(map(float, shown)) == pytest.approx(own[["spearman", "plain_spearman"]].iloc[0].tolist(), abs=1e-3)
    report.get_by_role("button", name="Clear").click()
    assert lit(report) == set()
    find(report, "no such gene")
    expect(report.locator("#matches")).to_contain_text("No gene")


def test_a_module_lights_its_genes_in_every_view(report, study):
    genes, terms = study.genes, study.enrichment.significant
    module = int(genes.loc["IFIT1", "module"])
    report.locator("[data-table=modules] td.module button").nth(module - 1).click()
    assert lit(report) == set(genes.index[genes["module"].isin([module]) & (genes["degree"] > 0)])
    report.get_by_role("tab", name="GO terms").click()
    assert lit(report, "term") == set(terms["term"][terms["module"] == module]) & drawn(report, "term") != set()
    report.get_by_role("tab", name="Modules").click()
    assert lit(report, "module") == {module}


def test_clicking_a_term_in_the_drawing_lights_its_genes(report, study):
    term = study.enrichment.groups["leading_term"].iloc[0]
    report.get_by_role("tab", name="GO terms").click()
    place = report.evaluate("(term) => current.base.nodes(`[term = '${term}']`).renderedPosition()", term)
    report.locator("#stage").click(position=place)
    expect(report.locator("#details")).to_contain_text(term)
    report.get_by_role("tab", name="Genes").click()
    rows = study.enrichment.significant
    assert lit(report) == set(rows["genes"][rows["term"] == term].explode()) & drawn(report) != set()


def test_tables_sort_filter_and_page(report, study):
    genes = report.locator("[data-table=genes]")
    links = genes.locator("th").all_inner_texts().index("Links") + 1
    degrees = sorted(map(int, study.genes["degree"]))
    genes.get_by_role("button", name="Links").click()
    assert list(map(int, column(report, "genes", links))) == degrees[:10]
    genes.get_by_role("button", name="Links").click()
    genes.get_by_role("button", name="Next").click()
    assert list(map(int, column(report, "genes", links))) == degrees[::-1][10:20]
    genes.get_by_role("searchbox").fill("ifit")
    assert set(column(report, "genes", 1)) == {gene for gene in study.genes.index if "IFIT" in gene}


def test_styles_switch_with_their_legend(report):
    colour = "current.base.nodes('[gene = \"IFIT1\"]').style('background-color')"
    before = report.evaluate(colour)
    report.locator("#style").select_option("evidence")
    assert report.evaluate(colour) != before
    expect(report.locator("#legend")).to_contain_text("spanning tree")
    report.locator("#style").select_option("modules")


def test_pictures_download(report):
    with report.expect_download() as download:
        report.get_by_role("button", name="Save PNG").click()
    picture = Image.open(download.value.path()).convert("RGB")
    drawing = np.asarray(picture.crop((0, 0, picture.width // 2, picture.height)).reduce(4))
    assert picture.width > 3000
    assert (np.ptp(drawing, axis=2) > 80).mean() > 0.002
    with report.expect_download() as download:
        report.get_by_role("button", name="Save SVG").first.click()
    assert "<svg" in download.value.path().read_text("utf-8")


def test_odd_names_stay_text(report):
    assert report.locator("h1").inner_text() == ODD_NAMES[1]
    assert set(ODD_NAMES) <= drawn(report)
    for name in ODD_NAMES:
        find(report, name)
        assert report.locator("#details h3").inner_text() == name
        report.locator("[data-table=genes] input").fill(name)
        assert column(report, "genes", 1) == [name]
    assert report.locator("img:not(figure > img)").count() == 0


def test_the_policy_blocks_scripts_that_are_not_the_reports_own(page, html):  # noqa: F811
    page.set_content(html.replace("</main>", "</main><script>window.intruded = true</script>"))
    assert page.evaluate("[window.intruded, typeof cytoscape]") == [None, "function"]
    assert "default-src 'none'" in page.locator("meta[http-equiv]").get_attribute("content")


def test_a_notebook_view_fits_its_frame_once_shown_and_works_in_its_sandbox(visit, study):
    notebook = visit(f"<!doctype html><meta charset=utf-8><div hidden>{cb.show(study)._repr_html_()}</div>")
    notebook.evaluate("document.querySelector('div').hidden = false")
    frame = notebook.frames[1]
    frame.get_by_role("tab", name="Genes").hover()
    box, stage = frame.evaluate("current.base.nodes().renderedBoundingBox()"), frame.locator("#stage").bounding_box()
    assert min(box["x1"], box["y1"], stage["width"] - box["x2"], stage["height"] - box["y2"]) > 0
    assert max(box["w"] / stage["width"], box["h"] / stage["height"]) > 0.8
    find(frame, ODD_NAMES[0])
    assert ODD_NAMES[0] in lit(frame)
    assert frame.evaluate("origin") == "null"
    with notebook.expect_download():
        frame.get_by_role("button", name="Save PNG").click()


def test_the_notebook_view_of_one_module_has_all_its_genes(visit, study):
    assert drawn(visit(cb.show(study, module=1).html)) == set(study.genes.index[study.genes["module"].isin([1])])


def noise(genes):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(len(genes), 40)), genes).add_prefix("s")


KINDS = {
    "network": (lambda study, go: study.network, ["Genes"], "Damped against plain"),
    "modules": (lambda study, go: study.modules, ["Modules"], "Stability"),
    "lists": (
        lambda study, go: cb.enrich({ODD_NAMES[0]: study.genes.index[:80], "rest": study.genes.index[80:300]}, go),
        ["GO terms"],
        "Leading terms",
    ),
    "no GO": (
        lambda study, go: cb.analyze(study.expression.values.iloc[:120]),
        ["Genes", "Modules"],
        "No GO annotations",
    ),
    "no edges": (lambda study, go: cb.engnet(study.expression, threshold=1), [], "no network to draw"),
    "no terms": (lambda study, go: cb.enrich(study.genes.index[::40], study), [], "No GO term is"),
    "noise": (lambda study, go: cb.analyze(noise(study.genes.index), go), [], "no network to draw"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_result_has_a_working_report(visit, study, go, kind):
    make, tabs, said = KINDS[kind]
    report = visit(render_report(make(study, go)))
    assert report.get_by_role("tab").all_inner_texts() == tabs
    expect(report.locator("main")).to_contain_text(said)
    click_everything(report)


def test_a_comparison_has_a_working_report(visit, compared_html):
    report = visit(compared_html)
    expect(report.locator("#legend")).to_contain_text(" in asymptomatic")
    click_everything(report)


def click_everything(report):
    """Each heading and first-row link of each table, in each view and style. A script error fails the test."""
    report.evaluate(
        """() => {
          document.querySelectorAll("th button").forEach((heading) => heading.click());
          for (const tab of document.querySelectorAll("[role=tab]")) {
            tab.click();
            document.querySelectorAll("tbody tr:first-child .link, #legend .link").forEach((link) => link.click());
            for (const name of Object.keys(current.view.styles)) current.setStyle(name), showLegend();
          }
        }"""
    )
    text = report.locator("main").inner_text()
    assert not {"undefined", "NaN", "nan", "null", "None", "<NA>", "[object"} & set(text.split())


def test_a_submodule_lights_its_genes_and_leads_to_its_parent(report, study):
    submodule, row = next(study.submodule_table.iterrows())
    find(report, submodule)
    assert lit(report) == set(study.modules.members()[submodule]) & drawn(report)
    details = report.locator("#details")
    for said in (f"Submodule {submodule}: {row['name']}", *row["hubs"], f"{row['stability']:.2f}"):
        expect(details).to_contain_text(said)
    details.get_by_role("button", name=f"Module {row['module']}:").click()
    assert lit(report) == set(study.modules.members()[row["module"]]) & drawn(report)
