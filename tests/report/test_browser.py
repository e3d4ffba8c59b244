"""The report in Chromium and in Firefox, against the result's own tables."""

import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import cybridge as cb
from cybridge.report.profiles import Profiles
from tests.browser import browser  # noqa: F401
from tests.report.browsing import (
    click_everything,
    clipboard,
    column,
    copied,
    downloaded,
    drawn,
    find,
    labels_of,
    listing,
    lit,
    opened,
    saved_table,
)
from tests.report.pages import ODD_NAMES

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="module")
def shared_report(browser, tmp_path_factory, html):  # noqa: F811
    with opened(browser, tmp_path_factory.mktemp("report"), html) as tab:
        yield tab


@pytest.fixture
def report(shared_report):
    """Tests share one page. Each starts at the genes, with none picked."""
    shared_report.bring_to_front()
    shared_report.evaluate("go('#explorer'), showView('network')")
    return shared_report


@pytest.fixture(scope="module")
def comparison(browser, tmp_path_factory, compared_html):  # noqa: F811
    with opened(browser, tmp_path_factory.mktemp("report"), compared_html) as tab:
        yield tab


def on_screen(frame, point):
    """Where a point of the drawing is in the stage. `point` is a script."""
    return frame.evaluate(f"((p, c) => ({{x: c.x + c.zoom * p.x, y: c.y + c.zoom * p.y}}))({point}, drawing.camera)")


def test_the_three_views_hold_the_study_and_every_plot_loads(report, study):
    genes = study.genes
    assert drawn(report) == set(genes.index[genes["degree"] > 0])
    assert report.evaluate("drawing.scene.edges.length") == len(study.network.edges)
    report.get_by_role("tab", name="GO terms").click()
    assert drawn(report, "term") == set(study.enrichment.terms["term"])
    report.get_by_role("tab", name="Modules").click()
    assert drawn(report, "module") == set(study.module_table.index)
    widths = report.evaluate(
        """Promise.all([...document.querySelectorAll("figure img")].map(async (image) => {
          image.loading = "eager";
          await image.decode();
          return image.naturalWidth;
        }))"""
    )
    assert len(widths) >= 9
    assert min(widths) > 200


def test_the_crowd_is_painted_as_cytoscape_would_draw_it(report, comparison):
    differences = """() => {
      const channels = (colour) => (colour[0] == "#" ? mixed(colour, colour, 0) : colour).match(/\\d+/g);
      const same = (theirs, ours) =>
        Array.isArray(theirs)
          ? channels(ours).every((channel, at) => Math.abs(channel - theirs[at]) <= 1)
          : theirs === ours || Math.abs(theirs - ours) < 1e-6;
      for (const { key } of drawable.toReversed()) showView(key);
      return [...scenes.values()].flatMap((scene) => Object.keys(scene.view.styles).reverse().flatMap((name) => {
        scene.setStyle(name);
        const edges = scene.edges.slice(0, 20);
        const items = distinct([...scene.nodes.slice(0, 20), ...edges.flatMap(({ from, to }) => [from, to]), ...edges]);
        const elements = items.map(asElement);
        const real = cytoscape({ elements, style: scene.stylesheet, styleEnabled: true, layout: { name: "preset" } });
        const wrong = items.flatMap(({ look, from }, at) =>
          Object.entries(LOOKS[from ? "edge" : "node"]).filter(
            ([property, key]) => !same(real.$id(elements[at].data.id).numericStyle(property), look[key]),
          ),
        );
        real.destroy();
        return wrong;
      }));
    }"""
    assert report.evaluate(differences) == comparison.evaluate(differences) == []


