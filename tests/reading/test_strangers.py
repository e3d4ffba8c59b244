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
    "is_TF": lambda rng, size: rng.integers(0, 2, size),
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
    path = save(planted(0, "counts", SAMPLES, ["kDa"], 0)[1])
    with pytest.raises(InputError, match=r"do not follow.*skip_columns=\['S7', 'kDa'\]"):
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
    with pytest.warns(CybridgeWarning, match="do not follow.*kDa"):
        prepare(planted(0, "counts", SAMPLES, ["kDa"], 0)[1], preset="paper")


@pytest.mark.parametrize("control", ["ERCC-00002", "gSpikein_phiX174", "SIRV1", "NegProbe-WTX", "sp|Cont_P00761|TRYP"])
def test_controls_are_no_genes_and_zero_is_no_symbol(save, control):
    table = amounts().rename({"G0": control, "G1": "POS_A(128)", "G2": "NEG_B", "G3": "ERCC1"})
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


def test_a_class_with_few_members_is_no_id_beside_a_column_of_genes(save):
    table = amounts().reset_index().set_axis(pd.Index([f"fam{at // 3}" for at in range(len(GENES))], name="Family"))
    assert list(read_matrix(save(table)).values.index) == GENES


@pytest.mark.parametrize("blank", ["0", "0.0", "nan", "unknown"])
def test_what_a_lookup_left_is_neither_id_nor_symbol(save, blank):
    names = [blank] * 10 + GENES[10:]
    assert list(read_matrix(save(amounts().set_axis(names))).values.index) == GENES[10:]
    assert list(read_matrix(save(amounts().assign(symbol=names))).identity.symbols.dropna()) == GENES[10:]


@pytest.mark.parametrize("kind", VALUES)
@pytest.mark.parametrize("how", ["sum", "mean", "median", "std"])
def test_what_is_computed_from_the_samples_is_no_sample(save, kind, how):
    clean = VALUES[kind](amounts()).set_axis(NAMES[1], axis=1)
    computed = {"wild": clean.iloc[:, :4], "knocked": clean.iloc[:, 4:]}
    table = clean.assign(**{name: some.agg(how, axis=1).round(4) for name, some in computed.items()})
    assert read_matrix(save(table)).values.equals(clean)


def test_a_mean_of_normalised_counts_is_no_sample(save):
    counts = amounts().round()
    assert read_matrix(
        save(counts.assign(level=(counts / np.linspace(0.6, 1.5, 8)).mean(axis=1).round()))
    ).values.equals(counts)


def test_a_tally_that_follows_the_levels_is_no_sample(save):
    counts = amounts().round()
    assert read_matrix(save(counts.assign(detected=(counts > 100).sum(axis=1) + 1))).values.equals(counts)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("linear", lambda some: some * 3000),
        ("logs", lambda some: (2**some * 30).round()),
        ("ratios", lambda some: some + 9),
    ],
)
@pytest.mark.parametrize("names", [["new1", "new2"], ["Pool"]])
def test_samples_on_another_scale_are_asked_about(save, kind, change, names):
    table = VALUES[kind](amounts()).set_axis(SAMPLES[len(names) :] + names, axis=1)
    table[names] = change(table[names])
    if kind == "ratios" and len(names) == 1:  # Nothing tells this from an annotation.
        assert "Set aside Pool" in read_matrix(save(table)).summary()
    else:
        assert read_matrix(save(table), **remedies(save(table))[1]).values.equals(table)


@pytest.mark.parametrize("names", [["SD", "WKY"], ["Total", "Nuclear"], ["median_eminence_1", "median_eminence_2"]])
def test_a_sample_named_like_a_statistic_is_asked_about(save, names):
    table = amounts().round().set_axis(names + SAMPLES[2:], axis=1)
    assert read_matrix(save(table), **remedies(save(table), "name of a statistic")[1]).values.equals(table)


