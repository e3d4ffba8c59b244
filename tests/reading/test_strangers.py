"""Columns and rows that are no sample or no gene, under names that the reader does not know."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cybridge.errors import CybridgeWarning, InputError
from cybridge.expression import read_matrix
from cybridge.preparation import prepare
from tests.reading.tables import GENES, SAMPLES, amounts, read_as_advised, remedies


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("strangers") / "table.tsv"

    def save(table, above=""):
        path.write_text(above + table.to_csv(sep="\t"))
        return path

    return save


VALUES = {
    "counts": lambda table: table.round(),
    "linear": lambda table: table.round(2),
    "intensities": lambda table: (table * 1e4).round(),
    "logs": lambda table: np.log2(table + 1).round(3),
    "ratios": lambda table: np.log2(table).sub(np.log2(table).mean(axis=1), axis=0).round(3),
}
ANNOTATIONS = {
    "isoforms": lambda rng, size: rng.integers(1, 12, size),
    "xref": lambda rng, size: rng.integers(1, 500_000, size),
    "kDa": lambda rng, size: rng.lognormal(4, 0.6, size).round(2),
    "conserved": lambda rng, size: rng.random(size).round(3),
    "arm": lambda rng, size: [f"{n}q{n}" if n % 3 == 0 else str(n) for n in rng.integers(1, 23, size)],
}
NAMES = [
    SAMPLES,
    [f"{group}_{number}" for group in ("WT", "KO") for number in range(4)],
    ["liver", "lung", "heart", "skin", "gut", "brain", "bone", "fat"],
]
MEASURES = {
    "by depth": lambda table: (table / table.sum() * 1e6).round(4),
    "by length": lambda table: table.div(np.linspace(0.5, 9, len(table)), axis=0).round(4),
    "logged": lambda table: np.log2(table).round(4),
    "share": lambda table: table / table.sum() / 100,
}


def planted(seed, kind, names, annotations, place):
    clean = VALUES[kind](amounts(seed)).set_axis(names, axis=1)
    table, rng = clean.copy(), np.random.default_rng(seed + 1)
    for name in annotations:
        table.insert(place, name, ANNOTATIONS[name](rng, len(table)))
    return clean, table


@settings(max_examples=60)
@given(
    st.integers(0, 999),
    st.sampled_from(list(VALUES)),
    st.sampled_from(NAMES),
    st.lists(st.sampled_from(list(ANNOTATIONS)), max_size=3, unique=True),
    st.sampled_from([0, 3, 8]),
)
def test_unknown_annotations_are_set_aside_or_asked_about(save, seed, kind, names, annotations, place):
    clean, table = planted(seed, kind, names, annotations, place)
    reading = read_as_advised(save(table), questions=bool(annotations) + ("arm" in annotations))
    pd.testing.assert_frame_equal(reading.values, clean)


@given(
    st.integers(0, 999),
    st.sampled_from(["counts", "linear"]),
    st.sampled_from(NAMES),
    st.sampled_from(list(MEASURES)),
    st.sampled_from(
        [("{}", "{} zorbed"), ("{}.first", "{}.second"), ("seen_{}", "made up {}"), ("{}_count", "{}_TPM")]
    ),
    st.booleans(),
)
def test_a_second_measure_is_never_more_samples(save, seed, kind, names, measure, forms, interleaved):
    first = VALUES[kind](amounts(seed) + 1).set_axis(names, axis=1)
    both = [
        table.rename(columns=form.format) for table, form in zip([first, MEASURES[measure](first)], forms, strict=True)
    ]
    table = pd.concat(both, axis=1)
    table = table.iloc[:, np.arange(16).reshape(2, 8).T.ravel()] if interleaved else table
    values = read_as_advised(save(table)).values
    assert any(values.equals(one) for one in both)


def test_an_annotation_is_set_aside_unasked_only_if_its_name_and_values_agree(save):
    clean, table = planted(0, "logs", SAMPLES, ["xref"], 0)
    reading = read_matrix(save(table))
    assert reading.values.equals(clean)
    assert "Set aside xref" in reading.summary()
    assert "xref" in read_matrix(save(table), keep_columns=["xref"]).values
    path = save(table.rename(columns={"xref": "S9"}))
    assert remedies(path, "whole numbers") == [{"skip_columns": ["S9"]}, {"keep_columns": ["S9"]}]
    assert read_matrix(path, keep_columns=["S9"]).values.shape == table.shape


def test_a_remedy_keeps_the_options_already_given(save):
    path = save(planted(0, "counts", SAMPLES, ["isoforms"], 0)[1])
    with pytest.raises(InputError, match=r"do not follow.*skip_columns=\['S7', 'isoforms'\]"):
        read_matrix(path, skip_columns=["S7"])


def test_a_second_measure_under_the_same_names_is_named_by_number(save):
    counts = amounts().round()
    path = save(pd.concat([counts, (counts / 7.3 + 0.01).round(3)], axis=1))
    assert read_matrix(path, **remedies(path)[0]).values.equals(counts)


def test_a_sample_with_an_odd_name_or_few_reads_stays(save):
    table = amounts().round().rename(columns={"S0": "Input"})
    table["S1"] = (table["S1"] / 300).round()
    assert read_matrix(save(table)).values.shape == table.shape


def test_a_sample_of_whole_counts_among_estimated_ones_stays(save):
    table = amounts(scale=0.01).round(2).rename(columns={"S0": "Pilot"})
    table["Pilot"] = table["Pilot"].round()
    assert read_matrix(save(table)).values.shape == table.shape


def test_two_tissues_of_the_same_animals_are_samples(save):
    table = amounts(0).add_suffix("_liver").join(amounts(1).add_suffix("_brain")).round()
    assert read_matrix(save(table)).values.equals(table)


@pytest.mark.parametrize("kind", VALUES)
def test_gc_and_bp_are_samples_if_their_values_say_so(save, kind):
    table = VALUES[kind](amounts()).set_axis(["naive", "GC", "memory", "BP", "plasma", "T", "NK", "DC"], axis=1)
    assert read_matrix(save(table)).values.equals(table)
    assert prepare(table, preset="paper").values.shape == table.shape
    rng = np.random.default_rng(1)
    annotated = table.assign(GC=rng.uniform(30, 70, len(table)).round(1), BP=rng.integers(200, 9000, len(table)))
    assert read_matrix(save(annotated)).values.equals(table.drop(columns=["GC", "BP"]))


def test_a_data_frame_is_held_to_the_same_rules():
    with pytest.raises(InputError, match="repeat a sample or describe the genes: xref"):
        prepare(planted(0, "logs", SAMPLES, ["xref"], 0)[1])
    with pytest.raises(InputError, match=r"repeat a sample.*: S0_TPM"):
        prepare(amounts().round().join(amounts().add_suffix("_TPM")))
    with pytest.warns(CybridgeWarning, match="do not follow.*isoforms"):
        prepare(planted(0, "counts", SAMPLES, ["isoforms"], 0)[1], preset="paper")


def test_controls_are_no_genes_and_zero_is_no_symbol(save):
    table = amounts().rename({"G0": "ERCC-00002", "G1": "POS_A(128)", "G2": "NEG_B", "G3": "ERCC1"})
    table.insert(0, "symbol", ["a", "b", "c", "0", *GENES[4:]])
    reading = read_matrix(save(table))
    assert list(reading.values.index) == ["ERCC1", *GENES[4:]]
    assert list(reading.identity.symbols.dropna()) == GENES[4:]


def test_classes_of_genes_and_row_numbers_are_no_ids(save):
    table = amounts().rename_axis("Target").reset_index()
    classes = table.set_axis(pd.Index(np.resize(list("abcdefghijkl"), len(GENES)), name="Category"))
    assert list(read_matrix(save(classes)).values.index) == GENES
    table.insert(1, "Description", [gene.lower() for gene in GENES])
    reading = read_matrix(save(table.rename_axis("id"), f"#1.3\n{len(GENES)}\t{len(SAMPLES)}\t2\t0\n"))
    assert list(reading.values.index) == GENES
    assert reading.identity.symbols.iloc[0] == "g0"