def test_a_gene_has_all_its_partners_and_terms(report, study):
    find(report, "ifit1")
    edges = study.network.edges
    own = edges[(edges["source"] == "IFIT1") | (edges["target"] == "IFIT1")]
    partners = own["source"].where(own["source"] != "IFIT1", own["target"])
    assert lit(report) == {"IFIT1", *partners}
    part = listing(report, "Partners")
    expect(part).to_contain_text(f"Partners ({len(own)})")
    expect(part).to_contain_text("Damped Spearman / Plain Spearman")
    shown = part.locator("li .quiet").first.inner_text().split(" / ")
    assert list(map(float, shown)) == pytest.approx(own[["spearman", "plain_spearman"]].iloc[0].tolist(), abs=1e-3)
    assert copied(report, part).splitlines() == labels_of(study, partners)
    rows = pd.concat([study.enrichment.significant, study.enrichment.submodule_table])
    terms = rows["term"][rows["genes"].map(lambda genes: "IFIT1" in genes)]
    expect(listing(report, "Terms")).to_contain_text(f"Terms ({terms.nunique()})")
    assert sorted(saved_table(report, listing(report, "Terms"))["GO id"]) == sorted(terms)


def test_every_significant_term_is_found_with_all_its_modules(report, study):
    top, nested = study.enrichment.significant, study.enrichment.submodule_table
    names = pd.concat([top, nested]).drop_duplicates("term").set_index("term")["name"]
    assert set(nested["term"]) - set(top["term"])
    found = report.evaluate("(names) => names.map((name) => matchesOf(name).map(({ id }) => id))", list(names[::5]))
    assert all(term in ids for term, ids in zip(names.index[::5], found, strict=True))
    term = nested["term"][nested["term"].isin(top["term"])].mode()[0]
    find(report, term)
    for title, holders in (("Found in", top["module"]), ("Found in submodules", nested["submodule"])):
        rows = top if title == "Found in" else nested
        expected = sorted(map(str, holders[rows["term"] == term]))
        assert sorted(saved_table(report, listing(report, title)).iloc[:, 0]) == expected


def test_a_module_lights_its_genes_in_every_view_and_they_can_be_taken_away(report, study, interferon):
    genes, terms = study.modules.ranked_genes[str(interferon)], study.enrichment.significant
    find(report, f"module {interferon}")
    assert lit(report) == set(genes.index) & drawn(report)
    part = listing(report, "Genes")
    assert copied(report, part).splitlines() == labels_of(study, genes.index)
    assert saved_table(report, part)[f"Membership in {interferon}"].tolist() == pytest.approx(list(genes), abs=5e-4)
    part.get_by_role("button", name="Show all").click()
    part.locator("p").select_text()
    report.keyboard.press("Control+C")
    assert clipboard(report).strip() == ", ".join(study.identity.labels[genes.index])
    report.get_by_role("tab", name="GO terms").click()
    assert lit(report, "term") == set(terms["term"][terms["module"] == interferon]) & drawn(report, "term") != set()
    report.get_by_role("tab", name="Modules").click()
    assert lit(report, "module") == {interferon}


def test_search_knows_the_ways_to_name_a_module_a_dropped_gene_and_a_pasted_list(report, study):
    submodule = study.submodule_table.index[0]
    best = report.evaluate(
        "(texts) => texts.map((text) => matchesOf(text)[0].id)",
        ["module 2", "Module2", "2", "M2", "module  2", submodule, f"submodule {submodule}", f"module {submodule}"],
    )
    assert best == ["2"] * 5 + [submodule] * 3
    find(report, "rigi")
    expect(report.locator("#details")).to_contain_text("Dropped 1 gene with the same value in every sample")
    find(report, "IFIT1, mx1 DDX58 nothing")
    assert lit(report) == {"IFIT1", "MX1"}
    for said in ("Dropped in preparation: RIGI", "Not found: nothing"):
        expect(report.locator("#details")).to_contain_text(said)
    find(report, "no such gene")
    expect(report.locator("#match-count")).to_contain_text("No gene")


