# ruff: noqa: E501 (a file per line reads best)
"""Gene lists, module labels, differential expression and probe maps."""

import numpy as np
import pandas as pd
import pytest

from cybridge.errors import CybridgeWarning, InputError
from cybridge.preparation import prepare
from cybridge.reading import read_differential, read_gene_list, read_labels
from cybridge.reading.probes import read_probe_map

LISTS = [
    "TP53\nnan\n7157\n",
    "\ufeffGene symbol\r\n TP53 \r\n\r\nnan\r\nTP53\r\n7157",
    "# my genes\nTP53 # the guardian\nnan\n7157\n",
    "Genes that went up\nTP53\nnan\n7157\n",
    "TP53, nan, 7157\n",
    "TP53 nan\n7157\n",
    "TP53\tnan\t7157\n",
    "TP53,\nnan,\n7157\n",
    '"x"\n"1" "TP53"\n"2" "nan"\n"3" "7157"\n',
    '"","x"\n"1","TP53"\n"2","nan"\n"3","7157"\n',
    "score\tgene\n1.5\tTP53\n2\tnan\n3\t7157\n",
    "TP53\t1.5\nnan\t-2\n7157\t0.1\n",
    "hit,score\nTP53,1.5\nnan,-2\n7157,0.1\nTotal,-0.4\n",
]


@pytest.mark.parametrize("content", LISTS)
def test_gene_lists(write, content):
    assert read_gene_list(write(content)) == ["TP53", "nan", "7157"]


@pytest.mark.parametrize("genes", [["ENSG00000141510", "ENSG00000136997"], ["w", "up", "GI", "x"], ["7157", "672"]])
def test_no_gene_is_taken_for_a_heading(write, genes):
    assert read_gene_list(write("\n".join(genes))) == genes


def test_doubtful_gene_lists(write):
    with pytest.raises(InputError, match="several columns"):
        read_gene_list(write("A\tB\nC\tD\n"))
    with pytest.raises(InputError, match="no rows"):
        read_gene_list(write("gene\n"))
    with pytest.warns(CybridgeWarning, match="2-Sep"):
        read_gene_list(write("A\n2-Sep\n"))
    with pytest.warns(CybridgeWarning, match="whatever its p-value"):
        read_gene_list(write(",log2FoldChange,padj\nA,1.5,0.9\nB,2,0.01\n"))


LABELS = [
    ("gene\tsymbol\tmodule\tcluster\na\tA\t2\t5\n'=b\tB\t\t5\nc\tC\t2\t6\n", [2, None, 2]),
    ("a,2\n=b,0\nc,2.0e+00\n", [2, None, 2]),
    ("2 a\n0 =b\n2 c\n", [2, None, 2]),
    ('"","x"\n"a","blue"\n"=b","grey"\n"c","red"\n', ["blue", None, "red"]),
    ('"x"\n"a" "blue"\n"=b" "grey"\n"c" "grey60"\n', ["blue", None, "grey60"]),
    ('"","probes","moduleColor","MM"\n"1","a","M1",0.5\n"2","=b","M0",0.1\n"3","c","M1",0.9\n', ["M1", None, "M1"]),
]


@pytest.mark.parametrize(("content", "labels"), LABELS)
def test_labels(write, content, labels):
    assert read_labels(write(content)).to_dict() == dict(zip(["a", "=b", "c"], labels, strict=True))


@pytest.mark.parametrize(
    ("content", "message"),
    [("a,1\na,2\nb,1\nc,1\n", "more than one"), ("a,0.5\nb,0.7\n", "fractions"), ("gene,k3,k4\na,1,2\n", "unclear")],
)
def test_ambiguous_labels(write, content, message):
    with pytest.raises(InputError, match=message):
        read_labels(write(content))


DESEQ2 = '"","baseMean","log2FoldChange","lfcSE","stat","pvalue","padj"\n"a",9,1.5,1,1,0.01,0.02\n"b",9,-2,1,1,0.5,NA\n'


