import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cybridge.errors import CybridgeWarning, InputError
from cybridge.model import Design
from cybridge.modules.eigengenes import eigengenes
from cybridge.modules.traits import relate_traits


def relate(values, sheet, **design):
    values = pd.DataFrame(values).rename(index="g{}".format)
    nested = {"1.a": np.arange(len(values))[:4:2]}
    profiles = eigengenes(values, pd.Series(np.arange(len(values)) % 2 + 1, values.index), nested)
    return profiles, relate_traits(values, profiles, Design(pd.DataFrame(sheet)).with_roles(design))


@pytest.fixture
def values():
    return np.random.default_rng(0).normal(size=(8, 24))


def test_numeric_traits_get_pearson_over_the_known_samples(values):
    age = np.append(np.nan, np.arange(23.0))
    profiles, traits = relate(values, {"age": age, "dose": np.arange(24) % 5})
    row = traits.associations.iloc[1]
    expected = stats.pearsonr(profiles.profiles[2][1:], age[1:])
    assert (row.module, row.trait, row.n) == (2, "age", 23)
    assert (row.effect, row.p) == pytest.approx(tuple(expected))
    np.testing.assert_allclose(traits.associations.p_adjusted, stats.false_discovery_control(traits.associations.p))
    genes = traits.significance.query("trait == 'age'")
    np.testing.assert_allclose(genes.p, [stats.pearsonr(gene[1:], age[1:]).pvalue for gene in values])


def test_categories_get_a_t_test_for_each_level_and_ids_are_left_out(values):
    sheet = {"sex": ["f", "m"] * 12, "tissue": ["a", "b", "c"] * 8, "tube": list(map(str, range(24))), "lab": "x"}
    _, traits = relate(values, sheet)
    assert traits.params["traits"] == ("sex", "tissue")
    assert list(traits.associations.trait.unique()) == ["sex=m", "tissue", "tissue=a", "tissue=b", "tissue=c"]
    whole = traits.significance.query("trait == 'tissue'")
    np.testing.assert_allclose(whole.p, stats.f_oneway(*(values[:, level::3] for level in range(3)), axis=1).pvalue)
    expected = stats.ttest_ind(values[:, 1::2], values[:, ::2], axis=1)
    by_sex = traits.significance.query("trait == 'sex=m'")
    np.testing.assert_allclose(by_sex.p, expected.pvalue)
    assert (np.sign(by_sex.effect) == np.sign(expected.statistic)).all()


def test_submodules_get_a_table_of_their_own(values):
    profiles, traits = relate(values, {"age": np.arange(24)})
    row = traits.tables()["submodule_traits.tsv"].squeeze()
    assert (row.submodule, row.trait, traits.associations.module.tolist()) == ("1.a", "age", [1, 2])
    assert (row.effect, row.p) == pytest.approx(tuple(stats.pearsonr(profiles.submodule_profiles["1.a"], range(24))))


def test_a_time_course_and_survival_are_found_and_tested():
    rng = np.random.default_rng(0)
    who, day = np.divmod(np.arange(120), 3)
    risk, values = rng.normal(size=40), rng.normal(size=(20, 120))
    values[::2] += 2 * (who % 2) * (day - 1)
    values[1::2] += risk[who]
    months = rng.exponential(np.exp(-2.5 * risk))[who]
    sheet = {"who": who, "arm": who % 2, "day": [f"d{3 * one}" for one in day], "OS.time": months.clip(max=3)}
    sheet["OS"] = 1 * (months < 3)
    traits = relate(values, sheet, subject="who")[1]
    assert (traits.params["time"], traits.params["survival"]) == ("day", ("OS.time", "OS"))
    table = traits.associations.set_index(["trait", "module"])
    assert (table.p["arm x day"] < 1e-4).tolist() == [True, False]
    assert (table.p["hazard (OS.time)"] < 1e-3).tolist() == [False, True]
    assert 2 < table.hazard_ratio["hazard (OS.time)", 2] < 8
    assert set(table.n) == {40}
    again = relate(values, sheet, **traits.params)[1]
    pd.testing.assert_frame_equal(again.associations, traits.associations)


def test_a_batch_that_all_but_coincides_with_a_trait_costs_power_and_nothing_else():
    rng = np.random.default_rng(0)
    ill, batch = np.arange(40) < 20, np.arange(40) < 21
    values = rng.normal(size=(1000, 40)) + 3 * rng.normal(size=(1000, 1)) * batch
    with pytest.warns(CybridgeWarning, match="explain 90% of 'ill'"):
        traits = relate(values, {"ill": 1 * ill, "batch": 1 * batch}, adjust=("batch",))[1]
    assert traits.params["traits"] == ("ill",)
    assert 0.02 < (traits.significance.p < 0.05).mean() < 0.07


@pytest.mark.filterwarnings("error")
def test_a_trait_known_in_one_batch_is_not_confounded_with_it(values):
    weight = np.append(np.arange(12.0), np.full(12, np.nan))
    traits = relate(values, {"weight": weight, "batch": np.arange(24) // 12}, adjust=("batch",))[1]
    np.testing.assert_allclose(traits.significance.p, stats.pearsonr(values[:, :12], weight[:12], axis=1).pvalue)


def test_pairs_get_the_paired_t_test(values):
    _, traits = relate(values, {"who": np.arange(24) // 2, "when": ["0", "1"] * 12}, subject="who")
    np.testing.assert_allclose(traits.significance.p, stats.ttest_rel(values[:, 1::2], values[:, ::2], axis=1).pvalue)
    assert set(traits.associations.n) == {12}


def test_repeats_do_not_count_as_independent():
    rng = np.random.default_rng(1)
    who, hours = np.divmod(np.arange(120), 10)
    own_level, own_slope = rng.normal(size=(2, 2000, 12))
    values = own_level[:, who] + own_slope[:, who] * (hours - 4.5) / 3 + rng.normal(size=(2000, 120)) / 3
    sheet = {"who": who, "hours": hours, "ill": who % 2}

    def false_share(**design):
        found = relate(values, sheet, traits=["hours", "ill"], **design)[1].significance
        return (found.p < 0.05).groupby(found.trait).mean()

    assert (false_share() > 0.15).all()
    assert false_share(subject="who").between(0.03, 0.07).all()


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"subject": "patient"}, "no column 'patient'.*lab, who"),
        ({"subject": "who"}, "has no 'who'"),
        ({"traits": ["lab"]}, "'lab' cannot be tested"),
        ({"time": "who"}, "no courses to compare"),
        ({"survival": ("who", "lab")}, "'lab' 1 or 'dead'"),
    ],
)
def test_a_design_that_cannot_be_used_is_refused(values, design, message):
    with pytest.raises(InputError, match=message):
        relate(values, {"lab": "x", "who": [None, *range(23)]}, **design)
