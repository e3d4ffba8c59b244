# ruff: noqa: E501 (a file per line reads best)
"""Kinds of matrix files. Unless a test says otherwise, each holds the genes, samples and values below."""

import bz2
import datetime
import gzip
import hashlib
import lzma
import zipfile
from pathlib import Path

import anndata
import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.sparse

from cybridge.errors import InputError
from cybridge.expression import read_matrix
from cybridge.reading import read_expression

GENES, SAMPLES = ["TP53", "MYC", "nan", "007"], ["A", "B", "C"]
VALUES = np.array([[1.5, 2000.25, -3], [0.25, 3, 4], [7, 12, 0.001], [5, 6, 8]])
ROWS = ["TP53|1.5|2000.25|-3", "MYC|0.25|3|4", "nan|7|12|0.001", "007|5|6|8"]


def text(*above, each="{id}|{values}", below=(), separator="\t"):
    """A file, written with | for the separator."""
    rows = [each.format(id=row.split("|")[0], values=row.split("|", 1)[1], n=n) for n, row in enumerate(ROWS, 1)]
    return "\n".join([*above, *rows, *below, ""]).replace("|", separator)


PLAIN = text("gene|A|B|C")


def check(frame, samples=SAMPLES):
    assert (list(frame.index), list(frame.columns)) == (GENES, samples)
    np.testing.assert_array_equal(frame, VALUES)


