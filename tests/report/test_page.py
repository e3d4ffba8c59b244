"""What the report says, read from its HTML."""

import dataclasses
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cybridge as cb
from cybridge.report import render_report
from cybridge.report.data import page_data
from cybridge.report.packing import packed_column
from cybridge.report.profiles import REPORT, STEPS
from cybridge.report.tables import report_tables
from tests.report.pages import outline, packs, prose, sections, table


def test_a_whole_study_has_every_section_and_view(html):
    assert sections(html) == [
        "modules",
        "enrichment",
        "regulators",
        "traits",
        "samples",
        "network",
        "evaluation",
        "genes",
        "methods",
    ]
    assert [view["key"] for view in outline(html)["views"]] == ["network", "terms", "modules"]


def test_it_says_what_was_done_and_cites_it(study, html):
    text = prose(html)
    assert study.expression.steps
    for said in (*study.expression.steps, study.enrichment.calibration, study.traits.method, study.annotations.release):
        assert said in text
    assert "expected by chance" in text
    assert f"> {study.network.thresholds['spearman']:.3g}" in text
    for doi in ("10.3390/e21121139", "10.1186/1471-2105-9-559", "10.1093/bioinformatics/btp101"):
        assert doi in text
    assert "The Cytoscape Consortium" in text
    assert f"Precision{study.evaluation.reference['precision']:.3g}" in text


def test_warnings_are_shown(study):
    doubtful = dataclasses.replace(study.network, warnings=("Too few <samples>.",))
    assert "Too few <samples>." in prose(render_report(doubtful))


def test_damped_correlations_are_named_and_have_the_plain_one_beside_them(study, html):
    assert study.network.damped
    edges = table(html, "edges")
    strongest = study.network.edges.iloc[0]
    assert (edges["Gene"][0], edges["Partner"][0]) == (strongest["source"], strongest["target"])
    assert edges["Damped Spearman"][0] == pytest.approx(strongest["spearman"], abs=6e-4)
    assert edges["Plain Spearman"][0] == pytest.approx(strongest["plain_spearman"], abs=6e-4)
    assert "damped" in outline(html)["views"][0]["note"]


def test_the_paper_preset_is_undamped_and_in_sample(matrix, go):
    html = render_report(cb.analyze(matrix.iloc[:150], go, preset="paper"))
    assert "in-sample figures" in prose(html)
    assert "Damp" not in prose(html)
    assert "Spearman" in table(html, "edges")


def test_no_term_edge_or_association_is_left_out(study, html):
    for name, holder, rows in (
        ("enrichment", "module", study.enrichment.significant),
        ("submodule_terms", "submodule", study.enrichment.submodule_table),
    ):
        held = table(html, name)
        shown = zip(held[holder.capitalize()], held["GO id"], held["Genes"], strict=True)
        assert sorted(shown) == sorted(zip(rows[holder].astype(str), rows["term"], rows["genes"], strict=True))
        assert held["Adjusted p"] == pytest.approx(sorted(rows["p_adjusted"]), rel=5e-3, abs=0)
    for name, rows in (
        ("edges", study.network.edges),
        ("significance", study.traits.significance),
        ("submodule_associations", study.traits.submodule_associations),
    ):
        assert packs(html)["findings"]["tables"][name]["rows"] == len(rows)


@given(st.lists(st.floats(0, 1), min_size=1))
def test_a_p_value_keeps_three_digits(p):
    packed = packed_column(pd.Series(p), "p", pd.Index([]))
    held = [float(f"{number}e{power}") for number, power in zip(packed["numbers"], packed["exponents"], strict=True)]
    assert held == pytest.approx(p, rel=5.1e-3, abs=1e-300)


def test_the_prose_has_no_names_of_columns_or_options(html, compared_html):
    for page in (html, compared_html):
        assert re.findall(r"\b[a-z][a-z0-9]*_[a-z]\w*", prose(page)) == []


def test_it_holds_coarse_values_of_top_genes_and_no_more_of_the_matrix(study, html):
    assert "not the expression matrix" in prose(html)
    held = packs(html)
    for page in held["pages"]["pages"].values():
        heat = np.array(page["heat"])
        assert heat.dtype == int
        assert np.abs(heat).max() <= STEPS
        assert heat.shape <= (REPORT.rows, REPORT.columns)
    assert not [sample for sample in study.expression.values if sample in str(held)]

    # Another level and scale for every gene, and no trace of any but the top genes: the data stay the same.
    values, rng = study.expression.values, np.random.default_rng(0)
    top = {gene for genes in study.modules.ranked_genes.values() for gene in genes.index[: REPORT.rows]}
    others = values.index.difference(top)
    assert len(others) > 20
    changed = values * 2.0 ** rng.integers(-3, 3, (len(values), 1)) + rng.normal(size=(len(values), 1))
    changed.loc[others] = rng.normal(size=(len(others), values.shape[1]))
    disguised = dataclasses.replace(study, expression=dataclasses.replace(study.expression, values=changed))
    data = page_data(disguised, [], report_tables(disguised), pages=True)
    assert all(text in html for text in data.later.values())


def test_a_comparison_lists_what_changed(compared, compared_html):
    html, genes = compared_html, compared.genes
    assert sections(html)[0] == "comparison"
    assert compared.comparison.method in prose(html)
    changed = (compared.network.edges["condition"] != "shared").sum()
    assert len(table(html, "changed_edges")["Belongs to"]) == changed > 0
    assert len(table(html, "regulated")["Gene"]) == (genes["regulation"] != "unchanged").sum()
    assert set(table(html, "preservation")["Found in"]) == set(compared.comparison.conditions)
    assert set(table(html, "enrichment")["Condition"]) <= set(compared.comparison.conditions)


def test_a_saved_study_gives_the_same_report(study, html, tmp_path):
    folder = cb.save(study, tmp_path / "result")
    assert (folder / "report.html").read_text("utf-8") == html
    assert render_report(cb.load(folder)) == html


@pytest.mark.parametrize("options", [{"height": "tall"}, {"module": 999}, {"colour": "red"}])
def test_show_refuses_what_it_cannot_show(study, options):
    with pytest.raises(cb.InputError):
        cb.show(study, **options)
