"""Preparation and the estimates of chance know the design."""

import numpy as np
import pandas as pd
import pytest

from cybridge.errors import CybridgeWarning, InputError
from cybridge.model import Expression, storage
from cybridge.modules import sgc
from cybridge.network import engnet
from cybridge.options.study import CompareOptions
from cybridge.preparation import prepare, prepare_matrix
from tests.network.definitions import frame, planted

CASE, BATCH = np.arange(40) >= 20, np.repeat([0, 1, 0, 1], [16, 4, 4, 16])


def noise(genes, samples, seed=0):
    return np.random.default_rng(seed).normal(8, 1, (genes, samples))


def prepared(values, columns, **options):
    table = frame(values)
    return prepare_matrix(table, pd.DataFrame(columns, table.columns), None, CompareOptions.parse(options))


@pytest.fixture(scope="module")
def batched():
    values = noise(300, 40) + 3 * BATCH + 2 * CASE
    values[np.random.default_rng(1).random(values.shape) < 0.02] = np.nan
    columns = {"group": np.where(CASE, "case", "control"), "batch": np.where(BATCH, "b", "a")}
    return frame(values), prepared(values, columns, by="group", adjust=["batch"], top=250)


def test_measured_values_are_those_observed(batched, tmp_path):
    table, expression = batched
    storage.write(expression, tmp_path.joinpath)
    for one in (expression, storage.read(Expression, tmp_path.joinpath), expression.take(table.columns[::-3])):
        np.testing.assert_allclose(one.measured(), table.loc[one.values.index, one.values.columns])


def test_measured_values_are_logs_where_the_matrix_is_not():
    table = frame(2 ** noise(50, 20))
    np.testing.assert_allclose(prepare(table, preset="paper").measured(), np.log2(table))


def test_adjusting_fits_the_condition_too_and_only_observed_values(batched):
    table, expression = batched
    model = np.column_stack([BATCH - 0.5, CASE, np.ones(40)])
    for gene, row in table.loc[expression.values.index[:20]].iterrows():
        seen = row.notna().to_numpy()
        expected = row - np.linalg.lstsq(model[seen], row[seen])[0][0] * model[:, 0]
        np.testing.assert_allclose(expression.values.loc[gene], expected.fillna(expected.mean()), atol=1e-5)