def test_nodes_discs_and_captions_can_be_clicked_and_back_undoes_each(report, study):
    stage, heading = report.locator("#stage"), report.locator("#details h3")
    region = "drawing.scene.captions.find(({ data }) => data.caption.startsWith('2 '))"
    rim = f"(({{ position: {{ x, y }}, data }}) => ({{ x, y: y - data.diameter / 2 + {{}} }}))({region})"
    for inwards in (3, -8):
        stage.click(position=on_screen(report, rim.replace("{}", str(inwards))))
        expect(heading).to_contain_text("Module 2")
        report.go_back()
        expect(heading).to_have_count(0)
        assert lit(report) == set()

    term = study.enrichment.groups["leading_term"].iloc[0]
    report.get_by_role("tab", name="GO terms").click()
    stage.click(position=on_screen(report, f"drawing.scene.nodes.find(({{ data }}) => data.term == '{term}').position"))
    expect(report.locator("#details")).to_contain_text(term)
    report.get_by_role("tab", name="Genes").click()
    rows = pd.concat([study.enrichment.significant, study.enrichment.submodule_table])
    genes = set(rows["genes"][rows["term"] == term].explode()) & drawn(report)
    assert lit(report) == genes != set()
    find(report, "MX1")
    report.go_back()
    expect(report.locator("#details")).to_contain_text(term)
    assert lit(report) == genes


def test_no_label_covers_another_or_outlasts_a_pick(report, interferon):
    for text in (f"module {interferon}", "IFIT1"):
        find(report, text)
        boxes = report.evaluate(
            """drawing.front.nodes("[shown_font]").map((node) => ({
              ...node.renderedBoundingBox({ includeNodes: false, includeOverlays: false, includeUnderlays: false }),
              gene: node.data("gene"), caption: node.data("caption"),
              pixels: node.data("shown_font") * drawing.front.zoom(),
            }))"""
        )
        assert len(boxes) > 5
        assert min(box["pixels"] for box in boxes) > 8.9
        assert {box["gene"] for box in boxes} - {None} <= lit(report)
        assert all(box["caption"].startswith((f"{interferon} ", f"{interferon}.")) for box in boxes if box["caption"])
        for a, b in combinations(boxes, 2):  # Cytoscape's boxes have a margin.
            assert min(min(a[f"{axis}2"], b[f"{axis}2"]) - max(a[f"{axis}1"], b[f"{axis}1"]) for axis in "xy") < 9


def test_a_lit_gene_can_be_seen_however_far_out_the_view_is(report):
    find(report, "IFIT1 MX1")
    opacity = report.evaluate(
        """() => {
          const node = drawing.scene.subject[0];
          drawing.camera = { zoom: 0.01, x: 100.5 - 0.01 * node.position.x, y: 100.5 - 0.01 * node.position.y };
          drawing.redraw();
          return drawing.canvas.getContext("2d").getImageData(99, 99, 3, 3).data.filter((_, at) => at % 4 == 3).join();
        }"""
    )
    assert min(map(int, opacity.split(","))) > 240


def test_tables_sort_filter_page_and_give_all_their_rows(report, study, interferon):
    genes = report.locator("[data-table=genes]")
    degrees = sorted(map(int, study.genes["degree"]))
    genes.get_by_role("button", name="Links").click()
    genes.get_by_role("button", name="Links").click()
    genes.get_by_role("button", name="Next").click()
    assert list(map(int, column(genes, "Links"))) == degrees[::-1][10:20]
    assert saved_table(report, genes)["Links"].tolist() == degrees[::-1]
    for module in (interferon, study.submodule_table.index[0]):
        genes.get_by_role("combobox").select_option(str(module))
        own = study.modules.members()[module]
        assert sorted(copied(report, genes, "Copy genes").splitlines()) == sorted(labels_of(study, own))
    genes.get_by_role("combobox").select_option("")
    genes.get_by_role("searchbox").fill("ifit")
    pasted = pd.read_csv(io.StringIO(copied(report, genes)), sep="\t")
    assert set(pasted["Gene"]) == {gene for gene in study.genes.index if "IFIT" in gene}
    assert report.locator("[data-table]").count() == report.locator("[data-table] .takeaway").count()


