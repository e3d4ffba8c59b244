import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cybridge.analyses.contrast import Contrast, sides
from cybridge.analyses.preservation import preservation
from cybridge.analyses.regulation import align_table, fold_changes
from cybridge.errors import InputError
from cybridge.model import Design
from cybridge.stats import selection_test


def contrast(groups, subjects=None, conditions=()):
    sheet = pd.DataFrame({"group": list(groups), "who": subjects})
    return Contrast.of(Design(sheet, "group", None if subjects is None else "who"), conditions)


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        (["T", "B"], ("B", "T")),
        (["disease", "Healthy"], ("Healthy", "disease")),
        (["post", "pre"], ("pre", "post")),
        (["abnormal", "normal"], ("normal", "abnormal")),
        ([10.0, 2.0], ("2", "10")),
    ],
)
def test_the_reference_is_the_control_or_else_the_first_in_order(levels, expected):
    assert contrast(levels * 6).conditions == expected


@pytest.mark.parametrize(
    ("groups", "conditions", "message"),
    [
        ("abc" * 6, (), "holds a, b, c. Name two"),
        ("ab" * 6, ("a", "x"), "holds a, b"),
        ("ab" * 6, ("a", "a"), "holds a, b"),
        ("a" * 9 + "bb", (), "'b' has 2 samples"),
        (["both", "one"] * 6, (), "cannot name a condition"),
    ],
)
def test_conditions_that_cannot_be_compared_are_refused(groups, conditions, message):
    with pytest.raises(InputError, match=message):
        contrast(groups, conditions=conditions)


def test_subjects_are_permuted_together_or_within_the_pair():
    design = contrast("aaa" * 2 + "bbb" * 3 + "ab" * 4, np.repeat(range(9), [3] * 5 + [2] * 4))
    rng = np.random.default_rng(0)
    drawn = np.array([design.permuted(rng) for _ in range(200)])
    repeated, pairs = drawn[:, :15].reshape(200, 5, 3), drawn[:, 15:].reshape(200, 4, 2)
    assert (repeated == repeated[..., :1]).all()
    assert (repeated[..., 0].sum(axis=1) == 3).all()
    assert (pairs.sum(axis=2) == 1).all()
    assert len(np.unique(repeated, axis=0)) == 10
    assert len(np.unique(pairs, axis=0)) == 16


def test_balance_draws_from_the_larger_group():
    second = np.arange(20) >= 14
    a, b = sides(second, np.random.default_rng(0))
    assert len(set(a)) == 6
    assert a.max() < 14
    assert list(b) == list(range(14, 20))


def test_fold_changes_are_welch_or_paired_on_subject_means():
    values = np.random.default_rng(0).normal(size=(20, 28)) * np.tile([1, 3], 14)
    a, b = values[:, ::2], values[:, 1::2]
    unpaired = fold_changes(pd.DataFrame(values), contrast("ab" * 14))
    np.testing.assert_allclose(unpaired.log2_fold_change, b.mean(axis=1) - a.mean(axis=1))
    np.testing.assert_allclose(unpaired.p, stats.ttest_ind(b, a, axis=1, equal_var=False).pvalue)
    paired = fold_changes(pd.DataFrame(values), contrast("ab" * 14, np.arange(28) // 4))
    means = [side.reshape(20, 7, 2).mean(axis=2) for side in (b, a)]
    np.testing.assert_allclose(paired.p, stats.ttest_rel(*means, axis=1).pvalue)


def test_the_test_of_partly_paired_samples_keeps_its_level():
    rng = np.random.default_rng(0)
    who = np.append(np.arange(16) // 2, np.arange(8, 18))
    values = rng.normal(size=(4000, 18))[:, who] + rng.normal(size=(4000, 26))
    found = fold_changes(pd.DataFrame(values), contrast("ab" * 8 + "a" * 7 + "b" * 3, who))
    assert 0.035 < (found.p < 0.05).mean() < 0.065


@pytest.mark.parametrize("sign", [1, -1])
def test_a_users_table_is_turned_to_our_direction(sign):
    ours = pd.DataFrame({"log2_fold_change": [2.0, -1.0, 0.1]}, list("abc"))
    theirs = pd.DataFrame({"log2_fold_change": np.multiply(sign, [-1.2, 2.5, 9])}, list("bax"))
    np.testing.assert_array_equal(align_table(theirs, ours, ("x", "y"))[0].log2_fold_change, [2.5, -1.2, np.nan])


@given(st.lists(st.lists(st.integers(0, 9), max_size=8), min_size=2, max_size=8))
def test_selection_test_follows_its_definition(labellings):
    everything = [value for own in labellings for value in own]

    def rate(own, cut):
        return sum(value >= cut for value in everything) / len(labellings) / sum(value >= cut for value in own)

    observed = labellings[0]
    best = [min((rate(own, cut) for cut in own), default=np.inf) for own in labellings]
    luck = np.mean([value <= best[0] for value in best])
    p = [np.mean([other >= value for other in everything]) for value in observed]
    least = [min(rate(observed, cut) for cut in observed if cut <= value) for value in observed]
    found = selection_test(np.array(observed), [np.array(own) for own in labellings[1:]])
    np.testing.assert_allclose(found[0], p)
    np.testing.assert_allclose(found[1], np.maximum(p, np.clip(least, luck, 1)))


def test_at_most_one_labelling_in_twenty_has_a_discovery_however_dependent_its_statistics():
    rng = np.random.default_rng(0)
    labellings = [abs(rng.normal(size=rng.integers(5, 400))) * rng.lognormal() for _ in range(100)]
    hits = [
        selection_test(own, labellings[:i] + labellings[i + 1 :])[1].min() <= 0.05 for i, own in enumerate(labellings)
    ]
    assert 1 <= sum(hits) <= 5


def test_a_module_that_falls_apart_is_not_preserved():
    rng = np.random.default_rng(0)
    labels = pd.Series([1] * 80 + [2] * 80 + [None] * 440, dtype="Int64")
    loading = rng.uniform(0.3, 2, (600, 1))

    def condition(*modules):
        values = rng.normal(size=(600, 40))
        for module in modules:
            values += labels.eq(module).fillna(False).to_numpy(bool)[:, None] * loading * rng.normal(size=40)
        return values

    other = condition(1)
    table = preservation(labels, condition(1, 2), other, rng)
    assert list(table.verdict) == ["strong", "none"]
    assert table.density[0] == pytest.approx(np.corrcoef(other[:80])[np.triu_indices(80, 1)].mean(), abs=1e-5)