DIFFERENTIAL = [
    DESEQ2,
    DESEQ2.replace(",", ";").replace(".", ","),
    "logFC logCPM F PValue FDR\na 1.5 3 3 0.01 0.02\nb -2 3 3 0.5 NA\n",
    "Tumour against normal\n\tID\tlogFC\tAveExpr\tt\tP.Value\tadj.P.Val\tB\n17\ta\t1.5\t1\t1\t1e-2\t0.02\t1\n4\tb\t-2\t1\t1\t0.5\t\t1\n",
    "gene_id,symbol,logFC,PValue,FDR\nE1,a,1.5,0.01,0.02\nE2,b,-2,0.5,\nE3,a,9,0.7,0.9\n",
]


@pytest.mark.parametrize("content", DIFFERENTIAL)
def test_differential_tables(write, content):
    table = read_differential(write(content), genes=["a", "b"])
    assert (list(table.index), list(table.columns)) == (["a", "b"], ["log2_fold_change", "p", "p_adjusted"])
    np.testing.assert_array_equal(table, [[1.5, 0.01, 0.02], [-2, 0.5, np.nan]])
    pd.testing.assert_frame_equal(read_differential(table), table)


def test_missing_adjusted_p_values_are_computed(write):
    table = read_differential(write(",logFC,PValue\n7157,1,0.01\n672,1,0.04\n9,1,NA\n"))
    np.testing.assert_allclose(table.p_adjusted, [0.02, 0.04, np.nan])
    assert list(table.index) == ["7157", "672", "9"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (DESEQ2.replace("1.5", "high"), "'high'.*line 2.*log2FoldChange"),
        (DESEQ2.replace("0.5", "5"), "between 0 and 1 in line 3"),
        (DESEQ2.replace("log2FoldChange", "effect"), "log2 fold change"),
        (DESEQ2.replace("-2,1,", "-2,"), "6 cells in line 3"),
        ("baseMean,log2FoldChange,pvalue\n9,1.5,0.1\n8,2,0.2\n", "no column of gene ids"),
    ],
)
def test_faulty_differential_tables(write, content, message):
    with pytest.raises(InputError, match=message):
        read_differential(write(content))


@pytest.fixture
def probes():
    values = np.random.default_rng(0).normal(8, 0.1, (5, 8)) + np.arange(5)[:, None]
    return pd.DataFrame(values, index=pd.Index(["11", "12", "13", "14", "15"], name="ID_REF"))


PROBE_MAPS = [
    "11\tA\n12\tA\n13\tB\n14\tC\n14\tD\n",
    "symbol,probe\nA,11\nA,12\nB,13\nNA,14\n",
    "#ID = probe\n#Gene Symbol = name\nID\tGB_ACC\tGene Title\tGene Symbol\tENTREZ_GENE_ID\n11\tx\ta\tA\t1\n"
    '12\tx\ta\tA /// A\t1\n13\tx\t5" b\tB\t2\n14\tx\tc\tC /// D\t3 /// 4\n15\tx\n',
    "^PLATFORM = GPL1\n!Platform_title = x\n#ID = \n!platform_table_begin\nID\tgene_assignment\n"
    "11\tNM_1 // A // a /// NM_2 // A // a\n12\tNM_1 // A // a\n13\tNM_3 // B // b\n14\t---\n!platform_table_end\n"
    "^SAMPLE = GSM1\n14\tNM_4 // C // c\n",
    "ID\tGENE\tGENE_SYMBOL\tGENE_NAME\n11\t1\tA\tan a\n12\t1\tA\tan a\n13\t2\tB\ta b\n14\t\t\t\n",
]


@pytest.mark.parametrize("content", PROBE_MAPS)
def test_probe_maps(write, probes, content):
    prepared = prepare(probes, probe_map=write(content))
    assert list(prepared.values.index) == ["A", "B"]
    np.testing.assert_array_equal(prepared.values, probes.loc[["12", "13"]])
    assert prepared.identity.kind == "gene"