KINDS = {
    "write.table": text('"A"|"B"|"C"', each='"{id}"|{values}', separator=" "),
    "write.table with tabs": text("A|B|C"),
    "write.table with row numbers": text('"gene"|"A"|"B"|"C"', each='"{n}"|"{id}"|{values}', separator=" "),
    "write.csv": text('""|"A"|"B"|"C"', each='"{id}"|{values}', separator=","),
    "write.csv with row numbers": text('""|"gene"|"A"|"B"|"C"', each='"{n}"|"{id}"|{values}', separator=","),
    "write.csv2": text('""|"A"|"B"|"C"', each='"{id}"|{values}', separator=";").replace(".", ","),
    "pandas with spaces": text("|A|B|C", separator=" "),
    "aligned": text("  gene|A|B|C", each="  {id}|{values}  ", separator="    "),
    "bars": text("gene|A|B|C", separator="|"),
    "tab, then spaces": text("gene\tA|B|C", each="{id}\t{values}", separator=" "),
    "decimal commas and spaces": text("gene|A|B|C", separator=" ").replace(".", ","),
    "decimal commas and tabs": PLAIN.replace(".", ","),
    "quoted decimal commas": 'gene,A,B,C\nTP53,"1,5","2000,25",-3\nMYC,"0,25",3,4\nnan,7,12,"0,001"\n007,5,6,8\n',
    "thousands": PLAIN.replace("2000", "2,000"),
    "thousands points": PLAIN.replace(".", ",").replace("2000", "2.000"),
    "thousands spaces": PLAIN.replace("2000", "2\xa0000"),
    "typographic minus": PLAIN.replace("-", "\N{MINUS SIGN}"),
    "padded cells": text("gene|A|B|C", separator=" , "),
    "titles": text("Table S1. Counts, all 3 livers|||", "|||", "Exported|2024", "gene|A|B|C", separator=","),
    "title of as many words": text("Liver data from 2024", "gene|A|B|C", separator=" "),
    "comments": text("# made by x", "# a|b|c|d", "gene|A|B|C", below=["# the end"]),
    "commented header": text("# made by x", "#gene|A|B|C"),
    "Excel's hint": text("sep=;", "gene|A|B|C", separator=";"),
    "groups above": text("|Control||Treated", "gene|A|B|C"),
    "full groups above": text("|Control|Control|Treated", "gene|A|B|C"),
    "totals above": text("Column1|Column2|Column3|Column4", "reads|900|800|700", "|x|x|y", "gene_id|A|B|C"),
    "groups below": text("gene|A|B|C", "condition|x|x|y", "age|31|45|62", "|cpm|cpm|cpm"),
    "TCGA": text("Hybridization REF|A|B|C", "gene_id|normalized_count|normalized_count|normalized_count"),
    "footer": text("gene|A|B|C", below=["Total|13.75|2021.25|9.001", "Values are log2|||", "Source: our lab"]),
    "rows without ids": text("gene|A|B|C", below=["|1|2|3", "#N/A|1|2|3", "NA|1|2|3", "NA|4|5|6"]),
    "empty rows and columns": text("|gene||A|B|C|", "||||||", each="|{id}||{values}|", below=["||||||"], separator=","),
    "trailing separator on rows only": text("gene|A|B|C", each="{id}|{values}|"),
    "sample without values": text("gene|A|B|C|D", each="{id}|{values}|NA"),
    "annotation": text("id|Entrez ID|Length|A|B|C|Mean|Notes", each="{id}|{n}7|1{n}0|{values}|2.5|seen twice"),
    "rare remark": text("gene|A|B|C|seen", each="{id}|{values}|").replace("8\t", "8\tyes"),
    "ids last": text("A|B|C|gene", each="{values}|{id}"),
    "ids after coordinates": text("#chr|start|end|gene_id|A|B|C", each="{n}|{n}00|{n}99|{id}|{values}"),
    "stray quotes": text("gene|title|A|B|C", each="{id}|x|{values}").replace("3\tx", '3\t"5 prime').replace("n\tx", 'n\t3"'),
    "cell of two lines": text("gene|title|A|B|C", each='{id}|"one, ""two""\nthree"|{values}', separator=","),
    "detection columns": text("PROBE_ID|A|B|C|C.Detection Pval", each="{id}|{values}|0.01"),
    "featureCounts as CSV": text(
        "# Program:featureCounts", "Geneid|Chr|Start|End|Strand|Length|A|B|C", each="{id}|1;1;1;1|1;5;7;9;11;13|3;6;8;10;12;14|+;+|{n}|{values}", separator=","
    ),
    "HTSeq": text("gene|A|B|C", below=["__no_feature|9|9|9", "__ambiguous|1|1|1"]),
    "STAR merged": text("gene|A|B|C", "N_unmapped|9|9|9", "N_noFeature|1|1|1"),
    "GEO": text('!Series_title|"x"', "", '!Sample_title|"a"|"b"|"c"', "!series_matrix_table_begin", '"ID_REF"|"A"|"B"|"C"', below=["!series_matrix_table_end"]),
    "GCT 1.2": text("#1.2||||", "4|3|||", "Name|Description|A|B|C", each="{id}|{n}|{values}"),
    "GCT 1.3": text("#1.3", "4|3|2|2", "id|x|y|A|B|C", "well|na|na|a|b|c", "mg|na|na|1|2|3", each="{id}|{n}|0.5|{values}"),
    "PCL": text("YORF|NAME|GWEIGHT|A|B|C", "EWEIGHT|||1|1|1", each="{id}|some name|1|{values}"),
    "CDT": text("GID|UID|NAME|GWEIGHT|A|B|C", "AID||||ARRY0X|ARRY1X|ARRY2X", "EWEIGHT||||1|1|1", each="GENE{n}X|{id}|x|1|{values}"),
    "UTF-16": PLAIN.encode("utf-16"),
    "Latin-1 in an annotation": text("gene|title|A|B|C", each="{id}|5 µg|{values}").encode("latin-1"),
    "gzip": gzip.compress(PLAIN.encode()),
    "bzip2": bz2.compress(PLAIN.encode()),
    "xz": lzma.compress(PLAIN.encode()),
}  # fmt: skip


@pytest.mark.parametrize("kind", KINDS)
def test_kinds_of_text(write, kind):
    check(read_expression(write(KINDS[kind])))


def test_files_as_saved(shared):
    folder = shared / "data" / "as-saved"
    for expected in pd.read_csv(folder / "readings.tsv", sep="\t", dtype=str).itertuples():
        frame = read_expression(folder / expected.file)
        assert frame.shape == (int(expected.genes), int(expected.samples))
        assert (frame.index[0], frame.index[-1]) == (expected.first_id, expected.last_id)
        assert frame.columns[0] == expected.first_sample
        assert frame.iloc[[0, -1], [0, -1]].to_numpy().diagonal() == pytest.approx(
            [float(expected.first_value), float(expected.last_value)]
        )
        assert np.nansum(frame) == pytest.approx(float(expected.sum), abs=1e-3)


