from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cybridge.model import Design
from cybridge.stats import adjust
from cybridge.stats.factors import factor_test, interaction_test
from cybridge.stats.linear import linear_test
from cybridge.stats.repeated import Observations, between_subjects, two_conditions, within_subjects
from cybridge.stats.survival import Survival

VALUES, SHEET, LIMMA, COX = (
    pd.read_csv(Path(__file__).with_name("data") / f"{name}.tsv", sep="\t")
    for name in ("values", "sheet", "limma", "cox")
)


def stored(values=VALUES, **roles):
    design = Design(SHEET, **roles)
    return Observations.of_genes(values.to_numpy(), design.predictors, design.subjects)


def genes(values, subjects=None, covariates=None):
    samples = values.shape[1]
    covariates = np.empty((samples, 0)) if covariates is None else covariates
    return Observations.of_genes(values, covariates, np.arange(samples) if subjects is None else subjects)


def indicators(levels):
    return pd.get_dummies(levels).to_numpy(float)


def assert_uniform(p):
    assert 0.03 < np.mean(p < 0.05) < 0.07
    assert np.mean(p < 0.005) < 0.012


@pytest.mark.parametrize(("name", "covariates"), [("plain", ()), ("adjusted", ("batch", "age"))])
def test_two_groups_get_limmas_answer_also_with_gaps_and_covariates(name, covariates):
    found = two_conditions(stored(covariates=covariates), SHEET.case.to_numpy(bool))
    np.testing.assert_allclose(found.estimate, LIMMA[f"{name}.logFC"], rtol=1e-5, atol=1e-9)
    np.testing.assert_allclose(found.p, LIMMA[f"{name}.P.Value"], rtol=1e-5)


def test_pairs_get_limmas_answer():
    found = two_conditions(stored(subject="pair", covariates=("batch",)), SHEET.case.to_numpy(bool))
    np.testing.assert_allclose(found.estimate, LIMMA["paired.logFC"], rtol=1e-5, atol=1e-9)
    np.testing.assert_allclose(found.p, LIMMA["paired.P.Value"], rtol=1e-5)


def test_a_factor_gets_limmas_f_test():
    complete = VALUES.notna().all(axis=1)  # With gaps, limma's F takes the coefficients' correlation from the others.
    found = factor_test(stored(), SHEET.stage.to_numpy())
    np.testing.assert_allclose(found.p[complete], LIMMA["factor.P.Value"][complete], rtol=1e-5)


def test_hazard_ratios_are_those_of_coxph():
    outcome, rows = Survival(SHEET.months.to_numpy(), SHEET.died.to_numpy(float)), VALUES.loc[COX.index].to_numpy()
    for name, covariates in (("alone", SHEET[[]]), ("adjusted", SHEET[["age"]])):
        found = [outcome.hazard_ratio(row, covariates.to_numpy(float)) for row in rows]
        np.testing.assert_allclose(found, COX[name], rtol=1e-4)
    tested = linear_test(rows, outcome.residuals(np.empty((24, 0)))[:, None], np.ones((24, 1)))
    assert np.corrcoef(np.log(tested.p), np.log(COX.score_p))[0, 1] > 0.9
    assert np.isnan(outcome.hazard_ratio(-1.0 * SHEET.months.to_numpy() + 50 * SHEET.died, np.empty((24, 0))))


