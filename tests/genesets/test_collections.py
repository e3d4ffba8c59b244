import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, hypergeom

import cybridge as cb
from cybridge.errors import CybridgeWarning, InputError
from cybridge.genesets.set_names import readable, source_url
from cybridge.go import conditional_test
from cybridge.model import Genes
from cybridge.reading.gene_sets import read_gene_sets
from tests.go.toy import CYCLE, GENE_INFO, NUCLEUS, SPINDLE, gaf_line, span, terms_of

FORMS = {
    "a.gmt": "one\tna\tA\tB\tC\t\t\ntwo\thttp://x.org\tC\tD\n",
    "excel.gmt": '\ufeffMy sets;;;;\r\none;na;A;B;C\r\n"two";na;C;D;\r\n',
    "enrichr.txt": "one\t\tA,1.0\tB,1.0\tC,1.0\ntwo\t\tC,1.0\tD,1.0\n",
    "genes first.tsv": "A\tone\nB\tone\nC\tone\nC\ttwo\nD\ttwo\n",
    "sets first.tsv": "one\tA\none\tB\none\tC\ntwo\tC\ntwo\tD\n",
    "write.csv": '"","term","gene"\n"1","one","A"\n"2","one","B"\n"3","one","C"\n"4","two","C"\n"5","two","D"\n',
    "interpro.tsv": "Gene\tDescription\nA\tone\nB\tone\nC\tone\nC\ttwo\nD\ttwo\nE\t-\n",
    "msigdbr.tsv": "gs_cat\tgs_name\tgene_symbol\nH\tone\tA\nH\tone\tB\nH\tone\tC\nH\ttwo\tC\nH\ttwo\tD\n",
    "spaces.csv": "gene,term\nA,one\xa0\nB,one\nC, one\nC,two\nD,two\n",
    "several.tsv": "pathway\tgenes\none\tA, B, C\ntwo\tC, D\n",
}


def gmt(sets):
    return "".join("\t".join([name, "na", *genes]) + "\n" for name, genes in sets.items())


@pytest.mark.parametrize("name", FORMS)
def test_gene_sets_as_users_save_them(write, name):
    sets, pairs, *_ = read_gene_sets(write(FORMS[name], name))
    assert pairs.groupby(sets.index[pairs["set"]])["gene"].sum().to_dict() == {"one": "ABC", "two": "CD"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("gene\ts1\nA\t1.5\nB\t2.5\n", "measurements"),
        ("A\nB\n", "unclear"),
        ("A\tx\nB\ty\n", "unclear"),
        ("", "empty"),
        ("up\tdown\n" + "".join(f"A{at}\tB{at}\n" for at in range(9)) + "C\t\nD\t\n", "column for each set"),
        ("a\tb\tc\td\te\nA\tB\tC\tD\tE\nF\tG\tH\tI\t\n", "unclear"),
    ],
)
def test_other_files_are_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        read_gene_sets(write(content))


def test_names_and_links(write):
    lines = "Apoptosis\tR-HSA-1\tA\nCPX-2\tA complex\tB\nHALLMARK_E2F_TARGETS\tna\tC\nmine\tjavascript:x\tD\n"
    terms = cb.load_go(gene_sets=write(lines, "a.gmt")).annotate(list("ABCD")).terms
    assert terms["name"].to_dict() == {
        "R-HSA-1": "Apoptosis",
        "CPX-2": "A complex",
        "HALLMARK_E2F_TARGETS": "E2F targets",
        "mine": "mine",
    }
    assert [url.split("/")[2] for url in terms["url"].dropna()] == [
        "reactome.org",
        "www.ebi.ac.uk",
        "www.gsea-msigdb.org",
    ]
    assert readable("REACTOME_ATM_IN_DNA_REPAIR_SET", {"ATM", "SET"}) == "ATM in DNA repair set"
    assert source_url("x", "https://x.org/1") == "https://x.org/1"


def test_each_collection_has_its_own_background_and_correction(load, write):
    rng, genes = np.random.default_rng(0), span(0, 400)
    lists = {"up": span(0, 40), "down": span(90, 130)}
    collections = {
        name: {f"s{at}": [*span(5 * at, 5 * at + 15), *rng.choice(span(0, stop), 12)] for at in range(count)}
        for name, stop, count in (("small", 120, 5), ("large", 380, 24))
    }
    go = load("".join(f"{gene}\t{CYCLE if at < 50 else NUCLEUS}\n" for at, gene in enumerate(genes[:300])))
    files = [write(gmt(sets), f"{name}.gmt") for name, sets in collections.items()]
    found = cb.enrich(lists, go, background=genes, gene_sets=files)
    for name, sets in collections.items():
        known = set().union(*sets.values())
        p = pd.Series(
            {
                (one, term): hypergeom.sf(
                    len({*mine} & {*theirs}) - 1, len(known), len({*theirs}), len(known & {*mine})
                )
                for one, mine in lists.items()
                for term, theirs in sets.items()
            }
        )
        adjusted = pd.Series(false_discovery_control(p), p.index)
        rows = found.significant[found.significant["ontology"] == name]
        rows = rows.set_index(["module", rows["term"].str.removeprefix("large:")])
        assert set(rows.index) == set(adjusted.index[adjusted <= 0.05]) != set()
        np.testing.assert_allclose(rows[["p", "p_adjusted"]], pd.concat([p, adjusted], axis=1).loc[rows.index], 1e-8)
    alone = cb.enrich(lists, go, background=genes).significant
    assert found.significant.query("ontology in ('BP', 'CC')")["p_adjusted"].tolist() == alone["p_adjusted"].tolist()
    assert found.terms.explode("groups").groupby("groups")["ontology"].nunique().max() > 1
    assert cb.enrich(lists, go, background=genes, gene_sets=files, ontologies="none").release == ""


