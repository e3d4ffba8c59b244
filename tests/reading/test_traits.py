"""Traits that a matrix's own file holds, and the sheets of GEO, SRA and nf-core."""

import numpy as np
import pandas as pd
import pytest

from cybridge.errors import CybridgeWarning, InputError
from cybridge.expression import read_matrix
from cybridge.preparation import prepare
from cybridge.reading import read_expression, read_samples
from tests.reading.tables import GENES, SAMPLES, amounts

ACCESSIONS = [f"GSM10{number}" for number in range(8)]
LOGS = np.log2(amounts()).round(2).set_axis(ACCESSIONS, axis=1)
TRAITS = pd.DataFrame({"age": [np.nan, *range(31, 38)], "disease state": ["healthy", "ill"] * 4}, ACCESSIONS)
# The first sample has no age, so its later characteristics are shifted.
CHARACTERISTICS = [
    ["tissue: blood"] * 8,
    ["disease state: healthy", *(f"Age: {age}" for age in range(31, 38))],
    ["", *(f"disease state: {state}" for state in TRAITS["disease state"][1:])],
]


def series(table):
    lines = [("!Series_title", ["A study"]), ("!Sample_title", SAMPLES), ("!Sample_geo_accession", ACCESSIONS)]
    lines += [("!Sample_characteristics_ch1", cells) for cells in CHARACTERISTICS]
    above = "".join("\t".join([name, *(f'"{cell}"' for cell in cells)]) + "\n" for name, cells in lines)
    values = table.rename_axis("ID_REF").to_csv(sep="\t")
    return f"{above}!series_matrix_table_begin\n{values}!series_matrix_table_end\n"


def check(sheet, expected=TRAITS):
    assert sorted(sheet) == sorted(expected)
    assert sheet[list(expected)].reset_index(drop=True).equals(expected.reset_index(drop=True))


def test_a_series_matrix_is_its_own_sheet(write):
    path = write(series(LOGS))
    check(prepare(read_matrix(path)).design.sheet)
    check(prepare(read_matrix(path), path).design.sheet)
    check(prepare(read_matrix(path, skip_columns=["GSM103"])).design.sheet, TRAITS.drop("GSM103"))
    check(prepare(read_expression(path).iloc[:, ::-1]).design.sheet, TRAITS[::-1])
    assert list(prepare(read_matrix(path), TRAITS[["age"]]).design.sheet) == ["age"]
    assert not prepare(read_expression(path).set_axis(SAMPLES, axis=1)).design.has_sheet


@pytest.mark.parametrize("names", [ACCESSIONS, SAMPLES, [f"{one}_liver_counts" for one in ACCESSIONS]])
def test_a_series_matrix_without_values_is_the_sheet_of_its_supplement(write, names):
    check(read_samples(write(series(LOGS[:0])), names))


def test_characteristics_in_a_sheet_become_traits(write):
    names = ["characteristics_ch1.2", "characteristics_ch1", "characteristics_ch1.1"]
    frame = pd.DataFrame(dict(zip(names[1:], CHARACTERISTICS[1:], strict=True)), ACCESSIONS)
    check(read_samples(write(frame.to_csv()), ACCESSIONS))
    check(read_samples(frame, ACCESSIONS))
    check(read_samples(frame.join(TRAITS.add_suffix(":ch1")), ACCESSIONS), TRAITS.add_suffix(":ch1"))


def test_characteristics_may_share_a_cell_and_have_a_unit(write):
    names = [f"s{number}" for number in range(14)]
    rows = "".join(f"{name},age: {20 + at} years; dose: {at % 2} mg\n" for at, name in enumerate(names))
    sheet = read_samples(write("id,characteristics_ch1\n" + rows), names)
    assert (list(sheet.age), list(sheet.dose[:2])) == (list(range(20, 34)), ["0 mg", "1 mg"])


@pytest.mark.parametrize(
    "traits",
    [
        {"futime": np.arange(8) / 3 + 0.25, "fustat": [0, 1] * 4},
        {"waited": np.arange(900, 908) * 3, "died": [0, 1] * 4},
        {"pressure": np.arange(8) + 120.5},
        {"score": np.arange(8) + 0.5, "cohort": ["a", "b"] * 4},
    ],
)
def test_with_samples_in_rows_the_other_columns_are_traits(write, traits):
    traits = pd.DataFrame(traits, ACCESSIONS).round(2)
    path = write(traits.join(LOGS.T).to_csv(index_label="id"))
    for sheet in (None, path):
        expression = prepare(read_matrix(path), sheet)
        assert (list(expression.values.index), expression.kind) == (GENES, "log")
        check(expression.design.sheet, traits)