@pytest.mark.parametrize(
    ("above", "samples"),
    [
        (["gene|0|10|20"], ["0", "10", "20"]),
        (["|1|2|3"], ["1", "2", "3"]),
        (["01005|01010|03002"], ["01005", "01010", "03002"]),
        (["whatever|0|1h|2"], ["0", "1h", "2"]),
        (["|Minutes|Minutes|Hours", "gene|0|10|2"], ["0", "10", "2"]),
        (["gene|start|mid|end"], ["start", "mid", "end"]),
        (["gene|WT|WT|KO"], ["WT", "WT", "KO"]),
        (["gene|Probe1|Gene2|x"], ["Probe1", "Gene2", "x"]),
        (["s1|s2|s3|"], ["s1", "s2", "s3"]),
        (["gene|'=1+1|'-x|'a"], ["=1+1", "-x", "'a"]),
    ],
)
def test_unusual_sample_names(write, above, samples):
    check(read_expression(write(text(*above))), samples)


def test_the_summary_says_what_was_set_aside(write):
    path = write(text("# x", "id|symbol|Length|A|B|C", each="{id}|S{n}|9|{values}", below=["__no_feature||0|1|1|1"]))
    reading = read_matrix(path)
    assert reading.summary() == (
        "Read table.txt as tab-separated text: 4 genes x 3 samples. Gene symbols are from symbol. Set aside 2 columns "
        "(symbol, Length); 1 line above the table; 1 summary row (__no_feature)."
    )
    assert list(reading.symbols) == ["S1", "S2", "S3", "S4"]
    assert reading.sha256 == hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "null", "#N/A", "#DIV/0!", "-", ".", "?", " "])
def test_spellings_of_a_missing_value(write, gap):
    frame = read_expression(write(PLAIN.replace("1.5", gap)))
    assert np.argwhere(frame.isna()).tolist() == [[0, 0]]


LONG = "gene|A|B|C\n".replace("|", "\t") + "".join(f"g{n}\t{n}.5\t2.25\t{n % 7}.1\n" for n in range(60))


