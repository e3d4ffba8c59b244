"""Columns and rows that are no sample or no gene, under names that the reader does not know."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cybridge.errors import InputError
from cybridge.expression import read_matrix
from cybridge.preparation import prepare
from cybridge.reading import read_samples

GENES, SAMPLES = [f"G{number}" for number in range(120)], [f"S{number}" for number in range(8)]


def amounts(seed=0, scale=1.0):
    rng = np.random.default_rng(seed)
    logs = rng.normal(6, 2, (len(GENES), 1)) + rng.normal(0, 0.4, (len(GENES), len(SAMPLES)))
    return pd.DataFrame(scale * np.exp(logs), pd.Index(GENES, name="gene"), SAMPLES)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("strangers") / "table.tsv"

    def read(table, above="", **options):
        path.write_text(above + table.to_csv(sep="\t"))
        return read_matrix(path, **options)

    return read


@given(st.integers(0, 999), st.integers(0, 8), st.sampled_from([3, 40, 500_000]), st.sampled_from([1, 2, 6]))
def test_whole_numbers_under_an_odd_name_are_no_sample(read, seed, place, most, decimals):
    clean = amounts(seed).round(decimals)
    table = clean.copy()
    table.insert(place, "Zorbs", np.random.default_rng(seed).integers(0, most + 1, len(GENES)))
    reading = read(table)
    pd.testing.assert_frame_equal(reading.values, clean)
    assert "Set aside Zorbs" in reading.summary()
    assert "Zorbs" in read(table, keep_columns=["Zorbs"]).values


def test_an_unrelated_column_among_counts_stops_the_reading(read):
    table = amounts().round()
    table.insert(0, "isoforms", np.random.default_rng(1).integers(1, 30, len(GENES)))
    with pytest.raises(InputError, match=r"do not follow.*skip_columns=\['isoforms'\]"):
        read(table)
    assert list(read(table, skip_columns=["isoforms"]).values) == SAMPLES


def test_a_sample_with_an_odd_name_or_few_reads_stays(read):
    table = amounts().round().rename(columns={"S0": "Input"})
    table["S1"] = (table["S1"] / 300).round()
    assert read(table).values.shape == table.shape


def test_a_sample_of_whole_counts_among_estimated_ones_stays(read):
    table = amounts(scale=0.01).round(2).rename(columns={"S0": "Pilot"})
    table["Pilot"] = table["Pilot"].round()
    assert read(table).values.shape == table.shape


def test_a_second_measure_under_unknown_names_stops_the_reading(read):
    table = amounts().join(amounts(scale=1e-9).iloc[:, :6].add_suffix(" share"))
    with pytest.raises(InputError, match="another scale"):
        read(table)


def test_a_second_header_row_chooses_the_measure(read):
    counts = amounts().round(2)
    table = (
        pd.concat({"raw_count": counts, "scaled_estimate": counts / 1e7}, axis=1).swaplevel(axis=1).sort_index(axis=1)
    )
    above = "\t".join(["Hybridization REF", *table.columns.get_level_values(0)]) + "\n"
    np.testing.assert_array_equal(read(table.droplevel(0, axis=1), above).values, counts)


def test_of_a_protein_table_the_lfq_intensities_are_taken_and_zeros_are_gaps(read):
    lfq = amounts(scale=1e6).round().add_prefix("LFQ intensity ")
    lfq.iloc[:10, 0] = 0
    table = (lfq * 2).set_axis(SAMPLES, axis=1).add_prefix("Intensity ").join(lfq)
    reading = read(table.rename({"G118": "REV__P1", "G119": "CON__P2"}))
    pd.testing.assert_frame_equal(reading.values, lfq.mask(lfq == 0).iloc[:118])
    with pytest.warns(match="only 8 samples"):
        assert prepare(reading).kind == "linear"


def test_controls_are_no_genes_and_zero_is_no_symbol(read):
    table = amounts().rename({"G0": "ERCC-00002", "G1": "POS_A(128)", "G2": "NEG_B", "G3": "ERCC1"})
    table.insert(0, "symbol", ["a", "b", "c", "0", *GENES[4:]])
    reading = read(table)
    assert list(reading.values.index) == ["ERCC1", *GENES[4:]]
    assert list(reading.identity.symbols.dropna()) == GENES[4:]


def test_classes_of_genes_and_row_numbers_are_no_ids(read):
    table = amounts().rename_axis("Target").reset_index()
    classes = table.set_axis(pd.Index(np.resize(list("abcdefghijkl"), len(GENES)), name="Category"))
    assert list(read(classes).values.index) == GENES
    table.insert(1, "Description", [gene.lower() for gene in GENES])
    reading = read(table.rename_axis("id"), f"#1.3\n{len(GENES)}\t{len(SAMPLES)}\t2\t0\n")
    assert list(reading.values.index) == GENES
    assert reading.identity.symbols.iloc[0] == "g0"


def test_with_samples_in_rows_whole_numbers_at_the_ends_are_no_genes(read):
    table = np.log2(amounts()).round(2).T.rename_axis("sample")
    table["G0"] = 0.0
    table.insert(0, "futime", np.arange(900, 908) * 3)
    table["died"] = [0, 1] * 4
    assert list(read(table, transpose=True).values.index) == GENES


def test_a_sheet_has_one_decimal_mark_and_one_kind_of_space(tmp_path):
    rows = [f"{name}\tno{' ' if at % 2 else chr(160)}drug\t6{at}.5\t8,5{at}2" for at, name in enumerate(SAMPLES)]
    (tmp_path / "sheet.tsv").write_text("\n".join(["sample\tdrug\tweight\tcells", *rows]), "utf-8")
    sheet = read_samples(tmp_path / "sheet.tsv", SAMPLES)
    assert set(sheet["drug"]) == {"no drug"}
    assert list(sheet["cells"]) == list(range(8502, 8582, 10))
