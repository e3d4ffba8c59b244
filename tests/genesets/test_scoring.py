import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cybridge.errors import CybridgeWarning, InputError
from cybridge.genesets import annotate_lists, enrich_lists, score_lists
from cybridge.options.go import TermOptions
from tests.go.toy import CYCLE, MITOSIS, NUCLEUS, ROOT, SPINDLE, annotations_of, span


def scores(lists, annotations, **options):
    return score_lists(lists, annotations, TermOptions.parse(options)).set_index("term")


@pytest.mark.parametrize(("correction", "method"), [("bh", "fdr_bh"), ("holm", "holm")])
def test_p_values_and_corrections_equal_goatools(shared, yeast, dag, correction, method):
    from goatools.go_enrichment import GOEnrichmentStudy

    cycling = yeast.canonical((shared / "data/reference/spellman_800_cell_cycle_genes.txt").read_text().split())
    direct = yeast.catalog.direct[:, (yeast.terms["ontology"] == "CC").to_numpy()]
    names = yeast.terms.index[yeast.terms["ontology"] == "CC"]
    associations = {
        gene: terms
        for gene, row in zip(yeast.catalog.keys.to_pylist(), direct.tolil().rows, strict=True)
        if (terms := set(names[row]) - {"GO:0005575"})
    }
    listed = sorted(set(cycling) & set(associations))
    study = GOEnrichmentStudy(list(associations), associations, dag, relationships=True, methods=[method], log=None)
    records = {record.GO: record for record in study.run_study(listed, prt=None) if record.GO != "GO:0005575"}
    options = {"term_test": "two-sided", "min_term_genes": 1, "term_cutoff": 1, "ontologies": ["CC"]}
    ours = scores({"cycling": listed}, yeast.annotate(associations), correction=correction, **options)

    assert set(ours.index) == set(records)
    theirs = [records[term] for term in ours.index]
    assert ours[["count", "size"]].to_numpy().tolist() == [[one.study_count, one.pop_count] for one in theirs]
    np.testing.assert_allclose(ours["p"], [one.p_uncorrected for one in theirs], rtol=1e-8)
    # goatools counts the root as one more test.
    np.testing.assert_allclose(ours["p_adjusted"], [one.get_pvalue() for one in theirs], rtol=2 / len(records))
    assert [set(genes) for genes in ours["genes"]] == [one.study_items for one in theirs]


