import csv
import gzip
import io
import tempfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cybridge.errors import InputError
from cybridge.go.tables import read_pairs
from tests.go.toy import CONTROL, CYCLE, GAF, MITOSIS, NUCLEUS, ROOT, SPINDLE, gaf_line, info_line, terms_of


def direct(go):
    genes, terms = go.catalog.direct.nonzero()
    return {(go.catalog.symbols[gene].as_py(), go.terms.index[term]) for gene, term in zip(genes, terms, strict=True)}


def test_gaf_follows_merged_and_replaced_ids_and_drops_not_and_complexes(load):
    go = load()
    assert direct(go) == {("AAA", SPINDLE), ("BBB", CONTROL), ("BBB", NUCLEUS), ("OLD3", MITOSIS), ("nan", MITOSIS)}
    assert "Left out: 2 qualified by NOT, 1 to obsolete or unknown terms." in go.summary()
    assert go.organism == "human"


def test_evidence_filter(load):
    assert direct(load()) - direct(load(exclude_evidence=["iea"])) == {("BBB", NUCLEUS)}
    with pytest.raises(InputError, match="no evidence codes"):
        load(f"a\t{CYCLE}\n", exclude_evidence=["IEA"])
    with pytest.raises(InputError, match=r"No annotation .* is left"):
        load(exclude_evidence=["IEA", "IDA"])


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(GAF.encode()),
        b"\xef\xbb\xbf" + GAF.replace("\n", "\r\n").encode(),
        GAF.replace("\t\t\n", "\n"),
        GAF.partition("\n")[2].rstrip("\n"),
        GAF.replace("\n", "\n\n!a comment\n\t\t\n"),
    ],
    ids=["gzip", "windows", "15 columns", "no header", "blank lines"],
)
def test_gaf_however_it_was_saved(load, saved):
    assert direct(load(saved)) == direct(load())


def test_small_blocks_give_the_same_reading(load, monkeypatch, tmp_path):
    whole = direct(load())
    monkeypatch.setattr("cybridge.genesets.files.BLOCK", 150)
    monkeypatch.setenv("CYBRIDGE_CACHE", str(tmp_path / "another"))
    assert direct(load()) == whole


def test_one_species_is_chosen_from_several(load):
    gaf = gaf_line("P1", "AAA", CYCLE) + gaf_line("Q1", "AAA", NUCLEUS, taxon=9615)
    gene2go = (
        f"9606\t11\t{CYCLE}\tIDA\t-\tx\n9606\t11\t{SPINDLE}\tIDA\tNOT enables\tx\n9615\t21\t{NUCLEUS}\tIDA\t-\tx\n"
    )
    for content in (gaf, gene2go):
        with pytest.raises(InputError, match="several species"):
            load(content)
        assert direct(load(content, gene_info=info_line(11, "AAA"), organism="human")) == {("AAA", CYCLE)}
        assert direct(load(content, gene_info=info_line(21, "AAA", taxon=9615))) == {("AAA", NUCLEUS)}


def test_files_of_different_species_are_refused(load):
    with pytest.raises(InputError, match="annotates taxon 9606, but `organism`"):
        load(organism="mouse", gene_info=info_line(1, "Aaa", taxon=10090))
    with pytest.raises(InputError, match="no genes of the annotated species"):
        load(gene_info=info_line(1, "Aaa", taxon=10090))
    with pytest.raises(InputError, match="not an NCBI gene_info"):
        load(gene_info=GAF)


def test_gmt_sets_by_id_or_by_name(load):
    gmt = f"{CYCLE}\tcycle\ta\tb\t\nnucleus ({NUCLEUS})\t\tb\nGOBP_SPINDLE_ASSEMBLY\thttp://x\tc\nHALLMARK_X\t\td\n"
    assert direct(load(gmt, name="sets.GMT")) == {("a", CYCLE), ("b", CYCLE), ("b", NUCLEUS), ("c", SPINDLE)}


