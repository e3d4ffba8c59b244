import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from cybridge.cli import main
from cybridge.errors import InputError
from tests.analyses.cohorts import BLOCKS, NESTED, cohort, holder, members

LARGE, LARGE_SHEET = cohort(1, 150)
SMALL, SMALL_SHEET = cohort(2, 30, blocks=("first", "second"), nested=False)


@pytest.fixture(scope="module")
def study():
    other_scale = 3 * SMALL.iloc[::-1] - 10
    return cb.consensus({"large": LARGE, "small": other_scale}, samples=[LARGE_SHEET, SMALL_SHEET], data_kind="log")


def test_what_only_the_larger_cohort_has_is_no_consensus(study):
    assert [holder(study, genes) for genes in (*BLOCKS.values(), NESTED)] == ["1", "2", None, None]
    assert list(members(study)) == ["1", "2"]
    assert holder(cb.consensus([LARGE, cohort(2, 60)[0]]), NESTED) == "1.a"


def test_every_member_follows_its_module_in_each_cohort(study):
    table = study.consensus.table.set_index(["module", "cohort"])
    for name, matrix in {"large": LARGE, "small": SMALL}.items():
        for one, genes in members(study).items():
            correlation = np.corrcoef(matrix.loc[sorted(genes)])
            strength, vectors = np.linalg.eigh(correlation)
            assert np.abs(vectors[:, -1] * np.sqrt(strength[-1])).min() > 0.3
            expected = [correlation[np.triu_indices(len(genes), 1)].mean(), strength[-1] / len(genes)]
            assert table.loc[(int(one), name), ["density", "explained"]].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_nothing_holds_if_one_cohort_is_noise(seed):
    assert not members(cb.consensus([LARGE, cohort(seed + 10, 20, blocks=(), nested=False)[0]]))


def test_traits_are_tested_in_each_cohort_alone(study):
    table = study.traits.associations.query("p_adjusted < 0.01").set_index("trait")
    assert table[["module", "n"]].T.to_dict("list") == {"weight in large": [2, 150], "weight in small": [2, 30]}
    eigengene = study.eigengenes.profiles[2].filter(like="small")
    assert table.effect["weight in small"] == pytest.approx(np.corrcoef(eigengene, SMALL_SHEET.weight)[0, 1])


def test_a_batch_is_adjusted_within_each_cohort_and_subjects_stay_apart():
    matrices, sheets = [], []
    for seed in (3, 4):
        matrix, sheet = cohort(seed, 60)
        sheet = sheet.assign(batch=np.tile(["a", "b"], 30), donor=[f"d{at // 2}" for at in range(60)])
        matrix.iloc[300:] += 4 * (sheet.batch == "b").to_numpy()
        matrices, sheets = [*matrices, matrix], [*sheets, sheet]
    study = cb.consensus(matrices, samples=sheets, adjust="batch", subject="donor")
    assert len(study.module_table) == 3
    assert len(set(study.expression.design.subjects)) == 60


def test_the_command_repeats_into_its_folder_and_refuses_other_cohorts(study, tmp_path):
    paths = [tmp_path / f"{name}.tsv" for name in ("large", "small", "third")]
    for path, matrix in zip(paths, (LARGE, SMALL, cohort(5)[0]), strict=True):
        matrix.to_csv(path, sep="\t")
    codes = [
        main(["consensus", *map(str, some), "-o", str(tmp_path / "out")]) for some in (paths[:2], paths[1::-1], paths)
    ]
    assert codes == [0, 0, 2]
    assert members(cb.load(tmp_path / "out")) == members(study)
    assert pd.read_csv(tmp_path / "out" / "cohorts.tsv", sep="\t").samples.tolist() == [30, 150]


@pytest.mark.parametrize(
    ("matrices", "options", "message"),
    [
        ([LARGE], {}, "from 2 to"),
        ([LARGE, LARGE], {}, "are the same"),
        ([LARGE, SMALL.rename(index="x{}".format)], {}, "None of the genes"),
        ([LARGE, SMALL.iloc[:, :4]], {}, "cohort 2: Too few samples"),
        ([LARGE, SMALL], {"samples": [LARGE_SHEET] * 3}, "one for each"),
        ([LARGE, SMALL], {"preset": "paper"}, "default preset only"),
    ],
)
def test_refusals(matrices, options, message):
    with pytest.raises(InputError, match=message):
        cb.consensus(matrices, **options)