def test_styles_switch_with_their_legend(report):
    picture = "drawing.canvas.toDataURL() + drawing.front.png()"
    before = report.evaluate(picture)
    report.locator("#style").select_option("evidence")
    assert report.evaluate(picture) != before
    expect(report.locator("#legend")).to_contain_text("spanning tree")
    report.locator("#style").select_option("modules")


def test_pictures_download_with_a_legend_that_is_wrapped_and_of_what_they_show(report, interferon):
    find(report, f"module {interferon}")
    report.evaluate(
        """() => {
          drawing.scene.view.legends.modules.at(-1).label = "a long line of the legend ".repeat(6).trim();
          const { fillText } = CanvasRenderingContext2D.prototype;
          window.written = [];
          CanvasRenderingContext2D.prototype.fillText = function (...given) {
            const right = this.getTransform().transformPoint({ x: given[1] + this.measureText(given[0]).width }).x;
            if (this.canvas.width > 3 * drawing.width + 9)
              written.push([given[0], given.length, right / this.canvas.width]);
            fillText.apply(this, given);
          };
        }"""
    )
    picture = Image.open(io.BytesIO(downloaded(report, report.get_by_role("button", name="Save PNG")))).convert("RGB")
    assert picture.width > 2800
    assert (np.ptp(np.asarray(picture.crop((0, 0, 2000, picture.height)).reduce(4)), axis=2) > 80).mean() > 0.002
    lines, arguments, ends = zip(*report.evaluate("written"), strict=True)
    assert " ".join(lines).count("a long line of the legend") == 6
    assert (set(arguments), max(ends) < 1) == ({3}, True)  # A fourth argument squeezes the line.
    assert [line.split()[0] for line in lines if " · " in line] == [str(interferon)]
    assert b"<svg" in downloaded(report, report.get_by_role("button", name="Save SVG").first)


def test_odd_names_stay_text(report):
    assert report.locator("header h1").inner_text() == ODD_NAMES[1]
    assert set(ODD_NAMES) <= drawn(report)
    genes = report.locator("[data-table=genes]")
    for name in ODD_NAMES:
        find(report, name)
        assert report.locator("#details h3").inner_text() == name
        genes.get_by_role("searchbox").fill(name)
        assert column(genes, "Gene") == [name]
    assert report.locator("img:not(figure img)").count() == 0


def test_the_keyboard_alone_searches_follows_links_and_comes_back(report):
    keys, focused = report.keyboard, report.locator(":focus")
    report.locator("#search").fill("ifit")
    second = report.get_by_role("option").filter(has_text="IFIT").nth(1).inner_text()
    keys.press("Escape")
    expect(report.locator("#matches")).to_be_hidden()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        keys.press(key)
    expect(focused).to_have_text(second)
    keys.press("Tab")
    expect(focused).to_have_text("Clear")

    link = report.locator("[data-table=modules] td.module a").first
    link.press("Enter")
    expect(focused).to_contain_text("Module 1")
    report.go_back()
    expect(link).to_be_focused()
    expect(link).to_be_in_viewport()

    before = report.evaluate("drawing.camera")
    report.locator("#stage").press("ArrowLeft")
    assert report.evaluate("drawing.camera.x") > before["x"]
    keys.press("+")
    assert report.evaluate("drawing.camera.zoom") > before["zoom"]


def heights(chart, marks):
    """The values at which marks lie, read off the chart's own grid."""
    ticks = chart.locator("text[text-anchor=end]").evaluate_all(
        "(all) => all.map((text) => [text.previousSibling.getAttribute('y1'), text.textContent.replace('\u2212', '-')])"
    )
    places = chart.locator(marks).evaluate_all("(all) => all.map((mark) => Number(mark.getAttribute('cy')))")
    return np.polyval(np.polyfit(*np.array(ticks, float).T, 1), places)


