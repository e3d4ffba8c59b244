"""Reports of every kind of result, and on a phone, in Chromium."""

import dataclasses

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import cybridge as cb
from cybridge.report import render_report
from cybridge.views import views
from tests.browser import browser  # noqa: F401
from tests.report.browsing import (
    PHONE,
    click_everything,
    drawn,
    find,
    saved_table,
)
from tests.report.pages import ODD_NAMES


def test_a_list_that_the_report_cannot_hold_whole_says_so(visit, study, monkeypatch):
    monkeypatch.setattr("cybridge.report.tables.table.MOST_ROWS", 20)
    monkeypatch.setattr("cybridge.views.gene_views.MOST_EDGES", 100)
    monkeypatch.setattr("cybridge.report.page.reported_plots", lambda study: [])
    report, edges = visit(render_report(study.network)), study.network.edges
    expect(report.locator("[data-table=edges]")).to_contain_text(f"first 20 of {len(edges):,} rows")
    expect(report.locator("#view-note")).to_contain_text(f"100 of {len(edges):,}")
    held = edges.head(20)[["source", "target"]].stack().value_counts()
    gene = (study.genes["degree"][held.index] - held).idxmax()
    find(report, gene)
    expect(report.locator("#details")).to_contain_text(f"Partners ({held[gene]} of {study.genes['degree'][gene]})")


def test_on_a_phone_matches_are_in_sight_text_is_legible_and_a_finger_scrolls(visit, html, interferon):
    phone = visit(html, device=PHONE)
    phone.locator("#search").tap()
    phone.keyboard.type("ifi")
    first = phone.locator("#matches li").first
    assert first.bounding_box()["y"] < PHONE["viewport"]["height"] / 3
    first.tap()
    expect(phone.locator("#details h3")).to_be_in_viewport()

    touch, box = phone.context.new_cdp_session(phone), phone.locator("#stage").bounding_box()
    x, y, before = 200, box["y"] + box["height"] - 40, phone.evaluate("[scrollY, drawing.camera.zoom]")

    def swipe(*steps):
        for kind, points in zip(
            ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"], [*steps, []], strict=True
        ):
            fingers = [{"x": x + dx, "y": y + dy, "id": at} for at, (dx, dy) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    swipe(*([(-apart, 0), (apart, 0)] for apart in (20, 40, 60)))
    phone.wait_for_function("([top, zoom]) => scrollY == top && drawing.camera.zoom > 2 * zoom", arg=before)
    swipe(*([(0, -up)] for up in (0, 40, 80, 120)))
    phone.wait_for_function("([top]) => scrollY > top + 50", arg=before)

    shrunk = "[...document.querySelectorAll('figure img')].map((image) => image.width / image.getAttribute('width'))"
    assert min(phone.evaluate(shrunk)) > 0.84
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    phone.evaluate(f"go('#module/{interferon}')")
    expect(phone.locator("#page svg")).to_have_count(4)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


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
    "revised": (
        lambda study, go: cb.revise(study, rename={1: "T cells"}, split=["1"]),
        ["Genes", "GO terms", "Modules"],
        "T cells",
    ),
    "imported": (
        lambda study, go: cb.analyze(study.expression.values.iloc[:120], modules={"turquoise": study.genes.index[:30]}),
        ["Genes", "Modules"],
        "turquoise",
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


def test_a_projected_modules_page_has_its_preservation(visit, study, matrix):
    projected = cb.project(study, matrix.iloc[:, ::2], permutations=20)
    report, rows = visit(render_report(projected)), projected.preservation.table
    saved = saved_table(report, report.locator("[data-table=preservation]"))
    assert saved["Preservation"].tolist() == rows["verdict"].tolist()
    assert saved["Z summary"].tolist() == pytest.approx(rows["z_summary"].tolist(), abs=0.005, nan_ok=True)
    report.locator("[data-table=preservation]").get_by_role("link", name=rows["name"].iloc[0], exact=True).click()
    expect(report.locator("#page-preservation")).to_contain_text(f"{rows['density'].iloc[0]:.2f}")
    click_everything(report)


def test_a_consensus_modules_page_has_a_row_for_each_cohort(visit, matrix):
    both = cb.consensus({"early": matrix.iloc[:150, ::2], "late": matrix.iloc[:150, 1::2]})
    report, rows = visit(render_report(both), fragment="#module/1"), both.consensus.table.query("module == 1")
    saved = saved_table(report, report.locator("#page-consensus"))
    assert saved["Cohort"].tolist() == ["early", "late"]
    assert saved["Mean correlation"].tolist() == pytest.approx(rows["density"].tolist(), abs=0.005)
    click_everything(report)


def test_the_drawing_has_the_edges_that_cytoscapes_view_leaves_out(visit, study, monkeypatch):
    edges = study.network.edges
    monkeypatch.setattr("cybridge.views.gene_views.MOST_EDGES", int((edges["kind"] != "hub").sum()))
    thinned = dataclasses.replace(study)  # Views are kept for each study.
    assert len(views(thinned)["network"].edges) < len(edges)
    report = visit(cb.show(thinned).html)
    pairs = report.evaluate("drawing.scene.edges.map(({ from, to }) => [from.data.gene, to.data.gene])")
    assert pairs == edges[["source", "target"]].to_numpy().tolist()
    expect(report.locator("#view-note")).not_to_contain_text("Thinned")