def test_one_set_needs_all_genes_as_its_background():
    with pytest.warns(CybridgeWarning, match="set_background='all'"):
        assert cb.enrich(span(0, 9), background=span(0, 99), gene_sets={"mine": span(0, 12)}).significant.empty
    found = cb.enrich(span(0, 9), background=span(0, 99), gene_sets={"mine": span(0, 12)}, set_background="all")
    assert found.significant["p"].tolist() == pytest.approx([hypergeom.sf(8, 99, 12, 9)])


def test_sets_match_by_any_name_of_a_gene(toy, load):
    go = load(None, ontology=None, gene_info=GENE_INFO, gene_sets={"x": ["11", "THIRD"], "y": ["BBB", "novel"]})
    assert terms_of(go.annotate(["AAA", "ENSG00000000013", "12", "novel", "OTHER"])) == {
        "AAA": {"x"},
        "ENSG00000000013": {"x"},
        "12": {"y"},
        "novel": {"y"},
        "OTHER": set(),
    }


def test_without_go_two_ids_of_one_symbol_count_once():
    go = cb.load_go(gene_sets={"x": ["A", "B"], "y": ["C", "dl"]})
    annotations = go.annotate(Genes.of(["p1", "p2", "p3", "C", "Dl"], ["A", "A", "B", None, None]))
    assert annotations.terms["size"].to_dict() == {"x": 2, "y": 1}
    assert annotations.annotated.tolist() == [True, True, True, True, False]
    assert annotations.rows(["B"]).tolist() == [2]
    with pytest.raises(InputError, match=r"None of the 2 genes .*`gene_info`"):
        go.annotate(["7157", "60"])


def test_sets_that_fit_serve_where_go_does_not(load):
    with pytest.warns(CybridgeWarning, match="no GO terms"):
        annotations = load(gene_sets={"x": span(0, 5), "y": span(5, 9)}).annotate(span(0, 9))
    assert (annotations.release, list(annotations.terms.index)) == ("", ["x", "y"])


@pytest.mark.parametrize("ontology", [{}, {"ontology": None}])
@pytest.mark.parametrize(
    ("name", "content"),
    [("p.gmt", "Cell Cycle\tR-HSA-1\ta\tb\nMitosis\tR-HSA-2\tc\n"), ("p.tsv", "a\tR-HSA-1\nb\tR-HSA-1\nc\tR-HSA-2\n")],
)
def test_gene_sets_given_as_annotations_are_never_go(load, name, content, ontology):
    with pytest.warns(CybridgeWarning, match="taken as `gene_sets`"):
        annotations = load(content, name=name, **ontology).annotate(list("abc"))
    assert annotations.terms["ontology"].to_dict() == {"R-HSA-1": "p", "R-HSA-2": "p"}


def test_the_conditional_test_sees_only_go(load):
    pairs = "".join(f"{gene}\t{SPINDLE if at < 9 else CYCLE}\n" for at, gene in enumerate(span(0, 50)))
    tests = [
        conditional_test(load(pairs, gene_sets=sets).annotate(span(0, 60)), np.arange(60) < 9)
        for sets in (None, {"x": span(0, 9), "y": span(9, 60)})
    ]
    assert tests[0]["term"].tolist() == tests[1]["term"].tolist() == [SPINDLE]


@pytest.mark.filterwarnings("ignore:The background is every")
def test_the_default_background_has_only_the_kinds_of_gene_that_are_listed(load):
    proteins = "".join(gaf_line(gene, gene, CYCLE) for gene in span(0, 100))
    rnas = "".join(
        gaf_line(f"URS{at}_9606", f"URS{at}_9606", NUCLEUS, db="RNAcentral", kind="ncRNA") for at in range(90)
    )
    rnas += "".join(gaf_line(f"M{at}", f"Mir{at}", SPINDLE, db="MGI", kind="miRNA") for at in range(20))
    go = load(proteins + rnas)
    found = cb.enrich([*span(0, 30), "Mir1"], go)
    assert (found.params["background"], len(found.significant)) == (100, 0)
    assert cb.enrich(["Mir1", "Mir2", "Mir3"], go).params["background"] == 20


def test_a_list_that_is_its_background_is_pointed_out(toy):
    with pytest.warns(CybridgeWarning, match="whole background"):
        cb.enrich(["AAA", "BBB"], toy, background=["AAA", "BBB"])
