from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata

from cybridge.errors import CybridgeWarning, InputError
from cybridge.expression import read_matrix
from cybridge.preparation import as_expression, prepare, scales
from cybridge.reading import read_expression

DATA = Path(__file__).with_name("data")


def frame(values):
    genes, samples = np.shape(values)
    return pd.DataFrame(values, index=[f"g{n}" for n in range(genes)], columns=[f"s{n}" for n in range(samples)])


@pytest.fixture
def logs():
    return frame(np.random.default_rng(0).normal(8, 1, (60, 24)))


@pytest.fixture
def counts():
    return pd.read_csv(DATA / "counts.tsv", sep="\t")


def test_tmm_factors_are_edgers(counts):
    expected = pd.read_csv(DATA / "edger_factors.tsv", sep="\t").iloc[:, 0]
    assert expected.max() / expected.min() > 2
    np.testing.assert_allclose(scales.tmm_factors(counts.to_numpy(float)), expected, rtol=1e-12)


def test_log_cpm_is_edgers(counts):
    prepared = prepare(counts, filter_low=False, drop_constant=False)
    np.testing.assert_allclose(prepared.values, pd.read_csv(DATA / "edger_log_cpm.tsv", sep="\t"), atol=1e-8)


@given(st.lists(st.integers(0, 5), min_size=1, max_size=40), st.sampled_from([0.05, 0.3]))
def test_trimming_treats_ties_by_their_mean_rank(values, trim):
    ranks, cut = rankdata(values), int(len(values) * trim)
    expected = (ranks >= cut + 1) & (ranks <= len(values) - cut)
    assert (scales._untrimmed(np.array(values, float), trim) == expected).all()


def test_zeros_stay_tied_across_library_sizes(counts):
    prepared = prepare(counts, filter_low=False, drop_constant=False)
    assert len(np.unique(prepared.values.to_numpy()[counts.to_numpy() == 0])) == 1


def test_sequencing_depth_does_not_link_genes():
    random = np.random.default_rng(1)
    raw = frame(random.poisson(np.outer(random.lognormal(5, 1, 400), random.lognormal(0, 1, 30))))
    assert np.median(raw.T.corr()) > 0.9
    assert abs(np.median(prepare(raw).values.T.corr())) < 0.05


def test_sparse_counts_keep_their_genes_and_skip_tmm():
    prepared = prepare(frame(np.random.default_rng(2).poisson(0.15, (300, 2000))), single_cells=False)
    assert len(prepared.values) == 300
    assert "library size alone" in prepared.steps[-1]


RANDOM = np.random.default_rng(3)
INTENSITIES = RANDOM.lognormal(4, 2, (300, 12))
READS = RANDOM.poisson(INTENSITIES)
LOW_TPM = np.random.default_rng(0).poisson(np.geomspace(0.5, 10, 300)[:, None] ** 2.5 * INTENSITIES**0.2) / 67


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (READS, "counts"),
        (READS + RANDOM.random(READS.shape) * (RANDOM.random(READS.shape) < 0.4), "counts"),
        ((READS / READS.sum(axis=0) * 1e6).round(2), "linear"),
        (INTENSITIES.round(1), "linear"),
        (INTENSITIES - 40, "linear"),
        (RANDOM.lognormal(0, 0.8, (300, 12)), "linear"),
        (LOW_TPM, "linear"),
        (np.log2(LOW_TPM + 1), "log"),
        (np.log2(INTENSITIES), "log"),
        (np.log2(READS + 1), "log"),
        (np.log1p(RANDOM.poisson(0.3, (300, 12)) * 2.7), "log"),
        (np.log2(INTENSITIES) - 3, "log"),
        (RANDOM.normal(0, 1, (300, 12)), "ratio"),
        (RANDOM.normal(0, 100, (300, 12)), "ratio"),
    ],
)
def test_the_kind_of_values_is_recognised(values, kind):
    assert prepare(frame(values)).kind == kind


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("expression/osteosarcoma_counts.csv.gz", "counts"),
        ("expression/gasch_stress.tsv.gz", "ratio"),
        ("expression/cheng.tsv.gz", "log"),
        ("as-saved/Leukemia_hgu95av2.gct", "linear"),
        ("as-saved/P53_date_mangled.txt", "linear"),
        ("as-saved/salmon.merged.gene_counts.tsv", "counts"),
    ],
)
def test_real_kinds(shared, name, kind):
    assert scales.recognise(read_expression(shared / "data" / name).to_numpy()) == kind


