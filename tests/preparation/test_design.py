"""Preparation and the estimates of chance know the design."""

import numpy as np
import pandas as pd
import pytest

from cybridge.errors import InputError
from cybridge.model import Expression, storage
from cybridge.options.study import CompareOptions
from cybridge.preparation import prepare, prepare_matrix
from tests.network.definitions import frame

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