def test_a_batch_that_is_the_condition_is_refused():
    with pytest.raises(InputError, match="cannot be told apart"):
        prepared(noise(50, 40), {"group": CASE.astype(str), "batch": np.arange(40) // 10}, by="group", adjust=["batch"])


def test_freedom_is_one_less_than_the_samples_less_what_adjusting_used():
    assert prepare(frame(noise(50, 24))).freedom == 23
    assert prepared(noise(50, 24), {"batch": np.arange(24) // 2}, adjust=["batch"]).freedom == 12


@pytest.mark.parametrize("spread", [0.05, 1])
@pytest.mark.parametrize("adjust", [[], ["batch"]])
def test_freedom_is_at_most_what_the_correlations_of_unrelated_genes_show(spread, adjust):
    person = np.repeat(np.arange(20), [2, 5] * 10)
    values = noise(600, 20)[:, person] + spread * noise(600, 70, seed=1)
    expression = prepared(values, {"person": person, "batch": person // 5}, subject="person", adjust=adjust)
    for one in (expression, expression.take(expression.values.columns[:49])):
        shown = 1 / np.mean(np.corrcoef(one.values)[np.triu_indices(600, 1)] ** 2)
        assert 0.6 * shown < one.freedom < 1.05 * shown


def test_shared_gaps_lower_the_freedom():
    values = noise(100, 40)
    values[:30, :18] = np.nan
    assert prepare(frame(values)).freedom == 21


def unrelated(kind, seed):
    """Genes that follow no other, in a study whose samples are not independent."""
    values, columns, options = noise(800, 30, seed), {}, {}
    if kind == "gaps":
        values[:300, :13] = np.nan
    elif kind == "pairs":
        columns, options = {"batch": np.arange(30) // 2}, {"adjust": ["batch"]}
    else:
        person = np.repeat(np.arange(10), [2, 4] * 5)
        spread = 0.1 if kind == "replicates" else np.geomspace(0.1, 3, 800)[:, None]
        values, columns = noise(800, 10, seed + 9)[:, person] + spread * (values - 8), {"donor": person}
    return prepared(values, {"day": 1} | columns, **options)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("kind", ["gaps", "pairs", "replicates", "subjects"])
def test_unrelated_genes_give_no_network_in_any_design(kind, seed):
    expression = unrelated(kind, seed)
    with pytest.warns(CybridgeWarning, match="no network.*worth .* independent ones"):
        assert engnet(expression).edges.empty
    with pytest.warns(CybridgeWarning, match="expected by chance"):
        loose = engnet(expression, threshold=0.55, damping=1, method="spearman")
    assert 0.75 < loose.chance_share <= 1
    assert "with allowance for" in loose.methods()


def test_a_few_genes_that_differ_between_subjects_are_no_module():
    person, values = np.repeat(np.arange(16), 8), noise(1000, 128)
    values[:50] += 3 * noise(50, 16, seed=1)[:, person]
    values[-20:] += noise(1, 128, seed=2)
    labels = sgc(prepared(values, {"donor": person})).labels
    assert labels[:50].isna().all()
    assert labels[-20:].notna().all()


def test_real_links_are_still_found_among_replicates_with_gaps_whatever_their_order():
    person = np.repeat(np.arange(30), 2)
    values = planted(600, 30, modules=20).to_numpy()[:, person] + 0.3 * noise(600, 60)
    values[:100, :10] = np.nan
    expression = prepared(values, {"donor": person})
    found, again = engnet(expression), engnet(expression.take(expression.values.columns[::-1]))
    source, target = (found.edges[end].str[1:].astype(int) % 20 for end in ("source", "target"))
    assert len(found.edges) > 500
    assert (source != target).mean() < 0.05
    assert found.sweep.equals(again.sweep)


@pytest.mark.parametrize("options", [{"by": "group"}, {}])
def test_genes_of_one_small_group_pass_the_filter(options):
    counts = np.random.default_rng(0).poisson(200, (100, 50))
    counts[0, :40] = counts[1, np.arange(50) % 5 > 0] = 0
    genes = prepared(counts, {"group": np.repeat(["control", "case"], [40, 10])}, **options).values.index
    assert list(genes[:2]) == ["g00000", "g00002"]


@pytest.mark.parametrize(("least", "kind"), [(0, "counts"), (50, "linear")])
def test_depth_is_removed_from_scaled_counts(least, kind):
    random = np.random.default_rng(0)
    counts = random.poisson(random.lognormal(5, 2.5, (2000, 1)) * random.lognormal(0, 0.5, 30))
    expression = prepare(frame(counts[counts.min(axis=1) >= least] * random.lognormal(0, 0.02, 30)))
    assert expression.kind == kind
    assert abs(np.median(np.corrcoef(expression.values))) < 0.05


@pytest.mark.parametrize("genes", [slice(None), slice(300)])
def test_natural_logs_become_log2(genes):
    counts = np.random.default_rng(0).poisson(np.random.default_rng(1).lognormal(2, 2, (1000, 1)), (1000, 20))
    scaled = frame(counts / counts.sum(axis=0) * 1e4).iloc[genes]
    for logs in (np.log1p(scaled), np.log2(1 + scaled)):
        values = prepare(logs.round(6)).values
        np.testing.assert_allclose(values, np.log2(1 + scaled.loc[values.index]), atol=1e-5)


@pytest.mark.parametrize("log", [np.log2, np.log, np.log10])
def test_logs_of_raw_counts_are_normalised_as_the_counts_are(log):
    random = np.random.default_rng(0)
    counts = frame(random.poisson(random.lognormal(3, 2, (1000, 1)) * random.lognormal(0, 0.5, 20)))
    expression = prepare(log(counts + 1))
    np.testing.assert_allclose(expression.values, prepare(counts).values)
    np.testing.assert_allclose(prepare(log(counts + 1), **expression.params).values, expression.values)
    assert prepare(log(counts / counts.sum() * 1e6 + 1)).kind == "log"


def test_prepare_alone_knows_the_subjects():
    table = frame(np.repeat(noise(50, 10), 3, axis=1) + 0.01 * noise(50, 30))
    sheet = pd.DataFrame({"donor": np.arange(30) // 3}, table.columns)
    assert prepare(table, sheet).freedom == 9
    assert prepare(table, sheet, independent=True).freedom == 29