def test_linear_values_get_a_log_unless_told_otherwise(logs):
    np.testing.assert_allclose(prepare(2**logs).values, logs)
    np.testing.assert_array_equal(prepare(2**logs, log=False).values, 2**logs)
    np.testing.assert_array_equal(prepare(2**logs, data_kind="log").values, 2**logs)


@pytest.mark.parametrize("transform", [lambda tpm: tpm, lambda tpm: np.log2(tpm + 1)])
def test_genes_seen_in_a_few_samples_are_dropped(logs, transform):
    tpm = 2**logs
    tpm.iloc[0, 2:] = 0
    assert "g0" not in prepare(transform(tpm)).values.index
    assert "g0" in prepare(transform(tpm), filter_low=False).values.index


def test_gaps_constants_and_empty_samples(logs):
    logs.iloc[0], logs.iloc[1, :13], logs.iloc[2, 0], logs.iloc[3, 0], logs["s23"] = (
        7.5,
        np.nan,
        np.nan,
        -np.inf,
        np.nan,
    )
    before = logs.copy()
    prepared = prepare(logs)
    assert prepared.values.shape == (58, 23)
    assert prepared.values.loc["g2", "s0"] == pytest.approx(logs.loc["g2"].mean())
    assert np.isfinite(prepared.values).all(axis=None)
    assert len(prepared.steps) == 5
    pd.testing.assert_frame_equal(logs, before)


def test_paper_takes_the_matrix_as_given(counts):
    counts.iloc[0] = 0
    np.testing.assert_array_equal(prepare(counts, preset="paper").values, counts)
    assert prepare(counts, preset="paper", log=True).values.max(axis=None) < 30
    with pytest.raises(InputError, match=r"g1 in s3.*`fill=True`"):
        prepare(counts.mask((counts.index == "g1")[:, None] & (counts.columns == "s3")), preset="paper")


def test_repeated_ids(logs, counts):
    logs.iloc[5] += 3
    twice = logs.rename(index={"g5": "g0", "g8": "1-Mar", "g9": "1-Mar"})
    prepared = prepare(twice).values
    np.testing.assert_array_equal(prepared.loc["g0"], logs.loc["g5"])
    assert {"1-Mar", "1-Mar#2"} <= set(prepared.index)
    assert prepare(twice, collapse=False).identity.symbols["g0#2"] == "g0"
    summed = prepare(counts.rename(index={"g2": "g1"}), preset="paper", collapse=True).values
    np.testing.assert_array_equal(summed.loc["g1"], counts.loc["g1"] + counts.loc["g2"])


def test_symbols_follow_their_rows(write):
    rows = "".join(f"e{n},S{n},{','.join(str(8.5 + (n > 0) * (at * n % 5)) for at in range(6))}\n" for n in range(4))
    prepared = prepare(read_matrix(write("gene_id,gene_name,a,b,c,d,e,f\n" + rows)), filter_low=False)
    assert prepared.identity.symbols.to_dict() == {"e1": "S1", "e2": "S2", "e3": "S3"}


def test_outliers_are_flagged_and_kept(logs):
    assert prepare(logs).outliers == ()
    logs["s7"] += np.random.default_rng(4).normal(0, 4, len(logs))
    with pytest.warns(CybridgeWarning, match="s7"):
        prepared = prepare(logs)
    assert prepared.outliers == ("s7",)
    assert "s7" in prepared.values


def test_adjusting_is_least_squares_with_numbered_batches_as_levels(logs):
    sheet = pd.DataFrame({"batch": [1, 2, 3] * 8, "age": np.linspace(20, 70.5, 24)}, index=logs.columns)
    design = np.column_stack([pd.get_dummies(sheet.batch), sheet.age]).astype(float)
    residuals = logs.T - design @ np.linalg.lstsq(design, logs.T)[0]
    prepared = prepare(logs, sheet[::-1], adjust=("batch", "age"))
    np.testing.assert_allclose(prepared.values, (residuals + logs.T.mean()).T)