@pytest.mark.parametrize(
    ("content", "message", "options"),
    [
        (PLAIN.replace("2000.25", "failed"), r"'failed' is not a number: line 2 of table.txt \(TP53\), column 'B'", {"missing": ["failed"]}),
        (PLAIN.replace("\t3\t", "\t12-Mar\t"), r"'12-Mar'.*line 3.*column 'B'", {"skip_columns": ["B"]}),
        (PLAIN.replace("\t3\t", "\t3,5\t"), "'3,5' is not a number", None),
        (LONG.replace("g9\t9.5", "g9\t9,512"), "9,512 could be", {"decimal": "point"}),
        (PLAIN.replace("0.25\t3", "0.25\t3,125"), "3,125 could be", {"decimal": "point"}),
        ("gene;A;B\nx;1.234;12\ny;7;15.500\n", "1.234 could be.*`decimal=", {"decimal": "comma"}),
        ("gene\tA\tB\nx\t1,234\t12\ny\t7\t15\n", "1,234 could be.*`decimal=", {"decimal": "point"}),
        (PLAIN.replace("\t3\t", "\t"), "3 cells in line 3", None),
        (PLAIN[:-3], "3 cells in line 5", None),
        (LONG.replace("g9\t", "g9\t1\t"), "more cells than the 4 columns in line 11", None),
        (LONG.replace("g50\t", "g50\t1\t"), "more cells than the 4 columns in line 52", None),
        (text(), "header_line=1.*header_line=0", {"header_line": 0}),
        (text("gene|A|B"), "Column 4.*no name", {"skip_columns": ["4"]}),
        (text("gene|day 1|day 2|day 3", separator=" "), "7 names", None),
        (text("s1|s2|s3", each="{values}"), "no gene ids", {"id_column": "s1"}),
        (text("gene|Length|Entrez|Mean"), "no samples", {"keep_columns": ["Length", "Mean"]}),
        ("gene,xref,A,B,C\n" + "".join(f"g{n},{n * n + 7},1.5,2.25,0.{n}\n" for n in range(30)), "'xref'.*`skip_columns=", {"keep_columns": ["xref"]}),
        ("gene,sample,value\n" + "".join(f"g{n % 3},s{n // 6},1.5\n" for n in range(12)), "row per gene and sample", None),
        (KINDS["GCT 1.2"].replace("4\t3", "9\t3", 1), "promises 9 rows", None),
        (KINDS["GCT 1.2"].replace("4\t3", "4\t5", 1), "promises 5 samples", {"header_line": 3}),
        (KINDS["GEO"].replace("!series_matrix_table_end", ""), "cut short", None),
        ('!Series_title\t"x"\n!series_matrix_table_begin\n"ID_REF"\t"A"\n!series_matrix_table_end\n', "supplementary", None),
        ("%%MatrixMarket matrix\n2 2 1\n1 1 5\n", "h5ad", None),
        (KINDS["gzip"][:-9], "damaged or cut short", None),
        (bytes(range(256)) * 99, "not a table", None),
        (b"\x89HDF\r\n\x1a\n" + b"x" * 99, "damaged", None),
        (b"\xd0\xcf\x11\xe0" + b"x" * 999, "workbook", None),
        ("<html>\n<body>Not found</body>\n</html>\n", "no columns of numbers", None),
        ("gene\tA\tB\n", "no columns of numbers", None),
        ("\n\n", "empty", None),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and "\n" not in value else "",
)  # fmt: skip
def test_what_is_faulty_or_ambiguous_is_named_and_its_option_settles_it(write, content, message, options):
    with pytest.raises(InputError, match=message):
        read_matrix(write(content))
    if options:
        assert not read_expression(write(content), **options).empty


@pytest.mark.parametrize(("separator", "thousands"), [("\t", ","), (";", ".")])
def test_many_grouped_counts_prove_their_thousands_separator(write, separator, thousands):
    counts = np.arange(0, 9000, 30).reshape(-1, 3)
    rows = [
        separator.join([f"g{n}", *(f"{one:,}".replace(",", thousands) for one in row)]) for n, row in enumerate(counts)
    ]
    reading = read_matrix(write("\n".join([separator.join(["gene", *SAMPLES]), *rows])))
    np.testing.assert_array_equal(reading.values, counts)
    assert "thousands separator" in reading.summary()


def test_a_stray_word_far_down_is_still_named(write):
    rows = [f"g{n}\t1.5\t2\t3\n" for n in range(90_000)]
    rows[80_000] = "late\t1.5\toops\t3\n"
    with pytest.raises(InputError, match=r"'oops'.*line 80,002.*late.*'B'"):
        read_matrix(write("gene\tA\tB\tC\n" + "".join(rows)))


def test_paths_that_are_not_files(tmp_path):
    for path, message in ((tmp_path, "folder"), (tmp_path / "absent", "does not exist"), (7, "path of a file")):
        with pytest.raises(InputError, match=message):
            read_matrix(path)


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("a\t5\nb\t7\n__no_feature\t9\n", [5, 7]),
        ("N_unmapped\t9\t9\t9\nN_noFeature\t1\t90\t2\na\t50\t1\t51\nb\t70\t2\t71\n", [51, 71]),
        ("N_unmapped\t9\t9\t9\nN_noFeature\t1\t90\t2\na\t50\t24\t26\nb\t70\t36\t35\n", [50, 70]),
        ("Name\tLength\tEffectiveLength\tTPM\tNumReads\na\t900\t750.5\t1.5\t5\nb\t800\t650.1\t2.5\t7\n", [5, 7]),
        ("target_id\tlength\teff_length\test_counts\ttpm\na\t900\t750.5\t5\t1.5\nb\t800\t650.1\t7\t2.5\n", [5, 7]),
    ],
    ids=["HTSeq", "STAR stranded", "STAR unstranded", "salmon", "kallisto"],
)
def test_a_table_of_one_sample_is_one_sample(write, content, values):
    frame = read_expression(write(content))
    assert (list(frame.index), frame.to_numpy().tolist()) == (["a", "b"], [[value] for value in values])


def test_ids_stay_as_typed(write):
    reading = read_matrix(write("GeneID,A,B\n7157,1,2\n0042,3,4\n1e5,5,6\n2-Sep,7,8\n2.31E+19,1,1\n"))
    assert list(reading.values.index) == ["7157", "0042", "1e5", "2-Sep", "2.31E+19"]
    assert "2 gene names into dates or numbers (2-Sep, 2.31E+19)" in reading.warnings[0]


@pytest.mark.parametrize("header", ["EG,function", ",symbol", "EG,symbol"])
def test_entrez_ids_beside_text_stay_the_ids(write, header):
    frame = read_expression(write(f"{header},A,B\n7157,P,1,2\n42,a b,3,4\n672,a b,5,6\n"))
    assert (list(frame.index), list(frame.columns)) == (["7157", "42", "672"], ["A", "B"])