def check_page(report, study, module):
    """A module's page against figures worked out here from the matrix and the sheet."""
    page, genes, sheet = report.locator("#page"), study.modules.ranked_genes[str(module)], study.samples
    expect(page.locator("h1")).to_contain_text(f"{module}: {study.modules.table['name'][str(module)]}")
    found = study.eigengenes
    eigengene = (found.submodule_profiles if isinstance(module, str) else found.profiles)[module]
    eigengene = eigengene / eigengene.std()
    chart = page.locator("#chart-eigengene")
    chart.get_by_role("combobox").select_option(label="By hours and condition")
    assert sorted(heights(chart, ".sample")) == pytest.approx(sorted(eigengene), abs=0.01)
    means = (
        eigengene.groupby([sheet["condition"], sheet["hours"], sheet["subject"]]).mean().groupby(level=[0, 1]).mean()
    )
    assert sorted(heights(chart, ".mean circle")) == pytest.approx(sorted(means), abs=0.01)

    top = study.identity.labels[genes.index[:15]].tolist()
    assert page.locator("#chart-hub_network a").all_text_contents() == top
    assert [name.replace(" ", "") for name in page.locator("#chart-heatmap a").all_text_contents()] == [
        name.replace(" ", "") for name in top
    ]
    chart = page.locator("#chart-membership")
    chart.get_by_role("combobox").select_option(label="For hours")
    effects = study.genes["significance_hours"][genes.index]
    assert heights(chart, ".genes circle")[::-1] == pytest.approx(effects.to_numpy(), abs=0.006)
    expect(page.locator(".figures")).to_contain_text(f"{study.modules.table['stability'][str(module)]:.2f}")


def test_a_modules_page_shows_the_results_own_figures(report, study, interferon):
    report.locator("[data-table=modules] td.module a").nth(interferon - 1).click()
    assert report.url.endswith(f"#module/{interferon}")
    check_page(report, study, interferon)
    terms, traits = study.enrichment.significant, study.traits.associations
    assert set(saved_table(report, report.locator("#page-enrichment"))["GO id"]) == set(
        terms["term"][terms["module"] == interferon]
    )
    assert set(column(report.locator("#page-associations"), "Trait")) == set(traits["trait"])
    assert column(report.locator("#page-regulators"), "Regulator")[:3] == list(study.regulators.best(interferon))
    svg = ElementTree.fromstring(downloaded(report, report.locator("#chart-heatmap").get_by_text("Save SVG")))
    assert {"condition", "IFIT1"} & {text.text for text in svg.iter("{http://www.w3.org/2000/svg}text")}

    nested = study.submodule_table.index[study.submodule_table["module"] == interferon]
    assert column(report.locator("#page-submodules"), "Submodule") == list(nested)
    report.locator("#page-submodules td.module a").first.click()
    check_page(report, study, nested[0])
    own = study.modules.ranked_genes[nested[0]].index
    assert copied(report, report.locator("#page-genes"), "Copy genes").splitlines() == labels_of(study, own)
    report.go_back()
    expect(report.locator("#page h1")).to_contain_text(f"Module {interferon}:")
    report.go_back()
    expect(report.locator("#page")).to_be_hidden()


def test_the_heat_map_has_the_colours_of_the_matrix(report, study, interferon):
    report.evaluate(f"go('#module/{interferon}')")
    rows = report.locator("#chart-heatmap .cells")
    expect(rows).to_have_count(15)
    fills = rows.evaluate_all("(all) => all.map((row) => [...row.children].map((cell) => cell.getAttribute('fill')))")
    redness = np.array([[np.subtract(*map(int, fill[4:-1].split(",")[::2])) for fill in row] for row in fills])
    heat_map = Profiles(study).of(interferon).heat_map
    assert (np.sign(redness) == np.sign(heat_map.coarse)).all()
    assert report.locator("#chart-heatmap .trait").count() == len(heat_map.bars) > 0


