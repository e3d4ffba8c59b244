import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cybridge.analyses.contrast import Contrast, sides
from cybridge.analyses.regulation import align_table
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
        (["both", "one"] * 6, (), "A condition cannot be called"),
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


def test_labels_are_traded_within_batches():
    sheet = pd.DataFrame({"group": list("aaaaabab" + "abbbbbab"), "batch": list("x" * 8 + "y" * 8)})
    design, rng = Contrast.of(Design(sheet, "group", covariates=("batch",))), np.random.default_rng(0)
    drawn = np.array([design.permuted(rng) for _ in range(300)])
    assert (drawn.reshape(-1, 2, 8).sum(axis=2) == [2, 6]).all()
    assert len(np.unique(drawn[:, :8], axis=0)) == 28


def test_a_condition_of_one_subject_is_refused():
    with pytest.raises(InputError, match="All samples of 'b' come from one 'who'"):
        contrast("a" * 6 + "b" * 6, [1, 2, 3] * 2 + [4] * 6)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_users_table_is_turned_to_our_direction(sign):
    ours = pd.DataFrame({"log2_fold_change": [2.0, -1.0, 0.1]}, list("abc"))
    theirs = pd.DataFrame({"log2_fold_change": np.multiply(sign, [-1.2, 2.5, 9])}, list("bax"))
    np.testing.assert_array_equal(align_table(theirs, ours, ("x", "y")).log2_fold_change, [2.5, -1.2, np.nan])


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
