from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cybridge as cb
from benchmarks.cohorts import wgcnas_mouse_modules
from cybridge.modules.preservation import preservation
from cybridge.pairs import Compute


def scored(modules, here, there, seed=0, threads=1):
    return preservation(modules, here, there, 100, np.random.default_rng(seed), Compute(threads, 10**9))


@pytest.fixture(scope="module")
def livers(shared):
    files = (shared / "benchmark" / "expression" / f"mouse_liver_{sex}.tsv.gz" for sex in ("female", "male"))
    return [cb.prepare(cb.read_expression(file)).values for file in files]


def test_the_figures_are_wgcnas_on_its_mouse_livers(livers):
    modules = {int(one): livers[0].index.get_indexer(genes) for one, genes in wgcnas_mouse_modules().items()}
    ours = scored(modules, *(one.to_numpy() for one in livers))
    theirs = pd.read_csv(Path(__file__).parent / "wgcna" / "preservation.tsv", sep="\t", index_col=0).loc[list(modules)]
    assert ours.connectivity.tolist() == pytest.approx(theirs["cor.kIM"].tolist(), abs=1e-4)
    # Both estimate a standard deviation from 100 permutations, each to about a tenth.
    for name in ("summary", "density", "connectivity"):
        assert ours[f"z_{name}"].tolist() == pytest.approx(theirs[f"Z{name}.pres"].tolist(), rel=0.3, abs=0.5)
    assert np.median(ours.z_summary.to_numpy() / theirs["Zsummary.pres"]) == pytest.approx(1, abs=0.06)
    # WGCNA also ranks its grey and gold sets.
    assert np.abs(ours.median_rank.to_numpy() - theirs["medianRank.pres"]).max() <= 2


def test_random_gene_sets_are_never_preserved_although_their_z_summary_is_high(livers):
    rng = np.random.default_rng(0)
    sizes = [5, 8, 15, 40, 100, 300] * 20
    table = scored(
        dict(enumerate(rng.choice(3600, size, replace=False) for size in sizes)), *(one.to_numpy() for one in livers)
    )
    assert (table.z_summary > 2).mean() > 0.4
    assert set(table.verdict) == {"none"}


def test_a_module_that_falls_apart_is_not_preserved_on_any_number_of_threads():
    rng = np.random.default_rng(0)
    modules = {1: np.arange(80), 2: np.arange(80, 160), 3: np.arange(160, 163)}
    loading = rng.uniform(0.8, 2, (80, 1))
    here, there = rng.normal(size=(2, 600, 40))
    for values, module in ((here, 1), (here, 2), (there, 1)):
        values[modules[module]] += loading * rng.normal(size=40)
    table = scored(modules, here, there)
    assert list(table.verdict) == ["strong", "none", "too few genes"]
    assert table.density[1] == pytest.approx(np.corrcoef(there[:80])[np.triu_indices(80, 1)].mean(), abs=1e-5)
    pd.testing.assert_frame_equal(scored(modules, here, there, threads=2), table)


def test_a_faint_trace_of_a_large_module_is_no_preservation_and_opposed_genes_do_not_cancel():
    rng = np.random.default_rng(0)
    loading = rng.uniform(0.3, 1.7, (400, 1))
    here, there = rng.normal(size=(2, 3460, 100))
    for values, strength in ((here, 1), (there, 0.24)):
        values[:400] += strength * loading * rng.normal(size=100)
        values[400:460] += np.tile([[1], [-1]], (30, 1)) * rng.normal(size=100)
    table = scored({1: np.arange(400), 2: np.arange(400, 460)}, here, there)
    assert table.z_summary[1] > 10
    assert table.density.tolist() == pytest.approx([0.05, 0.5], rel=0.3)
    assert list(table.verdict) == ["none", "strong"]


def test_a_module_of_all_the_genes_has_no_random_set_to_beat():
    values = np.random.default_rng(0).normal(size=(12, 30))
    assert list(scored({1: np.arange(12)}, values, values).verdict) == ["none"]