def test_the_correction_runs_over_all_lists_and_terms():
    rng = np.random.default_rng(0)
    genes = np.array(span(0, 400))
    sets = {f"t{n}": genes[rng.random(400) < np.where(np.arange(400) // 100 == n % 4, 0.2, 0.07)] for n in range(40)}
    lists = {module: genes[100 * module : 100 * module + 100] for module in range(4)}
    table = score_lists(lists, annotations_of(sets, genes), TermOptions())
    exact = pd.Series(
        {
            (module, term): stats.hypergeom.sf(len(set(members) & set(listed)) - 1, 400, len(members), 100)
            for module, listed in lists.items()
            for term, members in {"all": genes, **sets}.items()
        }
    )
    rows = list(zip(table["module"], table["term"], strict=True))
    assert set(rows) == set(exact.index[exact <= 0.05])
    np.testing.assert_allclose(table["p"], exact[rows])
    np.testing.assert_allclose(table["p_adjusted"], pd.Series(stats.false_discovery_control(exact), exact.index)[rows])


def test_directions_and_gene_filters():
    annotations = annotations_of({"rich": span(0, 20), "poor": span(500, 900), "pair": span(0, 3)}, span(0, 1000))
    lists = {"a": span(1, 17)}
    assert list(scores(lists, annotations).index) == ["rich"]
    assert list(scores(lists, annotations, min_term_genes=2).index) == ["rich", "pair"]
    assert list(scores(lists, annotations, min_term_percent=80).index) == ["rich"]
    assert scores(lists, annotations, min_term_percent=81).empty
    assert list(scores(lists, annotations, term_test="under").index) == ["poor"]
    assert scores(lists, annotations, term_test="two-sided")["fold"].to_dict() == {"rich": 50, "poor": 0}


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ({"min_level": 2}, {MITOSIS, SPINDLE}),
        ({"min_level": 2, "max_level": 2}, {MITOSIS}),
        ({"max_level": 1}, {CYCLE, SPINDLE, NUCLEUS}),
        ({"ontologies": ["CC"]}, {NUCLEUS}),
    ],
)
def test_a_term_passes_when_any_of_its_levels_does(load, options, terms):
    annotations = load(f"a\t{SPINDLE},{NUCLEUS}\n").annotate(["a"])
    assert set(scores({"x": ["a"]}, annotations, term_cutoff=1, min_term_genes=1, **options).index) == terms


@pytest.fixture
def go(load):
    """Of g0 to g199, the first 10 are in mitosis and the last 20 of unknown function."""
    term = [MITOSIS] * 10 + [NUCLEUS] * 170 + [ROOT] * 20
    return load("".join(f"g{number}\t{term[number]}\n" for number in range(200)))


def mitosis(enrichment):
    return enrichment.table.set_index("term").loc[MITOSIS]


def test_the_background_is_the_given_genes_of_known_function(go):
    listed = [*span(0, 6), "G0", "g0", "g50", "g190", "stranger"]
    with pytest.warns(CybridgeWarning, match="The background is every annotated gene"):
        assert mitosis(enrich_lists({"a": listed}, go))["p"] == pytest.approx(stats.hypergeom.sf(5, 180, 10, 7))
    enrichment = enrich_lists({"a": listed}, go, [gene.upper() for gene in span(1, 100)])
    assert mitosis(enrichment)["p"] == pytest.approx(stats.hypergeom.sf(4, 99, 9, 6))
    assert mitosis(enrichment)["genes"] == tuple(span(1, 6))
    assert enrichment.params["list_sizes"] == {"a": 6}
    assert "Not in the background: 4 (g0, G0, g190, ...)" in enrichment.warnings[-1]


def test_saved_annotations_serve_as_well_as_the_files(go):
    lists, background = {"a": span(0, 8), "b": span(5, 40)}, span(2, 150)
    expected = enrich_lists(lists, go, background).table
    assert enrich_lists(lists, go.annotate(span(0, 200)), background).table.equals(expected)
    assert enrich_lists(lists, annotate_lists(lists, go, background)).table.equals(expected)


def test_lost_genes_are_named(go):
    found = enrich_lists({"good": span(0, 8), "dates": ["1-Mar", "2-Sep", "g1"]}, go)
    assert found.warnings[1:] == ("dates: 1 of 3 genes have GO annotations. Not recognised: 2 (1-Mar, 2-Sep).",)
    found = enrich_lists({"a": span(0, 8)}, go.annotate(span(0, 100)), span(0, 150))
    assert found.warnings[0].startswith("50 background genes are not in the study")


def test_a_studys_genes_can_be_listed_by_symbol(toy):
    annotations = toy.annotate(["ENSG00000000011", "ENSG00000000012", "13", "THIRD"])
    table = scores({"a": ["aaa", "NEW3", "THIRD"]}, annotations, term_cutoff=1, min_term_genes=1)
    assert table.loc[MITOSIS, "genes"] == ("ENSG00000000011", "13")


@pytest.mark.parametrize(
    ("lists", "options", "message"),
    [
        ({}, {}, "no genes to test"),
        ({"a": []}, {}, "no genes to test"),
        ({"a": ["g199"]}, {"background": span(0, 50)}, "includes the lists"),
        ({"a": ["g1"]}, {"background": "genes.txt"}, "as a list"),
        ({"a": ["g1"]}, {"min_level": 5, "max_level": 2}, "below min_level"),
        ({"a": ["g1"]}, {"ontologies": ["KEGG"]}, "BP, CC, MF"),
    ],
)
def test_mistakes(go, lists, options, message):
    with pytest.raises(InputError, match=message):
        enrich_lists(lists, go, **options)
