import pandas as pd
import pytest

from cybridge.errors import CybridgeWarning, InputError
from cybridge.model import Genes
from tests.go.toy import CYCLE, MITOSIS, NUCLEUS, PLACE, ROOT, gaf_line, info_line, span, terms_of

NAMES = {
    "AAA": ["AAA", "aaa", " AAA ", "P1", "11", 11, 11.0, "ENSG00000000011", "ENSG00000000011.14", "HGNC:5", "AAA|11"],
    "BBB": ["BBB", "12", "P2-2", "ENSG00000000012.3_PAR_Y", "?|12"],
    "NEW3": ["NEW3", "OLD3", "THIRD", "ENSG00000000013"],
    "ALPHA": ["ALPHA"],
    "nan": ["nan"],
    None: ["SHARED", "5", "AAA|BBB", "unknown", "", "-"],
}


def test_each_kind_of_name_finds_its_gene(toy):
    found = toy.canonical([name for names in NAMES.values() for name in names])
    assert [key if pd.notna(key) else None for key in found] == [key for key, names in NAMES.items() for _ in names]


def test_a_renamed_gene_keeps_its_annotations(toy):
    assert terms_of(toy.annotate(["ENSG00000000013", "OTHER"])) == {
        "ENSG00000000013": {MITOSIS, CYCLE, ROOT},
        "OTHER": set(),
    }


def test_ids_of_one_gene_count_once_and_the_surest_stands_for_it(toy):
    annotations = toy.annotate(["THIRD", "BBB", "13", "missing"])
    assert annotations.counted_as.tolist() == [2, 1, 2, 3]
    assert annotations.terms.loc[MITOSIS, "size"] == 1
    assert annotations.symbols.tolist()[:3] == ["NEW3", "BBB", "NEW3"]
    assert annotations.matched == 0.75
    assert "1 of them name the same gene" in annotations.summary()


def test_a_subset_equals_annotating_it_afresh(toy):
    subset, afresh = toy.annotate(["THIRD", "BBB", "13", "11"]).annotate(["11", "THIRD"]), toy.annotate(["11", "THIRD"])
    assert terms_of(subset) == terms_of(afresh)
    assert subset.terms.equals(afresh.terms)
    assert (subset.parents != afresh.parents).nnz == 0
    assert subset.annotate(["aaa", "BBB"]).annotated.tolist() == [True, False]
    with pytest.raises(InputError, match="None of these genes"):
        subset.annotate(["BBB"])


def test_the_files_own_symbols_serve_where_ids_fail(load):
    annotations = load().annotate(Genes.of(["x1", "BBB", "x2"], ["AAA", None, None]))
    assert annotations.symbols.fillna("").tolist() == ["AAA", "BBB", ""]
    by_number = load(f"x1\t{CYCLE}\n").annotate(Genes.of(["x1"], ["Mine"]))
    assert by_number.symbols.tolist() == ["Mine"]


def test_case_tells_fly_genes_apart(load):
    go = load(f"dl\t{CYCLE}\nDl\t{NUCLEUS}\n")
    assert terms_of(go.annotate(["dl", "Dl", "DL"])) == {"dl": {CYCLE, ROOT}, "Dl": {NUCLEUS, PLACE}, "DL": set()}


def test_loci_that_share_a_symbol_stay_apart(load):
    lines = [("locus:1", CYCLE, "AT1G00010|X"), ("locus:2", NUCLEUS, "AT2G00020")]
    go = load("".join(gaf_line(id, "PAP1", term, synonyms=names, taxon=3702) for id, term, names in lines))
    found = terms_of(go.annotate(["At1g00010", "AT2G00020", "PAP1"]))
    assert list(found.values()) == [{CYCLE, ROOT}, {NUCLEUS, PLACE}, set()]
    assert go.canonical(["AT1G00010", "AT2G00020"]).is_unique


def test_a_databases_own_numbers_are_not_entrez_ids(load):
    info = info_line(7, "Aaa", references="RGD:8", taxon=10116) + info_line(8, "Bbb", taxon=10116)
    go = load(gaf_line("8", "Former", CYCLE, db="RGD", taxon=10116), gene_info=info)
    assert go.annotate(["7", "8", "RGD:8"]).annotated.tolist() == [True, False, True]


def test_row_and_probe_numbers_are_not_entrez_ids(toy, load):
    for numbers in (range(1, 101), pd.Index(["11", "12", "13"], name="probe")):
        with pytest.raises(InputError, match="`probe_map`"):
            toy.annotate(numbers)
    assert load("".join(f"{number}\t{CYCLE}\n" for number in range(100))).annotate(range(100)).matched == 1