def test_among_gene_ids_a_word_is_a_trait(write):
    counts = amounts().round().set_axis([f"ENSG{number:011}" for number in range(120)]).T
    counts.insert(0, "packs", range(8))
    reading = read_matrix(write(counts.to_csv()))
    assert (len(reading.values), list(reading.sheet.packs)) == (120, list(range(8)))


def test_rows_under_the_header_are_traits(write):
    rows = TRAITS.rename(columns={"disease state": "condition"})
    check(read_matrix(write(pd.concat([rows.T, LOGS]).to_csv(index_label="gene"))).sheet, rows)


def test_a_faulty_trait_does_not_stop_the_matrix(write):
    reading = read_matrix(write(series(LOGS).replace("Age: 33", "Age: 3e")))
    assert list(reading.sheet) == ["disease state"]
    assert "'3e' is not a number" in reading.warnings[0]


def runs(header, row, times):
    rows = [
        row.format(name=name, run=10 * at + run, state=TRAITS["disease state"].iloc[at]) + "\n"
        for at, name in enumerate(ACCESSIONS)
        for run in range(times[at % len(times)])
    ]
    return header + "\n" + "".join(rows)


SRA = ("Run,Bases,Sample Name,disease state", "SRR{run},9{run},{name},{state}")
NF_CORE = ("sample,fastq_1,fastq_2,disease state", "{name},L{run}_1.fq.gz,L{run}_2.fq.gz,{state}")


@pytest.mark.parametrize("times", [[2], [1, 3]])
@pytest.mark.parametrize("layout", [SRA, NF_CORE])
def test_several_runs_of_a_sample_give_one_row(write, layout, times):
    path = write(runs(*layout, times))
    for source in (path, pd.read_csv(path)):
        check(read_samples(source, ACCESSIONS), TRAITS[["disease state"]])


def test_runs_that_disagree_about_their_sample_are_named(write):
    slip = runs(*SRA, [2]).replace("SRR31,931,GSM103,ill", "SRR31,931,GSM103,healthy")
    with pytest.warns(CybridgeWarning, match="few samples' runs differ in disease state"):
        read_samples(write(slip), ACCESSIONS)
    with pytest.raises(InputError, match="differ for the sample GSM103, in treatment"):
        read_samples(write(slip.replace("disease state", "treatment")), ACCESSIONS)


def test_names_are_found_within_longer_ones_only_if_that_leaves_no_doubt(write):
    path = write("name,number\nWT_1,1\nWT_1_b,2\nKO,3\n")
    names = ["D:\\KO.raw", "D:\\WT_1_b.raw", "D:\\WT_1.raw"]
    assert list(read_samples(path, names).number) == [3, 2, 1]
    for names in (["x WT_1", "x WT_1_c", "x KO"], ["KO", "WT_1_c"], ["mouse 1", "mouse 2"]):
        with pytest.raises(InputError, match=r"lacks|none of"):
            read_samples(path, names)


def test_a_sheet_has_one_decimal_mark_and_one_kind_of_space(write):
    rows = [f"{name}\tno{' ' if at % 2 else chr(160)}drug\t6{at}.5\t8,5{at}2" for at, name in enumerate(SAMPLES)]
    sheet = read_samples(write("\n".join(["sample\tdrug\tweight\tcells", *rows])), SAMPLES)
    assert set(sheet["drug"]) == {"no drug"}
    assert list(sheet["cells"]) == list(range(8502, 8582, 10))


@pytest.mark.parametrize("form", ["Sex: F, Age: {}", "age={}"])
def test_older_forms_of_characteristics(write, form):
    rows = "".join(f"{name}\t{form.format(30 + at)}\n" for at, name in enumerate(SAMPLES))
    assert list(read_samples(write("id\tcharacteristics_ch1\n" + rows), SAMPLES).age) == list(range(30, 38))


def test_characters_that_cannot_be_seen_make_no_level(write):
    levels = ["non-responder", "non\u2011responder", "non-\u200bresponder", "responder"] * 2
    text = "id,group\n" + "".join(f"{name},{level}\n" for name, level in zip(SAMPLES, levels, strict=True))
    assert set(read_samples(write(text), SAMPLES).group) == {"non-responder", "responder"}
