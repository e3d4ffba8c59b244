import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from cybridge.analyses import module_study
from cybridge.cli import main
from cybridge.errors import InputError
from cybridge.model import Genes
from tests import examples
from tests.analyses.cohorts import BLOCKS, GENES, NESTED, cohort, holder, members

OTHER, SHEET = cohort(2, blocks=("first", "second"))


@pytest.fixture(scope="module")
def found():
    return cb.revise(module_study(cohort(1)[0], title="Discovery"), rename={2: "fat"})


@pytest.fixture(scope="module")
def projected(found):
    return cb.project(found, OTHER, samples=SHEET)


def verdicts(study):
    return study.preservation.table.set_index("module").verdict.to_dict()


def test_modules_keep_their_ids_and_names_and_only_the_absent_one_is_not_preserved(found, projected):
    assert members(projected) == members(found)
    assert projected.module_table.name.tolist() == found.module_table.name.tolist()
    assert [holder(found, genes) for genes in BLOCKS.values()] == ["1", "2", "3"]
    assert verdicts(projected) == {1: "strong", 2: "strong", 3: "none"}
    assert projected.preservation.submodule_table.set_index("submodule").verdict[holder(found, NESTED)] != "none"
    assert not any("served to find" in text for text in projected.warnings)


def test_eigengenes_and_traits_are_the_other_cohorts(found, projected):
    scores = OTHER.loc[sorted(members(found)["2"])].T.apply(lambda gene: (gene - gene.mean()) / gene.std())
    component = np.linalg.svd(scores, full_matrices=False)[0][:, 0]
    assert abs(component @ projected.eigengenes.profiles[2]) == pytest.approx(1)
    significant = projected.traits.associations.query("p_adjusted < 0.01")
    assert significant[["module", "trait"]].to_numpy().tolist() == [[2, "weight"]]


def test_the_order_of_genes_does_not_matter(found, projected):
    shuffled = cb.project(found, OTHER.sample(frac=1, random_state=0))
    pd.testing.assert_frame_equal(shuffled.preservation.table, projected.preservation.table, rtol=1e-4)


def test_genes_are_matched_through_symbols_and_the_brightest_probe_counts(found, projected):
    probes = pd.concat([OTHER.rename(index="{}_at".format), (cohort(9, blocks=())[0] - 3).rename(index="{}_x".format)])
    carried = cb.project(found, Genes.of(probes.index, [*GENES, *GENES]).attach_to(probes), filter_low=False)
    assert members(carried)["1"] == {f"{gene}_at" for gene in members(found)["1"]}
    assert verdicts(carried) == verdicts(projected)


def test_genes_are_matched_through_go_where_no_symbol_links_them(shared):
    files = {"ontology": "go-basic.obo.gz", "annotations": "human.gaf.gz", "gene_info": "human.gene_info.gz"}
    go = cb.load_go(**{role: shared / "data" / "go" / name for role, name in files.items()})
    info = pd.read_csv(shared / "data" / "go" / "human.gene_info.gz", sep="\t", usecols=["GeneID", "Symbol"])
    entrez = info.drop_duplicates("Symbol").set_index("Symbol").GeneID
    other = examples.matrix()[examples.matrix().index.isin(entrez.index)].rename(index=entrez).rename_axis("entrez")
    with pytest.raises(InputError, match=r"None of the genes.*`organism`"):
        cb.project(examples.study(), other)
    carried = cb.project(examples.study(), other, go)
    assert carried.genes.loc[str(entrez["MX1"]), ["symbol", "module"]].tolist() == [
        "MX1",
        examples.study().genes.module["MX1"],
    ]
    assert any("served to find the modules" in text for text in carried.warnings)


def test_two_platforms_that_both_number_their_probes_are_matched_by_symbol():
    first, second = cohort(1)[0], OTHER.iloc[::-1]
    first, second = (
        Genes.of(range(1, 401), one.index, probes=True).attach_to(one.set_axis(map(str, range(1, 401))))
        for one in (first, second)
    )
    assert verdicts(cb.project(module_study(first), second)) == {1: "strong", 2: "strong", 3: "none"}


def test_another_letter_case_is_matched_with_a_warning(found):
    carried = cb.project(found, OTHER.rename(index=str.lower))
    assert verdicts(carried)[1] == "strong"
    assert any("orthologues" in text for text in carried.warnings)


def test_a_module_whose_genes_are_absent_still_has_its_row(found):
    carried = cb.project(found, OTHER.drop(sorted(members(found)["2"])[1:]))
    row = carried.preservation.table.set_index("module").loc[2]
    assert (row["matched"], row["verdict"], row["name"]) == (1, "too few genes", "fat")
    assert list(carried.module_table.index) == [1, 3]


def test_an_unsigned_modules_eigengene_rises_with_the_same_genes():
    first, second = cohort(1)[0], OTHER.copy()
    for matrix in (first, second):
        matrix.iloc[85:110] = 16 - matrix.iloc[85:110]
    study = module_study(first.drop(GENES[100:110]), modules={1: GENES[60:110]})
    carried = cb.project(study, second.drop(GENES[60:80]))
    assert study.genes.membership["G082"] > 0.5
    assert carried.genes.membership["G082"] > 0.5
    assert verdicts(carried)[1] != "none"


def test_the_command_saves_a_result_that_opens_and_never_replaces_the_first(found, projected, tmp_path):
    cb.save(found, tmp_path / "first")
    OTHER.to_csv(tmp_path / "other.tsv", sep="\t")
    words = ["project", str(tmp_path / "first"), str(tmp_path / "other.tsv"), "-o"]
    assert main([*words, str(tmp_path / "first")]) == 2
    assert [main([*words, str(tmp_path / "second")]) for _ in range(2)] == [0, 0]
    table = pd.read_csv(tmp_path / "second" / "preservation.tsv", sep="\t")
    assert table.set_index("module").verdict.to_dict() == verdicts(projected) == verdicts(cb.load(tmp_path / "second"))


def test_a_projection_can_be_renamed_but_not_regrouped(projected):
    assert cb.revise(projected, rename={1: "mine"}).preservation.table.name[0] == "mine"
    with pytest.raises(InputError, match="Run 'project' again"):
        cb.revise(projected, merge=[1, 2])


def test_a_result_without_modules_is_refused():
    with pytest.raises(InputError, match="no modules to project"):
        cb.project(cb.engnet(OTHER), OTHER)