def test_top_keeps_the_most_variable_genes_in_their_order(logs):
    expected = logs.index[logs.index.isin(logs.var(axis=1).nlargest(7).index)]
    assert list(prepare(logs, top=7).values.index) == list(expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda logs: prepare(logs.iloc[:, :4]), "among 4, one pair of unrelated genes in 12"),
        (lambda logs: as_expression(logs.iloc[:, :2]), "Too few samples"),
        (lambda logs: prepare(logs.iloc[:1]), "only one gene"),
        (lambda logs: prepare(logs.iloc[:0]), "empty"),
        (lambda logs: prepare(logs * 0 + 1.5), "same value"),
        (lambda logs: prepare(logs * np.nan), "Every value"),
        (lambda logs: prepare(logs * 1e200), "no measurement"),
        (lambda logs: prepare(-logs, data_kind="counts"), "negative"),
        (lambda logs: prepare(logs.reset_index()), "'index' holds 'g0'"),
        (lambda logs: prepare(logs.rename(index={"g0": np.nan})), "no id"),
        (lambda logs: prepare("liver.tsv"), "read_expression"),
        (lambda logs: prepare(logs, adjust=["batch"]), "`samples`"),
        (lambda logs: prepare(logs, logs.T, adjust=["batch"]), "no column 'batch'"),
        (lambda logs: prepare(logs, logs.T.astype(str), adjust=["g0"]), "almost no variation"),
    ],
)
def test_refusals(logs, call, message):
    with pytest.raises(InputError, match=message):
        call(logs)


def test_as_expression_leaves_logs_alone_and_brings_the_rest_to_log2(logs, counts):
    given = as_expression(logs, "default")
    assert np.shares_memory(given.values.to_numpy(), logs.to_numpy())
    assert as_expression(given, "paper") is given
    np.testing.assert_allclose(as_expression(2**logs, "default").values, logs)
    np.testing.assert_array_equal(as_expression(counts, "paper").values, counts)
    with pytest.warns(CybridgeWarning, match="only 8 samples"):
        np.testing.assert_array_equal(as_expression(counts, "default").values, prepare(counts).values)


def test_as_expression_fills_gaps_only_under_default(logs):
    logs.iloc[0, 0] = np.nan
    with pytest.warns(CybridgeWarning, match="Filled 1 gap"):
        assert as_expression(logs, "default").values.iloc[0, 0] == pytest.approx(logs.iloc[0].mean())
    with pytest.raises(InputError, match="missing value"):
        as_expression(logs, "paper")


@pytest.mark.parametrize("store", [np.array, scipy.sparse.csr_matrix])
def test_anndata_is_turned_and_brings_its_sample_sheet(logs, store):
    obs = pd.DataFrame({"batch": ["a", "b"] * 12}, index=logs.columns.astype(object))
    data = anndata.AnnData(store(logs.T.to_numpy()), obs, pd.DataFrame(index=logs.index.astype(object)))
    np.testing.assert_allclose(prepare(data, adjust=["batch"]).values, prepare(logs, obs, adjust=["batch"]).values)


def test_probe_numbers_are_not_entrez_ids(logs):
    entrez = pd.Index(np.arange(60) ** 2 + 2)
    assert prepare(logs.set_axis(entrez)).identity.kind == "gene"
    assert prepare(logs.set_axis(entrez.rename("ID_REF"))).identity.kind == "probe"
    assert prepare(logs.reset_index(drop=True)).identity.kind == "probe"
    assert prepare(logs.set_axis(range(850_300, 850_360))).identity.kind == "gene"


def test_each_dropped_gene_is_kept_by_name_with_its_step(logs):
    logs.iloc[0] = 5.0
    expression = prepare(logs, top=50)
    steps = expression.dropped["step"]
    assert set(steps.index) == set(logs.index) - set(expression.values.index)
    assert "same value" in steps["g0"]
    assert set(steps.drop("g0")) == {"Kept the 50 most variable of 59 genes."} <= set(expression.steps)