def test_a_small_share_is_fine_when_it_covers_the_annotations(load):
    annotations = load("".join(f"{gene}\t{CYCLE}\n" for gene in span(0, 100))).annotate(span(0, 1000))
    assert (annotations.matched, annotations.warnings) == (0.1, ())


def test_a_doubtful_share_warns(load):
    with pytest.warns(CybridgeWarning, match="Only 30 of 100 genes match"):
        load("".join(f"{gene}\t{CYCLE}\n" for gene in span(70, 200))).annotate(span(0, 100))


@pytest.mark.parametrize(
    ("ids", "message"),
    [
        (["ENSG00000141510"], "human Ensembl ids .*`gene_info`"),
        (["ENSMUSG00000059552.3"], "mouse Ensembl ids .*organism='mouse'"),
        (["YAL001C"], "organism='yeast'"),
        (["7157", "60"], "Entrez ids .*`gene_info`"),
        (["1000_at"], "probe ids .*`probe_map`"),
        (["ENST00000269305"], "transcript"),
        (["TRINITY_DN1_c0"], "no known kind.*two-column"),
        ([], "None of the 0"),
        ("AAA", "as a list"),
    ],
)
def test_too_few_matches_say_what_the_ids_look_like(load, ids, message):
    with pytest.raises(InputError, match=message):
        load().annotate(ids)


def test_real_matrices_match(shared, human, yeast):
    def genes(name):
        return pd.read_csv(shared / "data/expression" / name, sep="\t", usecols=[0], dtype=str).iloc[:, 0]

    symbols = genes("all_leukemia.tsv.gz")
    for go, ids, least in [
        (human, symbols, 0.97),
        (human, genes("cheng.tsv.gz"), 0.9),
        (human, genes("pickrell_counts.tsv.gz"), 0.3),
        (yeast, genes("gasch_stress.tsv.gz"), 0.9),
    ]:
        annotations = go.annotate(ids)
        assert annotations.matched > least
        assert not annotations.warnings
    with pytest.raises(InputError, match="yeast annotations"):
        yeast.annotate(symbols)
    assert "letter case" in human.annotate(symbols.str.capitalize()).warnings[0]
    assert set(human.canonical(["TP53", "7157", "ENSG00000141510.18", "P04637", "LFS1"])) == {"TP53"}


def test_the_names_within_a_compound_id_are_found(toy):
    right = ["AAA (11)", "x (ENSG00000000011)", "AAA (12)", "ENSG00000000011_AAA", "ENSG00000000011.3_x", "gene-AAA"]
    right += ["gene:ENSG00000000011", "11.0", "Dmel_AAA", "CELE_AAA", "Q0;P1;P2", "GeneID:11", "AAA_HUMAN"]
    assert toy.canonical(right).tolist() == ["AAA"] * len(right)
    assert toy.canonical(["11_at", "ILMN_11", "MIM:11", "x (11)", "x;11", "AAA-AS1", "x_THIRD", "11.5"]).isna().all()


def test_the_official_symbol_comes_before_ncbis(load):
    info = info_line(4508, "ATP6").removesuffix("-\n") + "MT-ATP6\n"
    annotations = load(gaf_line("P00846", "MT-ATP6", CYCLE), gene_info=info).annotate(["4508", "ATP6"])
    assert (annotations.matched, set(annotations.symbols)) == (1, {"MT-ATP6"})


@pytest.mark.parametrize("isoform", ["{}_i{}.p1", "{}.t{}", "{}_P00{}", "{}.{}"])
def test_a_gene_has_the_terms_of_its_isoforms(load, isoform):
    names = [isoform.format(*parts) for parts in (("g1", 1), ("g1", 2), ("g2", 1))]
    go = load("".join(f"{name}\t{term}\n" for name, term in zip(names, (CYCLE, NUCLEUS, CYCLE), strict=True)))
    assert terms_of(go.annotate(["g1", "g2"])) == {"g1": {CYCLE, ROOT, NUCLEUS, PLACE}, "g2": {CYCLE, ROOT}}
    assert terms_of(go.annotate(names))[names[0]] == {CYCLE, ROOT}


@pytest.mark.parametrize("table", ["qpid\tgoid\tscore\na\t0000001\t5.1\n", "gene,GO\na,1\n", "a\t0000001\n"])
def test_go_numbers_without_their_prefix(load, table):
    assert terms_of(load(table).annotate(["a"])) == {"a": {CYCLE, ROOT}}


def test_gene_info_is_advised_only_where_it_would_help(load, toy):
    with pytest.raises(InputError, match="`gene_info`"):
        load(f"9606\t11\t{CYCLE}\tIDA\t-\tx\n").annotate(["AAA"])
    with pytest.raises(InputError, match=r"^(?!.*gene_info).*your species"):
        toy.annotate(["7157", "60"])
