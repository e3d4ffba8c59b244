from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cybridge as cb
from cybridge.report.profile_charts import Chart, Charts, Variable
from cybridge.report.profiles import FIGURE, REPORT, STEP, Profiles


@pytest.fixture(scope="module")
def profiles(study):
    return Profiles(study, FIGURE)


@pytest.fixture(scope="module")
def antiviral(study, profiles):
    return profiles.of(study.genes["module"]["IFIT1"])


def with_sheet(study, **columns):
    design = replace(study.expression.design, sheet=study.samples.assign(**columns))
    return replace(study, expression=replace(study.expression, design=design))


def test_a_time_course_has_the_mean_and_error_of_each_group_at_each_time(study, antiviral):
    chart, means = antiviral.chart, antiviral.means
    assert (chart.kind, chart.by) == ("course", ("hours", "condition"))
    eigengene = study.eigengenes.profiles[int(antiviral.id)]
    expected = (eigengene / eigengene.std()).groupby([study.samples["condition"], study.samples["hours"]])
    cells = list(zip(np.array(chart.colour.levels)[means.colour], means.x, strict=True))
    np.testing.assert_allclose(
        np.c_[means.mean, means.error, means.n], expected.agg(["mean", "sem", "size"]).loc[cells]
    )
    assert len(cells) == expected.ngroups


def test_the_error_of_a_group_counts_subjects_and_not_their_samples(study, profiles):
    profile = profiles.of(1, ["sex"])
    of_subjects = pd.Series(profile.eigengene, study.samples.index).groupby([study.samples.sex, study.samples.subject])
    expected = of_subjects.mean().groupby("sex").agg(["mean", "sem", "size"])
    np.testing.assert_allclose(np.c_[profile.means.mean, profile.means.error, profile.means.n], expected)
    assert profile.association.trait == "sex=male"


@pytest.mark.parametrize(
    ("trait", "p", "by"),
    [("sex=male", 0.01, ("hours", "sex")), ("age", 0.01, ("age",)), ("age", 0.2, ("hours", "condition"))],
)
def test_a_module_takes_its_own_trait_only_if_that_is_significant(study, trait, p, by):
    table = study.traits.associations.copy()
    own = table["module"] == 3
    table.loc[own, "p"] = table.loc[own, "p_adjusted"] = np.where(table["trait"][own] == trait, p, 0.9)
    assert Profiles(replace(study, traits=replace(study.traits, associations=table))).of(3).chart.by == by


def test_every_page_agrees_with_the_tables(study, profiles):
    values, ids = study.expression.values, study.genes.index
    edges = set(map(frozenset, study.network.edges[["source", "target"]].to_numpy()))
    effects = study.traits.significance.set_index(["trait", "gene"])["effect"]
    assert profiles.ids == list(study.modules.table.index)
    for one in profiles.ids:
        profile = profiles.of(one)
        assert tuple(ids[profile.genes[:5]]) == study.modules.table["hub_ids"][one]
        own = values.iloc[profile.genes].to_numpy()
        np.testing.assert_allclose(np.corrcoef(profile.eigengene, own)[0, 1:], profile.membership, atol=1e-6)

        rows = values.iloc[profile.heat_map.genes, profile.chart.order].T
        np.testing.assert_allclose(profile.heat_map.values, ((rows - rows.mean()) / rows.std()).T, atol=1e-6)
        assert np.abs(profile.heat_map.coarse * STEP - profile.heat_map.values.clip(-2.5, 2.5)).max() <= STEP / 2

        network = profile.network
        assert network.in_network.tolist() == [frozenset(ids[ends]) in edges for ends in network.genes[network.edges]]
        np.testing.assert_allclose(network.correlation, np.corrcoef(own)[*network.edges.T], atol=1e-6)
        assert set(network.edges.ravel()) == set(range(len(network.genes)))
        assert len(set(zip(network.x.round(2), network.y.round(2), strict=True))) == len(network.genes)

        found = profile.significance
        np.testing.assert_allclose(found.effect, effects[found.trait][ids[found.genes]])
        assert found.correlation == pytest.approx(np.corrcoef(found.membership, found.effect)[0, 1])


def test_the_reports_pages_are_bounded(study):
    profiles = Profiles(study, replace(REPORT, points=20))
    profile = profiles.of(1)
    assert profile.heat_map.values.shape[0] == REPORT.rows
    assert profile.heat_map.values.shape[1] <= REPORT.columns
    assert len(profiles.points) == 20 <= len(profile.significance.genes) <= 25
    assert len(profile.network.edges) <= REPORT.edges


@given(st.integers(0, 1000), st.integers(1, 200), st.integers(4, 40))
def test_a_column_of_a_heat_map_never_mixes_groups(seed, samples, most):
    rng = np.random.default_rng(seed)
    groups = Variable("group", rng.choice([0, 1, 2, np.nan], samples, p=[0.8, 0.1, 0.02, 0.08]), ("a", "b", "c"))
    columns = Chart(np.arange(samples), Variable("age", rng.normal(size=samples)), groups).columns(most)
    assert sorted(columns.order) == list(range(samples))
    assert len(columns.starts) <= most + 3
    parts, values = np.split(columns.order, columns.starts[1:]), rng.normal(size=samples)
    assert all(len(np.unique(groups.values[part])) == 1 for part in parts)
    np.testing.assert_allclose(columns.means(values), [values[part].mean() for part in parts])


def test_groups_of_nearly_one_size_get_as_many_columns():
    groups = Variable("group", np.repeat(np.arange(6.0), [8, 8, 8, 9, 9, 9]), tuple("abcdef"))
    assert sorted(Chart(np.arange(51), groups).columns(12).sizes) == [4] * 9 + [5] * 3


def test_a_study_without_a_network_or_a_sheet_has_pages(study):
    design = cb.Design.without_sheet(study.samples.index)
    bare = replace(study, network=None, traits=None, expression=replace(study.expression, design=design))
    profile = Profiles(bare).of(1)
    assert (profile.chart.kind, profile.means, profile.significance) == ("samples", None, None)
    assert len(profile.network.edges) and not profile.network.in_network.any()
    with pytest.raises(cb.InputError, match="this result has none"):
        Profiles(bare).of(1, ["sex"])


def test_a_comparisons_joint_modules_have_pages_by_condition(compared):
    row = compared.comparison.module_changes.iloc[0]
    profile = Profiles(compared).of(row["module"])
    assert tuple(compared.genes.index[profile.genes]) == row["genes"]
    assert profile.chart.colour.levels == compared.comparison.conditions


def test_columns_become_groups_or_measurements(study):
    count = len(study.samples)
    stage, dose = np.resize(["day 10", "day 2", None], count), np.resize([10, 2, 1], count)
    charts = Charts(with_sheet(study, stage=stage, dose=dose, same=1, weight=np.linspace(0, 1, count)))
    assert charts.variables["stage"].levels == ("day 2", "day 10")
    assert charts.variables["dose"].levels == ("1", "2", "10")
    assert charts.chart(["stage"]).known.sum() == 2 * count // 3
    assert (charts.chart(["stage", "weight"]).by, charts.chart(["weight"]).kind) == (("weight", "stage"), "scatter")
    for by, message in [
        (["same"], "is constant"),
        (["size"], "no column 'size'"),
        (["weight", "hours"], "makes groups"),
    ]:
        with pytest.raises(cb.InputError, match=message):
            charts.chart(by)