@given(st.integers(0, 10_000))
def test_each_row_is_fitted_on_the_values_that_it_has(seed):
    rng = np.random.default_rng(seed)
    nuisance, trait = indicators(np.arange(12) // 4), np.tile([0.0, 1.0], 6)
    values = np.where(rng.random((6, 12)) < rng.random((6, 1)), np.nan, rng.normal(1000, 1, (6, 12)))
    found = linear_test(values, trait[:, None], nuisance)
    for row, estimate, p in zip(values, found.estimate, found.p, strict=True):
        seen = ~np.isnan(row)
        columns = [nuisance[seen], np.column_stack([nuisance, trait])[seen]]
        (short, _, lesser, _), (full, _, rank, _) = (np.linalg.lstsq(one, row[seen]) for one in columns)
        assert estimate == pytest.approx(full[-1] if rank > lesser else np.nan, nan_ok=True, abs=1e-8)
        if lesser < rank < seen.sum():
            before, after = (np.square(row[seen] - x @ b).sum() for x, b in zip(columns, (short, full), strict=True))
            assert p == pytest.approx(stats.f.sf((before / after - 1) * (seen.sum() - rank), 1, seen.sum() - rank))
        else:
            assert np.isnan(p)


def test_a_constant_row_is_no_evidence_and_a_determined_trait_is_no_test():
    trait = np.repeat([0.0, 1.0], [3, 17])[:, None]
    found = linear_test(np.full((2, 20), 0.1), trait, np.ones((20, 1)))
    assert (found.p.tolist(), found.correlation.tolist()) == ([1, 1], [0, 0])
    assert linear_test(np.eye(20), trait, indicators(trait[:, 0])) is None


@pytest.mark.parametrize("trait", [np.arange(60) < 2, np.arange(60) < 3, np.exp(np.linspace(-9, 3, 60) * 2)])
def test_few_samples_among_long_tails_raise_few_alarms_and_still_show_real_changes(trait):
    rng, trait = np.random.default_rng(0), trait / trait.max()
    values = rng.standard_t(3, (1000, 60))
    orders = [rng.permutation(trait) for _ in range(20)]
    plain = [stats.pearsonr(values, order[None], axis=1).pvalue for order in orders]
    ours = [between_subjects(genes(values), order[:, None]).p for order in orders]
    assert sum(adjust(p).min() < 0.05 for p in plain) >= 10
    assert sum(adjust(p).min() < 0.05 for p in ours) <= 2
    values[:50] += 12 * trait
    assert np.mean(adjust(between_subjects(genes(values), trait[:, None]).p)[:50] < 0.05) > 0.8


def test_a_small_group_that_only_varies_more_has_not_changed():
    case = np.arange(60) < 10
    values = np.random.default_rng(0).normal(size=(3000, 60)) * (1 + 2 * case)
    assert np.mean(stats.ttest_ind(values[:, case], values[:, ~case], axis=1).pvalue < 0.05) > 0.25
    assert_uniform(two_conditions(genes(values), case).p)


def test_partly_paired_samples_keep_the_level_and_all_count():
    rng = np.random.default_rng(0)
    who, second = np.r_[np.arange(8) // 2, 4:24], np.r_[[False, True] * 4, np.arange(20) < 9]
    values = rng.normal(size=(3000, 24))[:, who] * rng.uniform(0, 2, (3000, 1)) + rng.normal(size=(3000, 28))
    assert_uniform(two_conditions(genes(values, who), second).p)
    both, pairs = (two_conditions(genes((values + second)[:, :n], who[:n]), second[:n]) for n in (28, 8))
    assert both.estimate.mean() == pytest.approx(1, abs=0.05)
    assert np.mean(both.p < 0.05) > 1.5 * np.mean(pairs.p < 0.05)


@pytest.fixture(scope="module")
def course():
    """Twelve subjects with their own level and trend, a common curve, ten batches, gaps and some missed visits."""
    rng = np.random.default_rng(0)
    who, time = np.divmod(np.flatnonzero((rng.random(168) > 0.1) & ~np.isin(np.arange(168), [11, 12, 13, 26, 27])), 14)
    batch = rng.integers(0, 10, len(who))
    level, trend = rng.normal(size=(2, 3000, 12))
    values = level[:, who] + trend[:, who] * time / 7 + rng.normal(size=(3000, len(who)))
    values += 3 * rng.normal(size=(3000, 10))[:, batch]
    values[rng.random(values.shape) < 0.01] = np.nan
    return values, who, time * 1.0, indicators(batch), (who < 6) * 1.0


def test_repeated_samples_in_crossed_batches_keep_the_level(course):
    values, who, time, batches, group = course
    data = genes(values, who, batches)
    assert_uniform(between_subjects(data, group[:, None]).p)
    assert_uniform(within_subjects(data, time).p)
    assert np.mean(factor_test(data, time // 4).p < 0.05) < 0.07


@pytest.mark.parametrize("followed", [True, False])
def test_group_by_time_answers_to_the_interaction_alone(course, followed):
    values, who, time, batches, group = course
    if not followed:
        values, who = np.random.default_rng(1).normal(size=values.shape), None
    values = values + 5 * np.sin(time / 2) + 5 * group
    assert_uniform(interaction_test(genes(values, who, batches), group, time).p)
    peak = 4 * group * np.exp(-((time - 6) ** 2) / 8)
    assert np.mean(interaction_test(genes(values + peak, who, batches), group, time).p < 0.05) > 0.8


def test_a_crossover_compares_each_subjects_two_courses():
    rng = np.random.default_rng(0)
    who, group, time = np.indices((6, 2, 4)).reshape(3, -1)
    values = 3 * rng.normal(size=(3000, 6))[:, who] * time + rng.normal(size=(3000, 48))
    assert_uniform(interaction_test(genes(values, who), group, time).p)
    assert np.mean(interaction_test(genes(values + 1.5 * group * time, who), group, time).p < 0.05) > 0.8
