import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cybridge as cb
from cybridge.analyses import module_study, network_study
from cybridge.cli import main
from cybridge.errors import InputError
from cybridge.modules.result import lineage
from cybridge.report.methods import methods
from tests import examples
from tests.analyses.cohorts import BLOCKS, GENES, NESTED, cohort, holder, members
from tests.store.test_format_1 import unpack

MATRIX, SHEET = cohort(1)
SETS = {"early": BLOCKS["first"], "late": BLOCKS["second"], "rest": GENES[110:]}
MORE_SETS = {"core": NESTED, "others": GENES[12:]}


@pytest.fixture(scope="module")
def study():
    return cb.analyze(MATRIX, samples=SHEET, gene_sets=SETS, regulators=["G001", "G070"])


def assert_same_tables(one, other):
    assert one.tables().keys() == other.tables().keys()
    for name, table in one.tables().items():
        pd.testing.assert_frame_equal(table, other.tables()[name], obj=name)


def redone(revised, study):
    return {
        name
        for name in ("network", "enrichment", "traits", "regulators")
        if getattr(revised, name) is not getattr(study, name)
    }


@pytest.mark.parametrize(
    ("options", "parts"),
    [
        ({"resolution": 3}, {"enrichment", "traits", "regulators"}),
        ({"k": 2}, {"enrichment", "traits", "regulators"}),
        ({"traits": ["weight"]}, {"traits"}),
        ({"term_cutoff": 1e-30}, {"enrichment", "regulators"}),
        ({"threshold": 0.5}, {"network"}),
        ({"beta": 0.4}, {"network"}),
        ({"method": "spearman"}, {"network"}),
        ({"seed": 3}, {"network", "enrichment", "traits", "regulators"}),
    ],
)
def test_an_option_gives_what_a_new_run_would_and_nothing_else_is_redone(study, options, parts):
    revised = cb.revise(study, **options)
    assert_same_tables(
        revised, cb.analyze(MATRIX, samples=SHEET, gene_sets=SETS, regulators=["G001", "G070"], **options)
    )
    assert redone(revised, study) == parts
    assert revised.id != study.id
    again = cb.analyze(MATRIX, samples=SHEET, gene_sets=SETS, regulators=["G001", "G070"], **revised.params)
    assert members(again) == members(revised)


def test_gene_sets_join_the_studys_and_go_ends_the_warning_that_there_is_none(study):
    revised = cb.revise(study, gene_sets=MORE_SETS)
    assert_same_tables(
        revised, cb.analyze(MATRIX, samples=SHEET, gene_sets=[SETS, MORE_SETS], regulators=["G001", "G070"])
    )
    bare = module_study(examples.matrix(), samples=examples.study().samples, subject="subject")
    named = cb.revise(bare, examples.go())
    assert named.module_table.name.tolist() == examples.study().module_table.name.tolist()
    assert set(bare.warnings) > set(named.warnings)


def test_a_sheets_columns_join_the_earlier_ones(study):
    revised = cb.revise(study, samples=pd.DataFrame({"age": MATRIX.loc["G120"]})[::-1])
    assert revised.traits.associations.query("p_adjusted < 0.01")[["module", "trait"]].to_numpy().tolist() == [
        [2, "weight"],
        [3, "age"],
    ]
    assert redone(revised, study) == {"traits"}


def test_a_sheet_that_reveals_repeated_subjects_changes_every_estimate_of_chance(study):
    sheet = SHEET.assign(donor=[f"d{at // 2}" for at in range(len(SHEET))])
    revised = cb.revise(study, samples=sheet)
    assert revised.expression.design.subject == "donor"
    assert_same_tables(revised, cb.analyze(MATRIX, samples=sheet, gene_sets=SETS, regulators=["G001", "G070"]))


def test_a_column_that_was_adjusted_for_cannot_change():
    adjusted = module_study(MATRIX, samples=SHEET, adjust="sex")
    assert cb.revise(adjusted, samples=SHEET.assign(age=range(50))).samples.shape == (50, 3)
    with pytest.raises(InputError, match="changes 'sex'"):
        cb.revise(adjusted, samples=SHEET.assign(sex=SHEET.sex.to_numpy()[::-1]))


def test_a_name_redoes_nothing_and_outlasts_other_revisions(study):
    named = cb.revise(study, rename={2: "fat, brown", "1.a": "core"})
    assert redone(named, study) == set()
    later = cb.revise(named, gene_sets=MORE_SETS, merge=[[1, 2]])
    assert later.submodule_table.name.to_dict() == {"1.a": "core", "1.b": "fat, brown"}
    text = " ".join(methods(later).paragraphs)
    assert text.index('named module 2 "fat, brown"') < text.index("merged module 2 into module 1")
    assert any("lack the names" in text for text in cb.revise(named, resolution=2).warnings)
    assert study.module_table.name[2] == "late"