A, B, C = CYCLE, NUCLEUS, SPINDLE
TABLES = {
    "header": f"gene\tterm\n007\t{A}\n007\t{B}\nNA\t{C}\n",
    "no header": f"007\t{A}\n007\t{B}\nNA\t{C}",
    "terms first": f"term,gene\n{A},007\n{B},007\n{C},NA\n",
    "spaces": f"007  {A}\n007 {B}\n NA   {C} \n",
    "excel": f"\ufeffMy annotation;\r\n;\r\ngene;GO\r\n007;{A}\r\n007;{B}\r\nNA;{C}\r\n;\r\n",
    "comment": f"# from {ROOT}\n007\t{A}\n007\t{B}\nNA\t{C}\n",
    "topGO": f"007\t{A}, {B}\nNA\t{C}\nbare\t\n",
    "ragged": f"007\t{A}\t{B}\nNA\t{C}\n",
    "semicolons in a cell": f"007,{A};{B}\nNA,{C}\n",
    "write.csv": f'"","id","GO"\n"1","007","{A}"\n"2","007","{B}"\n"3","NA","{C}"\n',
    "write.table": f'"id" "GO"\n"1" "007" "{A}"\n"2" "007" "{B}"\n"3" "NA" "{C}"\n',
    "biomart": f"GO accession\tGO name\tGene name\n\t\tbare\n{A}\tx\t007\n{B}\ty\t007\n{C}\tz\tNA\n{C}\tz\t\n",
    "uniprot": f"Entry\tProtein names\tGene Ontology (GO)\n007\tx\tcycle [{A}]; nucleus [{B}]\nNA\ty\tspindle [{C}]\n",
    "quickgo": (
        f"GENE DB\tSYMBOL\tQUALIFIER\tGO TERM\tWITH/FROM\nU\t007\tenables\t{A}\t{ROOT}\nU\t007\tenables\t{B}\t\n"
        f"U\tNA\tenables\t{C}\t\nU\tNA\tNOT|enables\t{A}\t\n"
    ),
    "other spellings": f"007\t{A.lower()}\n007\t{B.replace(':', '_')}\nNA\t{C}\n",
}


@pytest.mark.parametrize("kind", TABLES)
def test_tables_as_users_save_them(load, kind):
    assert direct(load(TABLES[kind])) == {("007", A), ("007", B), ("NA", C)}


def test_annotations_may_start_far_down(load):
    table = "id\tname\tgene\tGO\n" + "x\ty\tbare\t\n" * 20_000 + f"1\tNOTCH\ta\t{A}\n2\tw\tb\t{B}\n"
    assert direct(load(table)) == {("a", A), ("b", B)}


def test_a_workbook(load):
    saved = io.BytesIO()
    pd.DataFrame({"gene": [7157, "NA"], "term": [A, B]}).to_excel(saved, index=False)
    assert direct(load(saved.getvalue(), name="terms.xlsx")) == {("7157", A), ("NA", B)}


def test_entrez_ids_formatted_as_numbers(load):
    assert direct(load(f"7,157\t{A}\n60.0\t{B}\n1 234\t{C}\n")) == {("7157", A), ("60", B), ("1234", C)}


def test_a_table_from_r_with_row_numbers_is_not_gene2go(load):
    table = f"ENTREZID\tGO\tEVIDENCE\tONTOLOGY\tSYMBOL\n1\t60\t{A}\tIDA\tBP\tX\n2\t70\t{B}\tIEA\tCC\tY\n"
    assert direct(load(table, exclude_evidence=["IEA"])) == {("60", A)}


def test_several_genes_to_a_term(load):
    assert direct(load(f"{A}\ta, b\n{B}\tb\n")) == {("a", A), ("b", A), ("b", B)}
    assert ("ARG5,6", A) in direct(load("".join(f"{gene}\t{A}\n" for gene in ["ARG5,6", *"abcde"])))


@given(
    st.lists(
        st.tuples(st.from_regex(r"[A-Za-z0-9][a-z0-9.'\"-]{0,6}", fullmatch=True), st.integers(0, 99)), min_size=1
    ),
    st.sampled_from("\t,; "),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
    st.sampled_from([1, -1]),
)
def test_any_dialect_reads_back(pairs, delimiter, quoting, ending, header, order):
    rows = [(gene, f"GO:{number:07}") for gene, number in pairs]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending)
    writer.writerows(row[::order] for row in [("gene", "term")] * header + rows)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        path.write_bytes(text.getvalue().encode())
        table = read_pairs(path).to_pydict()
    assert list(zip(table["id"], table["term"], strict=True)) == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("gene\ts1\ts2\nAAA\t1\t2\n", "has no GO annotations"),
        ("!gaf-version: 2.2\n", "has no GO annotations"),
        (GAF + "UniProtKB\tP9\tZZ", "too few columns"),
        (f"!gpa-version: 1.1\nUniProtKB\tP1\tenables\t{A}\n", "GPAD"),
        (f"{A}\tcycle\ta\n{B}\tnucleus\tb\n", "which column holds the genes"),
        (f"{A}\n{B}\n", "which column holds the genes"),
        ("a\tGO:7777777\n", "1 to obsolete or unknown terms"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
    ],
)
def test_unusable_files_say_why(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_annotations_much_newer_than_the_ontology_warn(load):
    assert "about the same date" in load(f"a\t{A}\nb\tGO:7777777\n").warnings[0]


def test_gene2go_and_gaf_agree_on_real_genes(real, human):
    genes = ["TP53", "ACTB", "CD3E", "SEPTIN2"]
    assert terms_of(real("human.gene2go.gz", "human.gene_info.gz").annotate(genes)) == terms_of(human.annotate(genes))