@pytest.mark.parametrize(
    ("content", "message"), [("x_at\tA\ny_at\tB\n", "right platform"), ("a,b,c\n11,A,B\n", "unclear")]
)
def test_unusable_probe_maps(write, probes, content, message):
    with pytest.raises(InputError, match=message):
        prepare(probes, probe_map=write(content))


@pytest.mark.parametrize("content", ['"","x"\n"1","7157"\n"2","4609"\n', ",0\n0,7157\n5,4609\n", '"","x"\n"7157",1.5\n"4609",-2\n'])  # fmt: skip
def test_a_saved_vector_of_entrez_ids(write, content):
    assert read_gene_list(write(content)) == ["7157", "4609"]


@pytest.mark.parametrize("content", ["up,down\nTP53,MYC\nEGFR,KRAS\n", "liver;lung\n" + "TP53;MYC\n" * 5 + "EGFR;\n"])
def test_lists_side_by_side_are_never_merged(write, content):
    with pytest.raises(InputError, match="several columns"):
        read_gene_list(write(content))


def test_a_platforms_probes_keep_whole_names_and_fall_back_on_ids(write):
    rows = ["PIP1;1\t\t1", "ARG5,6\t\t2", "A /// B\t\t3 /// 4", "A, B\t\t", "\tYAL001C\t5", "\t\t6", "\t\t2", "\t\t7,8"]
    table = "ID\tGene Symbol\tORF\tENTREZ_GENE_ID\n" + "".join(f"p{at}\t{row}\n" for at, row in enumerate(rows))
    found = read_probe_map(write(table), pd.Index([f"p{at}" for at in range(8)]))
    assert found.gene.to_dict() == {"p0": "PIP1;1", "p1": "ARG5,6", "p4": "YAL001C", "p5": "6", "p6": "ARG5,6"}


@pytest.mark.parametrize(
    "content",
    [
        "genes = ['TP53', 'l(2)gl', 'MYC']",
        '# hits\ngenes <- c("TP53", "l(2)gl",\n  "MYC")',
        '[1] "TP53"   "l(2)gl"\n[3] "MYC"\n',
        "[1] TP53 l(2)gl MYC\nLevels: MYC TP53 l(2)gl\n",
        "Index(['TP53', 'l(2)gl',\n       'MYC'],\n      dtype='object', name='gene')",
        "[np.str_('TP53'), np.str_('l(2)gl'), np.str_('MYC')]",
        '[\n  "TP53",\n  "l(2)gl",\n  "MYC"\n]',
        "gene\n'TP53'\n'l(2)gl'\n'MYC'\n",
        "TP53/l(2)gl/MYC",
        '[1] "TP53/l(2)gl/MYC"',
    ],
)
def test_a_list_pasted_from_a_program(write, content):
    assert read_gene_list(write(content)) == ["TP53", "l(2)gl", "MYC"]


def test_brackets_of_a_gene_are_not_those_of_a_list(write):
    assert read_gene_list(write("c(3)G\nSu(H)\n")) == read_gene_list(write('c("c(3)G", "Su(H)")')) == ["c(3)G", "Su(H)"]
    assert read_gene_list(write("c(983L, 7153L)")) == ["983", "7153"]


def test_a_printed_list_that_is_cut_short_is_refused(write):
    with pytest.raises(InputError, match="leaves some genes out"):
        read_gene_list(write("Index(['TP53', 'MYC',\n ...\n 'EGFR'], dtype='object', length=900)"))


def test_labels_that_differ_by_case_are_warned_of(write):
    with pytest.warns(CybridgeWarning, match="BLUE, blue count as different"):
        assert list(read_labels(write("gene,module\nA,blue\nB,BLUE\nC,blue\u200b\n"))) == ["blue", "BLUE", "blue"]