def test_a_comparison_names_the_condition_of_every_figure(comparison, compared):
    (a, b), edges = compared.comparison.conditions, compared.network.edges
    expect(comparison.locator("#legend")).to_contain_text(" in asymptomatic")
    edge = edges.loc[(edges["spearman_a"] - edges["spearman_b"]).abs().idxmax()]
    comparison.evaluate("(gene) => go(address('gene', gene))", edge["source"])
    partners = listing(comparison, "Partners")
    expect(partners).to_contain_text(f"Spearman in {a} / Spearman in {b}")
    saved = saved_table(comparison, partners).set_index(["Gene", "Partner"])
    row = saved.loc[tuple(compared.identity.labels[[edge["source"], edge["target"]]])]
    assert row[[f"Spearman in {a}", f"Spearman in {b}"]].tolist() == pytest.approx(
        [edge["spearman_a"], edge["spearman_b"]], abs=0.005
    )

    rows = compared.enrichment.significant.explode("genes")
    gene = rows["genes"].mode()[0]
    comparison.evaluate("(gene) => go(address('gene', gene))", gene)
    own = rows[rows["genes"] == gene].sort_values("p_adjusted")
    expect(listing(comparison, "Terms")).to_contain_text(f"Terms ({own['term'].nunique()})")
    expect(listing(comparison, "Terms").locator("li").first).to_contain_text(f"{own['module'].iloc[0]}: ")


def test_the_joint_modules_and_those_of_the_second_condition_have_pages(comparison, compared):
    genes, page = compared.genes, comparison.locator("#page")
    comparison.locator("[data-table=preservation]").get_by_role("link", name="B1", exact=True).click()
    expect(page.locator("h1")).to_contain_text(f"Module B1 of {compared.comparison.conditions[1]}")
    expect(page.locator("#chart-eigengene .mean")).not_to_have_count(0)
    listed = copied(comparison, page.locator("#page-genes"), "Copy genes").splitlines()
    assert sorted(listed) == sorted(labels_of(compared, genes.index[genes["module_b"].isin([1])]))
    assert column(page.locator("#page-preservation"), "Found in") == [compared.comparison.conditions[1]]
    find_joint = compared.comparison.changed_modules.iloc[0]
    comparison.evaluate(f"go('#module/{find_joint['module']}')")
    assert column(page.locator("#page-changed_modules"), "Level") == [find_joint["level"]]
    click_everything(comparison)


def test_the_policy_blocks_scripts_that_are_not_the_reports_own(browser, study):  # noqa: F811
    with browser.new_page() as tab:
        tab.set_content(cb.show(study, gene="MX1").html.replace("</main>", "</main><script>intruded = 1</script>"))
        assert tab.evaluate("[window.intruded, typeof cytoscape]") == [None, "function"]
        assert "default-src 'none'" in tab.locator("meta[http-equiv]").get_attribute("content")


def test_a_notebook_view_fits_its_frame_once_shown_and_works_in_its_sandbox(visit, study):
    notebook = visit(f"<!doctype html><meta charset=utf-8><div hidden>{cb.show(study)._repr_html_()}</div>")
    notebook.evaluate("document.querySelector('div').hidden = false")
    frame, history = notebook.frames[1], notebook.evaluate("history.length")
    frame.wait_for_function("() => drawing?.camera")
    box, stage = frame.evaluate("drawing.front.nodes().renderedBoundingBox()"), frame.locator("#stage").bounding_box()
    assert min(box["x1"], box["y1"], stage["width"] - box["x2"], stage["height"] - box["y2"]) > 0
    assert max(box["w"] / stage["width"], box["h"] / stage["height"]) > 0.8
    find(frame, ODD_NAMES[0])
    assert ODD_NAMES[0] in lit(frame)
    frame.locator("#details").get_by_role("link", name="Module").first.click()
    assert "IFIT1" in copied(frame, listing(frame, "Genes")).split()
    assert [frame.evaluate("origin"), notebook.evaluate("history.length")] == ["null", history]
