import numpy as np
import pandas as pd
import pytest
from scipy import stats

import cybridge as cb
from cybridge.analyses.contrast import Contrast
from cybridge.analyses.rewiring import rewire
from cybridge.model import Design
from cybridge.options.study import CompareOptions
from tests import examples

GENES = [f"g{number:03}" for number in range(150)]


def simulate(sizes=(40, 40), seed=0, rewired=True):
    """Genes 0-19 are linked in both conditions, 20-39 in `ill` alone, and 40-59 go up there without being linked."""
    rng = np.random.default_rng(seed)
    ill = np.repeat([False, True], sizes)
    values = rng.normal(size=(len(GENES), len(ill)))
    values[:20] += 2.5 * rng.normal(size=len(ill))
    values[20:40] += 2.5 * rng.normal(size=len(ill)) * (ill | (not rewired))
    values[40:60] += 4 * ill
    matrix = pd.DataFrame(values, GENES).add_prefix("s")
    return matrix, pd.DataFrame({"state": np.where(ill, "ill", "control")}, matrix.columns)


def block(genes):
    return set(pd.Index(genes).str[1:].astype(int) // 20)


@pytest.fixture(scope="module")
def planted():
    return cb.compare(*simulate(), by="state", threshold=0.6, permutations=39)


def test_only_the_rewired_edges_belong_to_a_condition(planted):
    edges = planted.network.edges
    rewired = edges.source.between("g020", "g039")
    assert (edges.condition[rewired] == "ill").all()
    assert (edges.condition[~rewired] != "shared").sum() <= 0.05 * (edges.condition != "shared").sum()
    assert set(edges.query("condition == 'shared'").found_in) == {"both", "control", "ill"}


def test_edges_carry_each_conditions_plain_spearman(planted):
    values, edge = simulate()[0], planted.network.edges.iloc[0]
    source, target = values.loc[edge.source], values.loc[edge.target]
    assert edge.spearman_a == pytest.approx(stats.spearmanr(source[:40], target[:40])[0])
    assert edge.spearman_b == pytest.approx(stats.spearmanr(source[40:], target[40:])[0])


def test_regulation_and_hubs(planted):
    genes = planted.genes
    assert (genes.regulation[40:60] == "up").all()
    assert (genes.regulation[60:] == "unchanged").mean() > 0.95
    assert block(genes.query("hub_change == 'gained'").index) == {1}
    changed = genes[genes.hub_p_adjusted <= 0.05]
    assert genes.degree_change.dropna().to_dict() == dict(
        zip(changed.index, np.where(changed.degree_b > changed.degree_a, "more", "fewer"), strict=True)
    )
    assert genes.degree.sum() == 2 * len(planted.network.edges)


def test_the_mds_is_classical_scaling(planted):
    values = planted.expression.values.to_numpy()
    squared = ((values[:, :, None] - values[:, None]) ** 2).sum(axis=0)
    centring = np.eye(80) - 1 / 80
    scale, vectors = np.linalg.eigh(-centring @ squared @ centring / 2)
    expected = (vectors * np.sqrt(scale.clip(0)))[:, [-1, -2]]
    np.testing.assert_allclose(planted.comparison.mds[["x", "y"]].abs(), abs(expected), atol=1e-6)


def test_under_the_paper_preset_the_merge_is_the_union_of_the_two_networks():
    values, sheet = simulate((30, 15))
    merged = cb.compare(values, sheet, by="state", preset="paper", k=2, permutations=19).network.edges
    for name, part in (("control", values.iloc[:, :30]), ("ill", values.iloc[:, 30:])):
        own, found = cb.engnet(part, preset="paper").edges, merged[merged.found_in.isin([name, "both"])]
        assert len(own) > 5
        assert set(zip(found.source, found.target, strict=True)) == set(zip(own.source, own.target, strict=True))


@pytest.mark.parametrize("balance", [True, False])
def test_unequal_groups_and_shifted_genes_make_no_difference(balance):
    study = cb.compare(*simulate((70, 12), rewired=False), by="state", threshold=0.6, balance=balance, permutations=39)
    assert (study.network.edges.found_in != "both").sum() > 20
    assert set(study.network.edges.condition) == {"shared"}
    assert not study.genes.hub_change.isin(["gained", "lost"]).any()


def test_shuffled_labels_give_no_significant_edges_or_hubs():
    values, sheet = simulate()
    expression, hits = cb.prepare(values), 0
    for seed in range(30):
        shuffled = Design(sheet.assign(state=np.random.default_rng(seed).permutation(sheet.state)), "state")
        settings = CompareOptions(threshold=0.6, permutations=19, seed=seed, threads=1)
        network, hubs = rewire(expression, Contrast.of(shuffled), settings, True, None)
        assert len(network.edges) > 20
        hits += int((network.edges.p_adjusted <= 0.05).any()) + int((hubs.hub_p_adjusted <= 0.05).any())
    assert hits <= 7  # Of 60 tests at a level of 0.05.


def test_the_users_table_and_a_third_condition():
    values, sheet = simulate()
    sheet.iloc[:5] = "other"
    table = pd.DataFrame({"logFC": [3.0, 2.0], "P.Value": [1e-5, 0.2], "adj.P.Val": [1e-3, 0.5]}, ["g040", "g041"])
    study = cb.compare(values, sheet, by="state", conditions=["ill", "control"], differential=table, permutations=19)
    assert study.expression.values.shape[1] == len(study.comparison.mds) == 75
    assert study.genes.query("regulation != 'unchanged'").log2_fold_change.to_dict() == {"g040": -3.0}


def test_fold_changes_are_logs_even_when_counts_are_taken_as_given():
    _, sheet = simulate((8, 8))
    counts = np.random.default_rng(0).poisson(np.geomspace(50, 5000, 150)[:, None], (150, 16))
    counts[100, 8:] *= 4
    values = pd.DataFrame(counts, GENES, sheet.index)
    study = cb.compare(values, sheet, by="state", preset="paper", k=2, permutations=19)
    assert study.genes.log2_fold_change["g100"] == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("prepared", [False, True])
def test_fold_changes_survive_unbalanced_batches_and_gaps(prepared):
    rng = np.random.default_rng(0)
    values, sheet = simulate((20, 20))
    sheet["batch"] = np.repeat(list("xyxy"), [16, 4, 4, 16])
    values += 3 * rng.normal(size=(150, 1)) * (sheet.batch == "y").to_numpy()
    values.iloc[40:60, 20:] = values.iloc[40:60, 20:].mask(rng.random((20, 20)) < 0.5)
    given = cb.prepare(values, sheet, adjust=["batch"]) if prepared else values
    study = cb.compare(given, sheet, by="state", adjust=["batch"], permutations=19)
    assert study.genes.log2_fold_change.loc["g040":"g059"].mean() == pytest.approx(4, abs=0.2)
    assert (study.genes.regulation.loc["g060":] != "unchanged").sum() <= 3


def test_the_example_has_terms_and_preservation_for_both_conditions():
    study = examples.comparison()
    conditions = {"asymptomatic", "symptomatic"}
    assert set(study.enrichment.table.module) == set(study.comparison.preservation.found_in) == conditions
    assert study.genes.query("symbol == 'IFI44L'").regulation.item() == "up"
    assert study.module_table.name.notna().any()


def test_a_warning_about_one_condition_names_it():
    result = cb.compare(*simulate((8, 8)), by="state", permutations=19)
    about_one = [text for text in result.warnings if "edges" in text or "no modules" in text]
    assert about_one
    assert all(text.startswith(("control: ", "ill: ")) for text in about_one)
    assert len(result.network.edges)
    assert not any("There is no network" in text for text in result.warnings)
