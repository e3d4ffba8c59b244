import numpy as np
import pandas as pd
import pytest
from scipy import stats

import cybridge as cb
from cybridge.analyses.contrast import Contrast
from cybridge.analyses.module_changes import module_changes
from cybridge.model import Design
from cybridge.options.study import ContrastOptions

NAMES = ["rises", "dissolves", "leads", "follows", "stays", "also stays"]


def simulate(sizes=(50, 50), seed=0, changed=True, repeats=1):
    """Six modules of 30 genes among 300, named for what they do in the second condition. A fifth oppose the rest."""
    rng = np.random.default_rng(seed)
    second = np.repeat([False, True], sizes)
    factors, ill = rng.normal(size=(6, len(second))), second * changed
    factors[0] += 1.5 * ill
    factors[1] *= 1 - 0.8 * ill
    factors[3] = np.where(ill, 0.8 * factors[2] + 0.6 * factors[3], factors[3])
    signs = np.tile([1, 1, 1, 1, -1], 36)
    values = rng.normal(8, 1, (300, len(second)))
    values[:180] += signs[:, None] * np.repeat(factors, 30, axis=0)
    who = np.repeat(np.arange(len(second)), repeats)
    values = values[:, who] + rng.normal(0, 0.2, (300, len(who)))
    members = {name: (np.arange(30) + 30 * place, signs[:30]) for place, name in enumerate(NAMES)}
    sheet = pd.DataFrame({"state": np.where(second[who], "ill", "control"), "who": who})
    return values, members, sheet


def changes(values, members, sheet, subject="who"):
    return module_changes(values, values, members, Contrast.of(Design(sheet, "state", subject)), ContrastOptions(), 0)


def test_each_kind_of_change_is_found_and_nothing_else():
    values, members, sheet = simulate()
    table, pairs = changes(values, members, sheet)
    assert table.level[table.level != "unchanged"].to_dict() == {"rises": "up"}
    assert table.coexpression[table.coexpression != "unchanged"].to_dict() == {"dissolves": "lost"}
    changed = pairs.loc[pairs.coupling != "unchanged", ["module", "partner", "coupling"]]
    assert changed.to_numpy().tolist() == [["leads", "follows", "coupled"]]

    rows = values[:30] * members["rises"][1][:, None]
    assert table.log2_fold_change["rises"] == pytest.approx(rows[:, 50:].mean() - rows[:, :50].mean())
    ranks = stats.rankdata(np.hstack([side - side.mean(axis=1, keepdims=True) for side in np.hsplit(rows, 2)]), axis=1)
    for column, side in (("correlation_a", ranks[:, :50]), ("correlation_b", ranks[:, 50:])):
        expected = np.corrcoef(side)[np.triu_indices(30, 1)].mean()
        assert table[column]["rises"] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("sizes", "repeats"), [((40, 8), 1), ((8, 8), 5)])
def test_without_a_change_p_is_uniform(sizes, repeats):
    found = [changes(*simulate(sizes, seed, False, repeats)) for seed in range(30)]
    modules, pairs = (pd.concat(tables) for tables in zip(*found, strict=True))
    for p in (modules.level_p, modules.coexpression_p, pairs.p):
        assert (p < 0.05).mean() < 0.09
        assert 0.4 < p.mean() < 0.65


def test_a_few_subjects_that_respond_strongly_are_no_change_in_a_group_of_six():
    values, members, sheet = simulate((30, 6), changed=False)
    rng = np.random.default_rng(0)
    values[:180] += np.repeat(rng.lognormal(0, 1, (6, 36)), 30, axis=0) * np.tile([1, 1, 1, 1, -1], 36)[:, None]
    found = [changes(values[:, rng.permutation(36)], members, sheet) for _ in range(40)]
    assert sum((table.coexpression != "unchanged").any() for table, _ in found) <= 4
    assert sum((pairs.coupling != "unchanged").any() for _, pairs in found) <= 4


def test_submodules_are_paired_only_with_their_siblings():
    values, members, sheet = simulate()
    nested = dict(zip(["1", "2", "1.a", "1.b", "2.a", "1.a.a"], members.values(), strict=True))
    pairs = changes(values, nested, sheet)[1]
    assert set(zip(pairs.module, pairs.partner, strict=True)) == {("1", "2"), ("1.a", "1.b")}


def test_compare_finds_the_modules_and_leads_with_them(tmp_path):
    values, _, sheet = simulate()
    study = cb.compare(pd.DataFrame(values).rename(index="g{}".format), sheet[["state"]], by="state", permutations=19)
    table = cb.load(cb.save(study, tmp_path)).comparison.module_changes.set_index("module")
    (lost,) = table[table.coexpression == "lost"].itertuples()
    assert len(set(lost.genes) & {f"g{row}" for row in range(30, 60)}) >= 0.9 * len(lost.genes) >= 18
    assert study.genes.joint_module[list(lost.genes)].str.startswith(lost.Index).all()
    assert "1 lose it" in study.comparison.summary()
    assert (tmp_path / "module_changes.tsv").exists()


def test_noise_has_no_modules_to_compare(tmp_path):
    values, _, sheet = simulate()
    study = cb.compare(pd.DataFrame(values[180:]), sheet[["state"]], by="state", permutations=19)
    comparison = cb.load(cb.save(study, tmp_path)).comparison
    assert comparison.module_changes.empty
    assert comparison.coupling.empty