def test_names_in_an_encoding_that_cannot_be_read_are_reported(write):
    assert not read_matrix(write(PLAIN.replace("A", "Contrôle").encode("cp1252"))).warnings
    assert "UTF-8" in read_matrix(write(PLAIN.replace("A", "対照、").encode("cp932"))).warnings[0]


@pytest.mark.parametrize(
    ("rows", "columns", "turned"),
    [
        (["a", "b"], ["ENSG00000000003.14", "ENSG00000000005.1", "ENSG00000000419.2"], True),
        (["GSM101", "GSM102"], ["MAX", "END", "gc"], True),
        (["a", "b"], ["RPL3", "ZNF2", "SLC2A1", "GAPDH", "TP53", "Actb"], True),
        (["a", "b"], ["x", "y", "z"], False),
        (["YAL001C", "YAL002W"], ["YBR001C", "YBR002C", "YBR003W"], False),
    ],
)
def test_samples_in_rows_are_recognised_only_when_certain(write, rows, columns, turned):
    frame = pd.DataFrame(np.arange(2.5, 2.5 + 2 * len(columns)).reshape(2, -1), index=rows, columns=columns)
    path = write(frame.to_csv(index_label="sample"))
    assert read_expression(path).to_dict() == (frame.T if turned else frame).to_dict()
    assert read_expression(path, transpose=True).to_dict() == frame.T.to_dict()


def test_traits_beside_samples_in_rows_are_not_genes(write):
    frame = read_expression(write("id,tissue,age,x,y,z\nGSM101,liver,50,1.5,2,\nGSM102,lung,61,3,4,\n"))
    assert list(frame.index) == ["x", "y", "z"]


def test_a_sample_in_a_row_can_be_left_out(write):
    frame = read_expression(write("id,x,y\nGSM101,1.5,2\nGSM102,3,4\n"), skip_columns=["GSM101", "y"])
    assert frame.to_dict() == {"GSM102": {"x": 3}}


def test_a_zip_of_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "one.zip", "w") as archive:
        archive.writestr("table.tsv", PLAIN)
    check(read_expression(tmp_path / "one.zip"))
    with zipfile.ZipFile(tmp_path / "one.zip", "a") as archive:
        archive.writestr("other.tsv", PLAIN)
    with pytest.raises(InputError, match=r"3 columns of values.*give that file"):
        read_matrix(tmp_path / "one.zip")


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me", "These are our data."])
    sheet = book.create_sheet("Data")
    for row in (
        ["Table S1"],
        [],
        [None, "gene", *SAMPLES],
        *([None, gene, *row] for gene, row in zip(GENES, VALUES, strict=True)),
    ):
        sheet.append(row)
    other = book.create_sheet("Other")
    for row in (["gene", "A", "B"], [7157, 1.234, 12], [datetime.date(2024, 9, 2), "#DIV/0!", 0.1 + 0.7]):
        other.append(row)
    book.save(path := tmp_path / "book.xlsx")
    check(read_expression(path))
    reading = read_matrix(path, sheet="3")
    assert list(reading.values.index) == ["7157", "2024-09-02"]
    np.testing.assert_array_equal(reading.values, [[1.234, 12], [np.nan, 0.1 + 0.7]])
    assert "2024-09-02" in reading.warnings[0]
    with pytest.raises(InputError, match="Sheet, Data, Other"):
        read_matrix(path, sheet="absent")


@pd.option_context("future.infer_string", False)
def save_h5ad(path, store=np.array):
    var = pd.DataFrame(
        {"gene_symbols": pd.Categorical(np.array(["a", "b", None, "a"], object))}, index=pd.Index(GENES, dtype=object)
    )
    data = anndata.AnnData(
        store(VALUES.T), pd.DataFrame(index=pd.Index(SAMPLES, dtype=object)), var, layers={"twice": store(2 * VALUES.T)}
    )
    data.raw = data[:, :2].copy()
    with anndata.settings.override(allow_write_nullable_strings=True):
        data.write_h5ad(path)
    return path


