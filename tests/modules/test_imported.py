import pandas as pd
import pytest

import cybridge as cb
from cybridge.analyses import module_study
from cybridge.cli import main
from cybridge.errors import InputError
from cybridge.model import Genes
from tests import examples
from tests.analyses.cohorts import BLOCKS, GENES, cohort, members

MATRIX, SHEET = cohort(1)
COLOURS = pd.Series(["turquoise"] * 60 + ["blue"] * 50 + ["brown"] * 40 + ["grey"] * 250, GENES)
PLANTED = {str(number): set(genes) for number, genes in enumerate(BLOCKS.values(), 1)}


def gmt(sets):
    return "".join("\t".join([name, "", *genes]) + "\n" for name, genes in sets.items())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("colours.csv", COLOURS.rename("x").to_csv(quoting=1)),
        ("info.tsv", pd.DataFrame({"moduleColor": COLOURS, "MM": 0.5}).rename_axis("gene").to_csv(sep="\t")),
        ("sets.gmt", gmt({name: genes.index for name, genes in COLOURS.groupby(COLOURS)})),
    ],
)
def test_wgcnas_colours_in_any_form(write, name, text):
    study = module_study(MATRIX, modules=write(text, name))
    assert members(study) == PLANTED
    assert study.tables()["modules.tsv"].label.tolist() == ["turquoise", "blue", "brown"]
    assert study.module_table.name[2].startswith("blue: G")
    assert name in study.modules.methods()


def test_numbers_stay_the_ids_and_0_is_no_module():
    numbers = COLOURS.map({"turquoise": 7, "blue": 2, "brown": 30, "grey": 0})
    study = module_study(MATRIX, modules=numbers.astype(float))
    assert members(study) == {"2": PLANTED["2"], "7": PLANTED["1"], "30": PLANTED["3"]}
    assert study.id != module_study(MATRIX, modules=numbers.replace(7, 8)).id


def test_a_results_own_gmt_gives_its_modules_submodules_terms_and_traits_again(tmp_path):
    study = examples.study()
    folder = cb.save(study, tmp_path)
    again = module_study(
        examples.matrix(), examples.go(), samples=study.samples, subject="subject", modules=folder / "modules.gmt"
    )
    assert list(members(again).items()) == list(members(study).items())
    assert again.modules.table.name.equals(study.modules.table.name)
    pd.testing.assert_frame_equal(again.traits.associations, study.traits.associations)
    assert "played no part" not in again.enrichment.calibration


def test_a_gene_in_two_sets_goes_to_the_one_that_it_follows():
    study = module_study(MATRIX, modules={"a": GENES[:70], "b": GENES[50:110]})
    assert members(study) == {"1": PLANTED["1"], "2": PLANTED["2"]}
    assert any("(20 genes)" in text for text in study.warnings)


def test_a_symbol_stands_for_all_its_probes_but_a_probe_only_for_itself():
    probes = pd.concat([MATRIX.rename(index="{}_at".format), cohort(1)[0].iloc[:5].rename(index="{}_x".format)])
    probes = Genes.of(probes.index, [*GENES, *GENES[:5]]).attach_to(probes)
    assert module_study(probes, modules=COLOURS).module_table["size"][1] == 65
    assert module_study(probes, modules=COLOURS.rename(index="{}_at".format)).module_table["size"][1] == 60


def test_the_command_gives_their_modules_a_network_views_and_a_report(write, tmp_path):
    files = [write(MATRIX.to_csv(), "matrix.csv"), "--modules", write(COLOURS.rename("x").to_csv(), "colours.csv")]
    assert main(["run", *map(str, files), "-o", str(tmp_path / "out"), "--no-push"]) == 0
    assert "turquoise" in (tmp_path / "out" / "network.cx2").read_text("utf-8")
    assert members(cb.load(tmp_path / "out")) == PLANTED


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"modules": COLOURS, "resolution": 2}, "for finding modules"),
        ({"modules": COLOURS.rename(index="x{}".format)}, "None of the genes"),
        ({"modules": COLOURS.reset_index(drop=True)}, "None of the genes"),
        ({"modules": COLOURS[COLOURS == "grey"]}, "has no module"),
        ({"modules": pd.Series(GENES, GENES)}, "has 2 genes"),
        ({"modules": list(COLOURS)}, "a Series of each"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        module_study(MATRIX, **options)
