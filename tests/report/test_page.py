"""What the report says, read from its HTML."""

import dataclasses

import pytest

import cybridge as cb
from cybridge.report import render_report
from tests.report.pages import page_data, prose, sections, table


def test_a_whole_study_has_every_section_and_view(html):
    assert sections(html) == [
        "modules",
        "enrichment",
        "regulators",
        "traits",
        "network",
        "evaluation",
        "genes",
        "methods",
    ]
    assert list(page_data(html)["views"]) == ["network", "terms", "modules"]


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
    edges, names = table(html, "edges"), page_data(html)["genes"]["ids"]
    strongest = study.network.edges.iloc[0]
    assert (names[edges["Gene"][0]], names[edges["Partner"][0]]) == (strongest["source"], strongest["target"])
    assert edges["Damped Spearman"][0] == pytest.approx(strongest["spearman"], abs=6e-4)
    assert edges["Plain Spearman"][0] == pytest.approx(strongest["plain_spearman"], abs=6e-4)
    assert "damped" in page_data(html)["views"]["network"]["note"]


def test_the_paper_preset_is_undamped_and_in_sample(matrix, go):
    html = render_report(cb.analyze(matrix.iloc[:150], go, preset="paper"))
    assert "in-sample figures" in prose(html)
    assert "Damp" not in prose(html)
    assert "Spearman" in table(html, "edges")


def test_terms_keep_their_genes_and_only_significant_ones_are_called_so(study, html):
    terms, ids = table(html, "enrichment"), page_data(html)["genes"]["ids"]
    expected = study.enrichment.significant.set_index(["module", "term"])["genes"]
    assert max(terms["Adjusted p"]) <= 0.05
    for module, term, genes in zip(terms["Module"], terms["GO id"], terms["Genes"], strict=True):
        assert tuple(ids[gene] for gene in genes) == expected[module, term]


def test_a_comparison_lists_what_changed(compared, compared_html):
    html, genes = compared_html, compared.genes
    assert sections(html)[0] == "comparison"
    assert compared.comparison.method in prose(html)
    changed = (compared.network.edges["condition"] != "shared").sum()
    assert len(table(html, "changed_edges")["Belongs to"]) == changed > 0
    assert len(table(html, "regulated")["Gene"]) == (genes["regulation"] != "unchanged").sum()
    assert set(table(html, "preservation")["Found in"]) == set(compared.comparison.conditions)
    assert set(table(html, "enrichment")["Condition"]) <= set(compared.comparison.conditions)


def test_a_thinned_view_and_its_table_say_so(study, monkeypatch):
    monkeypatch.setattr("cybridge.views.gene_views.MOST_EDGES", 100)
    html = render_report(study.network)
    assert len(table(html, "edges")["Gene"]) == 100
    assert f"edges.tsv has all {len(study.network.edges):,}" in prose(html)
    assert "Thinned" in page_data(html)["views"]["network"]["note"]


def test_a_saved_study_gives_the_same_report(study, html, tmp_path):
    folder = cb.save(study, tmp_path / "result")
    assert (folder / "report.html").read_text("utf-8") == html
    assert render_report(cb.load(folder)) == html


@pytest.mark.parametrize("options", [{"height": "tall"}, {"module": 999}, {"colour": "red"}])
def test_show_refuses_what_it_cannot_show(study, options):
    with pytest.raises(cb.InputError):
        cb.show(study, **options)