@pytest.mark.parametrize("kind", VALUES)
def test_statistics_under_those_names_are_set_aside(save, kind):
    clean = VALUES[kind](amounts())
    table = clean.assign(Total=clean.sum(axis=1), Max=clean.max(axis=1), Min=clean.min(axis=1), SD=clean.std(axis=1))
    assert read_matrix(save(table)).values.equals(clean)


@pytest.mark.parametrize("word", ["norm", "cov", "CPM"])
def test_a_word_is_a_measure_only_if_the_values_repeat(save, word):
    first = amounts().round().iloc[:, :4]
    others = amounts().round().iloc[:, 4:].set_axis(first.columns, axis=1)
    assert read_matrix(save(first.join(others.add_suffix(f"_{word}")))).values.shape[1] == 8
    assert read_matrix(save(first.join((first / [1, 2, 3, 4]).add_suffix(f"_{word}")))).values.equals(first)


def test_standard_errors_are_a_second_measure(save):
    logs = VALUES["logs"](amounts()).add_suffix(".signal")
    errors = pd.DataFrame(np.random.default_rng(0).gamma(4, 0.05, logs.shape), logs.index, SAMPLES)
    assert read_as_advised(save(logs.join(errors.add_suffix(".error")))).values.equals(logs)


@pytest.mark.parametrize("above", ["\tRaw counts" + "\t" * 8 + "TPM" + "\t" * 7, "\tcounts" * 8 + "\tTPM" * 8])
def test_the_measures_may_stand_above_the_samples(save, above):
    counts = amounts().round()
    assert read_matrix(save(pd.concat([counts, counts / 7], axis=1), above + "\n")).values.equals(counts)


@pytest.mark.parametrize("place", [0, -1])
@pytest.mark.parametrize("transpose", [True, False])
def test_a_trait_at_either_end_is_no_gene(save, place, transpose):
    logs, days = VALUES["logs"](amounts()), [900, 31, 2400, 77, 365, 12, 1800, 640]
    table = logs.T
    table.insert(place % (len(GENES) + 1), "days_to_death", days)
    reading = read_matrix(save(table if transpose else table.T), transpose=transpose)
    assert np.array_equal(reading.values, logs)
    assert reading.sheet["days_to_death"].tolist() == days


def test_a_word_among_symbols_is_a_trait_and_a_transgene_is_not(save):
    table = VALUES["logs"](amounts()).T.rename(columns={GENES[-1]: "EGFP"}).assign(purity=np.linspace(0.2, 0.9, 8))
    reading = read_matrix(save(table), transpose=True)
    assert (reading.values.index[-1], list(reading.sheet)) == ("EGFP", ["purity"])


def test_a_mean_among_names_of_no_series_is_asked_about(save):
    clean = VALUES["logs"](amounts()).set_axis(NAMES[2], axis=1)
    assert read_as_advised(save(clean.assign(overall=clean.mean(axis=1)))).values.equals(clean)


def test_stat_is_a_statistic_beside_adjusted_p_values(save):
    clean, rng = VALUES["ratios"](amounts()), np.random.default_rng(0)
    assert read_matrix(save(clean.assign(stat=rng.normal(size=len(GENES)), padj=0.5))).values.equals(clean)


def test_a_sample_is_no_mean_because_another_is_far_off(save):
    table = VALUES["logs"](amounts()).rename(columns={"S0": "Pool"})
    table["S7"] = 2 ** table["S7"] * 9
    assert read_matrix(save(table), keep_columns=["S7"]).values.equals(table)


def test_a_failed_library_that_lies_mostly_on_the_floor_of_the_logs_is_a_sample(write):
    rng = np.random.default_rng(0)
    values = rng.uniform(2, 9, (200, 1)) + rng.normal(0, 0.3, (200, 12))
    values[rng.random(200) < 0.7, 5] = 0.0014
    table = pd.DataFrame(values.round(4)).add_prefix("Patient").add_prefix("g", axis=0).rename_axis("gene")
    assert list(read_matrix(write(table.to_csv(sep="\t"))).values.columns) == list(table.columns)