@pytest.mark.parametrize("store", [np.array, scipy.sparse.csr_matrix, scipy.sparse.csc_matrix])
def test_h5ad(tmp_path, store):
    path = save_h5ad(tmp_path / "cells.h5ad", store)
    reading = read_matrix(path)
    check(reading.values)
    assert list(reading.symbols) == ["a", "b", None, "a"]
    check(read_expression(path, layer="twice") / 2)
    assert list(read_expression(path, layer="raw", skip_columns=["B"]).stack().index[-1]) == ["MYC", "C"]
    with pytest.raises(InputError, match="X, raw, twice"):
        read_matrix(path, layer="absent")


def test_h5ad_never_reads_another_file(tmp_path):
    other, path = save_h5ad(tmp_path / "other.h5ad"), save_h5ad(tmp_path / "cells.h5ad")
    with h5py.File(path, "r+") as root:
        del root["X"]
        root.create_dataset("X", (3, 4), "u1", external=[(str(other), 0, 12)])
    with pytest.raises(InputError, match="another file"):
        read_matrix(path)


def test_h5ad_from_before_anndata_0_7(tmp_path):
    with h5py.File(tmp_path / "old.h5ad", "w") as root:
        root["X"], root["raw.X"] = VALUES.T, 2 * VALUES.T
        root["obs"] = np.array([(name,) for name in SAMPLES], [("index", "S4")])
        root["raw.var"] = np.array([(name,) for name in GENES], [("index", "S4")])
        root["var"] = np.array(list(zip(GENES, [1, 0, -1, 1], strict=True)), [("index", "S4"), ("gene_symbols", "i1")])
        root["uns/gene_symbols_categories"] = np.array(["a", "b"], "S")
    reading = read_matrix(tmp_path / "old.h5ad")
    check(reading.values)
    assert list(reading.symbols) == ["b", "a", None, "b"]
    check(read_expression(tmp_path / "old.h5ad", layer="raw") / 2)


@pytest.mark.parametrize("name", ["matrix.xls", "matrix.ods"])
def test_other_workbooks_under_the_home_folder(monkeypatch, name):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(Path(__file__).parent))
    check(read_expression(f"~/data/{name}"))


@pytest.mark.parametrize(
    "others",
    [
        "logFC|AveExpr|t|P.Value|adj.P.Val|B",
        "logFC|logCPM|F|PValue|FDR",
        "log2FC_KO_vs_WT|KO_vs_WT.padj|Fold Change (KO vs WT)|p-value(KO vs. WT)",
        "A_conf_lo|A_conf_hi|A.Pval",
        "WT_mean|WT_sd|Max|SD",
    ],
)
def test_statistics_beside_the_samples_are_set_aside(write, others):
    check(
        read_expression(write(text(f"gene|A|B|C|{others}", each="{id}|{values}" + "|0.{n}" * len(others.split("|")))))
    )


@pytest.mark.parametrize("names", ["log2FC_1h|log2FC_2h|log2FC_4h", "leaf_mean|root_mean|seed_mean", "Pvalb_1|SD_1|30 min", "t|B|F", "Norm_1|CoV_1|Tumor_1"])  # fmt: skip
def test_samples_may_be_named_much_like_statistics(write, names):
    assert list(read_expression(write(text(f"gene|{names}"))).columns) == names.split("|")


def test_fractions_among_counts_are_questioned(write):
    path = write(
        "gene,WT1,WT2,KO1,KO2,WT\n" + "".join(f"g{n},{n},{2 * n},{n % 7},{n % 5},{n + n % 3}.5\n" for n in range(30))
    )
    with pytest.raises(InputError, match=r"fractions among.*skip_columns=\['WT'"):
        read_matrix(path)
    assert read_expression(path, keep_columns=["WT"]).shape == (30, 5)


def test_the_name_of_a_pandas_index_is_no_gene(write):
    check(read_expression(write(text("|x|x|y", "|A|B|C", "gene|||"))))


def test_a_symbol_that_became_a_date_is_no_symbol(write):
    rows = [f"P{row}\t{symbol}\t{row}.5\t2.5\t3.{row}" for row, symbol in enumerate(["Sparc", "9-Sep", "Sept9", "Evl"])]
    symbols = read_matrix(write("\n".join(["probe\tgene_symbol\ta\tb\tc", *rows]))).identity.symbols
    assert symbols.dropna().tolist() == ["Sparc", "Sept9", "Evl"]
