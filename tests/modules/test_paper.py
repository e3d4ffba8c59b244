import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from cybridge.errors import InputError, LimitError
from cybridge.go import load_go
from cybridge.modules import affinity, dense, enrich_modules, module_figures, sgc
from cybridge.modules.paper import gap_candidates
from cybridge.modules.semilabels import remarkable_genes
from cybridge.preparation import as_expression
from cybridge.reading import read_expression
from tests.modules.planted import flat_annotations, planted, planted_terms


@pytest.fixture(scope="module")
def answers(shared):
    return shared / "answers/sgcp_cheng"


@pytest.fixture(scope="module")
def cheng(shared, answers):
    matrix = read_expression(shared / "data/expression/cheng.tsv.gz")
    annotations = load_go(ontology=answers / "ontology.obo.gz", annotations=answers / "annotations.tsv.gz")
    annotations = annotations.annotate(matrix.index)
    return matrix, annotations, sgc(matrix, annotations, preset="paper")


@pytest.fixture(scope="module")
def sgcp(answers):
    """SGCP's table of genes, with its clusters numbered by size as ours are."""
    genes = pd.read_csv(answers / "genes.tsv.gz", sep="\t")
    return genes.assign(cluster=3 - genes["cluster"], module=3 - genes["module"])


def test_spectrum_and_k_are_sgcps(cheng, answers, sgcp):
    modules = cheng[2]
    expected = pd.read_csv(answers / "eigenvalues.tsv", sep="\t")["eigenvalue"]
    np.testing.assert_allclose(modules.eigenvalues, expected, atol=1e-9)
    assert modules.candidates.set_index("source")["k"].to_dict() == {"additive": 3, "relative": 2, "second-order": 5}
    assert modules.candidates.query("chosen")["k"].item() == 2
    np.testing.assert_allclose(abs(modules.embedding), abs(sgcp[["y1", "y2", "y3", "y4"]]), atol=1e-4)
    np.testing.assert_allclose(modules.conductance, [0.3824869, 0.4733315], atol=1e-7)


def test_labels_are_sgcps(cheng, sgcp):
    modules = cheng[2]
    assert modules.clusters.tolist() == sgcp["cluster"].tolist()
    assert modules.remarkable.tolist() == sgcp["semi_label"].notna().tolist()
    assert modules.fitted["semi_label_cutoff"] == pytest.approx(8.551958905e-05, rel=1e-9)
    assert modules.labels.tolist() == sgcp["module"].tolist()


@pytest.mark.parametrize("stage", ["clusters", "modules"])
def test_go_rows_are_sgcps(cheng, answers, stage):
    table = pd.read_csv(answers / f"go_{stage}.tsv.gz", sep="\t")
    expected = table.set_index([3 - table["clusterNum"], "GOtype", "GOID"])["Pvalue"].sort_index()
    ours = cheng[2].conditional.query("stage == @stage")
    found = ours.set_index(["module", ours["direction"] + ours["ontology"], "term"])["p"].sort_index()
    assert found.index.tolist() == expected.index.tolist()
    np.testing.assert_allclose(found, expected, rtol=1e-8)


def test_figures_follow_from_sgcps_go_rows(cheng, answers, sgcp):
    table = pd.read_csv(answers / "go_modules.tsv.gz", sep="\t").sort_values("Pvalue")
    labels = pd.Series(sgcp["module"].map({1: "blue", 2: "red"}).to_numpy(), sgcp["gene"].astype(str))
    figures = module_figures(labels, cheng[1])
    assert figures["q"] == pytest.approx((-np.log10(table["Pvalue"])).groupby(table["clusterNum"]).mean().mean())
    np.testing.assert_allclose(figures["top_p"], table["Pvalue"][:100], rtol=1e-8)
    assert figures["prominent_terms"][0]["term"] == table["GOID"].iloc[0]
    assert len(figures["prominent_terms"]) == 10 and figures["terms"] == len(table)


def test_the_float32_path_gives_the_same_clusters(cheng, monkeypatch):
    matrix, _, exact = cheng
    monkeypatch.setattr(dense, "DOUBLE", 0)
    modules = sgc(matrix, preset="paper", seed=5)
    np.testing.assert_allclose(modules.eigenvalues, exact.eigenvalues, atol=1e-5)
    np.testing.assert_allclose(abs(modules.embedding), abs(exact.embedding), atol=0.01)
    assert modules.clusters.equals(exact.clusters) and modules.labels.equals(exact.clusters)
    assert modules.conditional is None and not modules.warnings