def test_a_merge_is_tested_as_one_module_and_a_split_undoes_it(study):
    merged = cb.revise(study, merge=[2, 3], rename={3: "third"})
    before, after = members(study), members(merged)
    assert after == {"1": before["1"], "1.a": before["1.a"], "2": before["2"] | before["3"], "2.a": before["3"]}
    assert merged.submodule_table.name["2.a"] == "third"
    assert any("not one pattern" in text for text in merged.warnings)
    assert merged.module_table.stability[1] == study.module_table.stability[1]
    assert 0 < merged.module_table.stability[2] < study.module_table.stability[2]
    given_so = module_study(MATRIX, samples=SHEET, gene_sets=SETS, modules=after)
    pd.testing.assert_frame_equal(merged.enrichment.table, given_so.enrichment.table)
    pd.testing.assert_frame_equal(merged.traits.associations, given_so.traits.associations)
    for split in (2, "2.a"):
        assert set(map(frozenset, members(cb.revise(merged, split=split)).values())) >= set(
            map(frozenset, before.values())
        )


def test_a_submodule_becomes_a_module_with_the_next_number(study):
    revised = cb.revise(study, split="1.a", rename={4: "core"})
    assert holder(revised, NESTED) == "4"
    assert members(revised)["1"] == members(study)["1"] - members(study)["1.a"]
    assert revised.module_table.name[4] == "core"


@settings(max_examples=10)
@given(st.data())
def test_any_edits_leave_a_tree_of_the_same_genes(data):
    revised = start = module_study(MATRIX)
    for _ in range(3):
        ids = list(members(revised))
        top = [one for one in ids if "." not in one]
        edits = [{"split": one} for one in ids if len(members(revised)[one]) > 10]
        edits += [{"merge": [one, other]} for one in top for other in top if one != other]
        try:
            revised = cb.revise(revised, **data.draw(st.sampled_from(edits)))
        except InputError as error:
            assert "would leave under 3 genes" in str(error)
    sets = members(revised)
    assert all(genes <= sets[above] for one, genes in sets.items() for above in lineage(one))
    assert revised.genes.module.notna().equals(start.genes.module.notna())
    assert np.isfinite(revised.modules.table[["explained", "stability"]]).all(axis=None)


def test_the_command_needs_only_the_folder_and_may_write_to_it(study, tmp_path):
    folder = cb.save(study, tmp_path / "result")
    (tmp_path / "more.gmt").write_text(
        "".join(f"{name}\t\t{chr(9).join(genes)}\n" for name, genes in MORE_SETS.items())
    )
    edits = ["--rename", "2==fat <b>", "--split", "1.a", "--gene-sets", str(tmp_path / "more.gmt")]
    assert main(["revise", str(folder), "-o", str(folder), *edits]) == 0
    revised = cb.load(folder)
    assert revised.module_table.name[[2, 4]].tolist() == ["=fat <b>", "core"]
    assert list(revised.annotations.collections) == ["custom", "more"]
    assert json.loads((folder / "manifest.json").read_bytes())["revisions"] == list(revised.revisions.steps)
    assert "\t=fat" not in (folder / "modules.tsv").read_text()
    assert "fat <b>" not in (folder / "report.html").read_text("utf-8")


def test_a_result_of_format_1_can_be_revised_and_projected(tmp_path):
    old = cb.load(unpack(tmp_path) / "run")
    for number, options in enumerate(
        [{"rename": {1: "mine"}, "split": 1}, {"resolution": 2, "beta": 0.9, "kappa": 0.5}]
    ):
        assert cb.load(cb.save(cb.revise(old, **options), tmp_path / str(number))).revisions.steps
    assert len(cb.project(old, tmp_path / "matrix.tsv").preservation.table) == len(old.module_table)


def test_a_comparisons_modules_can_only_be_renamed():
    renamed = cb.revise(examples.comparison(), rename={1: "mine"})
    assert renamed.comparison.preservation.query("name == 'mine'").found_in.tolist() == ["asymptomatic"]
    for options in ({"resolution": 2}, {"kappa": 0.5}, {"beta": 0.5}):
        with pytest.raises(InputError, match="Run 'compare' again"):
            cb.revise(examples.comparison(), **options)


def test_a_network_alone_can_get_modules(study):
    assert members(cb.revise(network_study(MATRIX), resolution=1)) == members(study)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Nothing would change"),
        ({"resolution": 1}, "Nothing would change"),
        ({"rename": {9: "x"}}, "no module or submodule '9'"),
        ({"rename": "T cells"}, "an equals sign"),
        ({"merge": [1]}, "Join ids by"),
        ({"merge": [1, 1]}, "two or more"),
        ({"merge": [2, "1.a"]}, "same parent"),
        ({"preset": "paper"}, "Run the analysis again instead"),
        ({"top": 100}, "no option 'top'"),
        ({"traits": ["height"]}, "no column 'height'"),
        ({"gene_sets": {"mouse": ["Xist", "Tsix"]}, "go": examples.go}, "None of the"),
    ],
)
def test_refusals(study, options, message):
    with pytest.raises(InputError, match=message):
        cb.revise(study, **{name: value() if callable(value) else value for name, value in options.items()})
