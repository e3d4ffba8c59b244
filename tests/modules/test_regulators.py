import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from cybridge.analyses import module_study
from cybridge.cli import main
from cybridge.errors import CybridgeWarning
from cybridge.report.plots import draw
from cybridge.report.plots.enrichment import slim_profile
from cybridge.report.plots.svg import as_svg
from cybridge.views.gene_views import module_view
from tests.go.toy import CYCLE, NUCLEUS, OBO, span

TARGETS = {"g0": span(1, 35), "g150": span(42, 75), "Absent": span(80, 140), "g160": span(140, 200)}


@pytest.fixture(scope="module")
def matrix():
    """g0 to g39 and g40 to g79 are modules. g199 runs against the first."""
    rng = np.random.default_rng(0)
    values, profiles = rng.normal(size=(200, 40)), rng.normal(size=(2, 40))
    values[:80] += 2.5 * profiles.repeat(40, axis=0)
    values[199] -= 1.2 * profiles[0]
    return pd.DataFrame(values + 10, span(0, 200), [f"s{at}" for at in range(40)])


def test_factors_are_ranked_by_their_correlation_with_the_eigengene(matrix):
    with pytest.warns(CybridgeWarning, match="No GO"):
        study = module_study(matrix, regulators=["g199", "g3", "g50", "g120", "unknown"])
    module = study.genes["module"]["g3"]
    rows = study.regulators.table.query(f"id == '{module}'")
    assert rows[["rank", "regulator"]].to_numpy().tolist() == [[1, "g3"], [2, "g199"]]
    expected = matrix.loc[["g3", "g199"]].corrwith(study.eigengenes.profiles[module], axis=1)
    np.testing.assert_allclose(rows["correlation"], expected, atol=1e-5)
    assert "by association only: g3, g199." in module_view(study, module).note
    assert "not proof" in study.regulators.description()[1]


@pytest.mark.parametrize("flag", ["--regulators", "--gene-sets"])
def test_targets_from_the_command_line(matrix, write, tmp_path, flag):
    edges = "tf,target\n" + "".join(f"{factor},{gene}\n" for factor, genes in TARGETS.items() for gene in genes)
    given = write(matrix.to_csv(), "m.csv"), flag, write(edges, "known.csv")
    assert main(["modules", *map(str, given), "-o", str(tmp_path / "out"), "--no-push"]) == 0
    study = cb.load(tmp_path / "out")
    table = pd.read_csv(tmp_path / "out" / "regulators.tsv", sep="\t").query("evidence == 'targets'")
    assert dict(zip(table["module"], table["regulator"], strict=True)) == {
        study.genes["module"]["g5"]: "g0",
        study.genes["module"]["g50"]: "g150",
    }
    assert table.set_index("regulator")["member"].to_dict() == {"g0": True, "g150": False}
    assert set(study.module_table["name"]) == {"g0 targets", "g150 targets"}
    assert set(study.enrichment.significant["ontology"]) == {"known"}


def test_go_supplies_factors_and_a_slim(matrix, write):
    factor = "[Term]\nid: GO:0003700\nname: factor\nnamespace: molecular_function\n"
    obo = OBO.replace("name: cell cycle\n", "name: cell cycle\nsubset: goslim_generic\n") + "\n" + factor
    pairs = [f"{gene}\t{CYCLE if at < 20 else NUCLEUS}\n" for at, gene in enumerate(matrix.index)]
    go = cb.load_go(ontology=write(obo, "go.obo"), annotations=write("".join(pairs) + "g45\tGO:0003700\n"))
    study = module_study(matrix, go)
    assert study.regulators.best(study.genes["module"]["g45"]) == ("g45",)
    share, fold = (table.loc[CYCLE, study.genes["module"]["g0"]] for table in slim_profile(study))
    size = study.module_table["size"][study.genes["module"]["g0"]]
    assert (share, fold) == pytest.approx((20 / size, 20 / size / 0.1))
    assert "cell cycle (BP)" in as_svg(draw(study, "go_slim"))