def test_p_values_are_labelled_in_sample(cheng):
    assert "in-sample" in enrich_modules(cheng[2], cheng[1]).calibration


def test_affinity_is_the_gaussian_kernel(cheng):
    matrix, _, modules = cheng
    first, second = (row / np.linalg.norm(row) for row in matrix.to_numpy()[[7, 3]])
    expected = np.exp(-((first - second) ** 2).sum() / modules.fitted["gamma"])
    np.testing.assert_allclose(
        affinity(as_expression(matrix, "paper"), modules, matrix.index[[7, 3]]), [[1, expected], [expected, 1]]
    )


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"k": 3, "classifier": "logistic"},
        {"gap": "additive", "overlap": "dom"},
        {"overlap": "none", "calibrate": True, "self_training": False},
        {"damping": 0.9, "k": 3},
    ],
)
def test_every_option_finds_planted_modules(options):
    matrix, truth = planted([150, 130, 110], 12, noise=0.4, level=8)
    modules = sgc(matrix, flat_annotations(matrix.index, planted_terms(truth, 10)), preset="paper", **options)
    assert adjusted_rand_score(modules.labels, truth) > 0.9
    assert modules.params["self_training"] == options.get("self_training", True)


def test_a_small_piece_that_splits_off_is_set_aside():
    matrix, truth = planted([600, 500], 12, noise=0.3, level=8)
    matrix.iloc[:3] *= -1
    matrix.iloc[3] = 0.0
    modules = sgc(matrix, preset="paper")
    assert modules.labels[:4].isna().all() and "no module: 4." in modules.warnings[0]
    assert adjusted_rand_score(modules.labels[4:], truth[4:]) > 0.99


def test_without_significant_terms_the_clusters_stay():
    matrix, _ = planted([12, 12], 6, noise=0.3, level=8)
    modules = sgc(matrix, flat_annotations(matrix.index, np.ones((24, 1), bool)), preset="paper")
    assert modules.labels.equals(modules.clusters) and "Fewer than two clusters" in modules.warnings[-1]


def test_identical_genes_are_refused():
    with pytest.raises(InputError, match="nothing to cluster"):
        sgc(pd.DataFrame(np.tile([1.5, 2.5, 4.1, 3.2], (20, 1))), preset="paper")


@settings(max_examples=20)
@given(st.integers(10, 120), st.integers(4, 12), st.sampled_from([3, 8, 1000]), st.sampled_from([0.0, 8.0]))
def test_awkward_matrices_give_modules_or_a_message(genes, samples, distinct, level):
    rng = np.random.default_rng(genes)
    truth = rng.integers(distinct, size=genes)
    matrix = pd.DataFrame(rng.normal(level, size=(distinct, samples))[truth]).rename(index=str)
    try:
        modules = sgc(matrix, flat_annotations(matrix.index, planted_terms(truth % 3, 5, 20)), preset="paper")
    except InputError as error:
        assert "The default preset" in str(error)
    else:
        assert modules.labels.notna().any() and np.isfinite(modules.embedding).all().all()


def test_gaps():
    assert gap_candidates(np.array([0.999, 0.99, 0.98, 0.5, 0.49, 0.48])) == {
        "additive": 4,
        "relative": 4,
        "second-order": 3,
    }


def test_the_cutoff_rises_until_two_clusters_qualify():
    tests = pd.DataFrame({"module": [0] * 5 + [1] * 6, "p": np.arange(1, 12) / 1e4, "count": 1})
    cutoff, remarkable = remarkable_genes(tests.assign(genes=[(gene,) for gene in "abcdefghijk"]), pd.Index([*"afg"]))
    assert cutoff == pytest.approx(6.1e-4) and remarkable.tolist() == [True, True, False]


def test_too_large_a_matrix_is_refused_before_it_starts():
    with pytest.raises(LimitError, match=r"100,000 genes needs about 4\d\.\d GB .* default preset"):
        sgc(planted([100_000], 5, level=8)[0], preset="paper", memory="8GB")


@pytest.mark.parametrize(("overlap", "matrices"), [("tom", 1.6), ("dom", 2.5)])
def test_memory_stays_within_its_bound_and_its_estimate(overlap, matrices):
    matrix, _ = planted([2500, 1500, 1000], 10, level=8)
    sgc(matrix[:200], preset="paper")  # so that imports are not counted
    tracemalloc.start()
    sgc(matrix, preset="paper", overlap=overlap, k=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= min(matrices * 4 * 5000**2, dense.memory_needed(5000, 10, overlap, 103))
