import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import adjusted_rand_score

import cybridge as cb
from cybridge import example
from cybridge.errors import InputError, LimitError
from cybridge.expression import read_matrix
from cybridge.go import load_go
from cybridge.modules import affinity, enrich_modules, sgc
from cybridge.preparation import prepare
from tests import examples
from tests.modules.planted import planted


def agreement(first, second):
    return adjusted_rand_score(pd.Series(first).fillna(-1), pd.Series(second).fillna(-1))


@pytest.fixture(scope="module")
def influenza():
    expression = prepare(read_matrix(example.MATRIX))
    annotations = load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS).annotate(expression.values.index)
    return expression, annotations, sgc(expression, annotations)


@pytest.mark.parametrize(
    ("sizes", "samples", "noise"),
    [
        ([10, 10], 12, 0.4),
        ([25] * 4, 20, 0.6),
        ([60] * 3, 6, 0.1),
        ([500, 500], 30, 0.7),
        ([300] * 3, 100, 1.5),
        ([900, 300, 100, 40, 25], 40, 0.7),
        ([50] * 30, 60, 0.7),
        ([100] * 4, 1200, 2.0),
    ],
)
def test_planted_modules_are_found(sizes, samples, noise):
    matrix, truth = planted(sizes, samples, noise)
    modules = sgc(matrix)
    assert agreement(modules.labels, truth) > 0.95
    assert not modules.warnings


def test_the_result_is_consistent(influenza):
    expression, _, modules = influenza
    sizes, members = modules.labels.value_counts().sort_index(), modules.members()
    assert list(sizes.index) == list(range(1, len(sizes) + 1))
    assert sizes.is_monotonic_decreasing and sizes.iloc[0] <= 0.2 * len(modules.labels)
    assert list(modules.labels.index) == list(expression.values.index)
    assert modules.conductance.between(0, 1).all() and set(modules.conductance.index) == set(sizes.index)
    assert np.allclose(np.linalg.norm(modules.embedding[modules.labels.notna()], axis=1), 1, atol=1e-3)
    assert modules.table[["explained", "stability"]].stack().between(0, 1).all()
    assert len(modules.submodule_table) > 30
    for submodule, parent in modules.submodule_table["parent"].items():
        assert re.fullmatch(rf"{parent}\.[a-z]+", submodule)
        assert len(members[submodule]) >= 5
        assert set(members[submodule]) < set(members[parent if "." in parent else int(parent)])


def test_every_member_follows_its_module_and_array_background_is_in_none(influenza):
    expression, _, modules = influenza
    for one, genes in modules.members().items():
        rows = stats.zscore(expression.values.loc[genes], axis=1)
        first = np.linalg.svd(rows, full_matrices=False)[2][0]
        fit = rows @ first / np.sqrt(rows.shape[1])
        fit *= np.sign(fit.sum())
        assert fit.min() >= 0.3
        np.testing.assert_allclose(modules.ranked_genes[str(one)][genes], fit)
        assert modules.table["explained"][str(one)] == pytest.approx(np.mean(fit**2))
    assert modules.background.sum() > 1000 and modules.labels[modules.background].isna().all()


@pytest.mark.parametrize(
    ("markers", "pattern"),
    [
        ("MX1 IFIT1 IFIT3 ISG15", "virus|viral|interferon"),
        ("HLA-DMA HLA-DMB HLA-DPA1", "MHC class II"),
        ("ITGA2B ITGB3 SELP", "platelet|coagulation"),
    ],
)
def test_influenza_has_its_textbook_modules(influenza, markers, pattern):
    _, annotations, modules = influenza
    (module,) = modules.labels[markers.split()].unique()
    assert re.search(pattern, enrich_modules(modules, annotations).names[module])


def test_go_the_threads_and_the_order_of_rows_and_columns_change_nothing(influenza):
    expression, _, modules = influenza
    again = sgc(expression.values.sample(frac=1, random_state=0).sample(frac=1, random_state=1, axis=1), threads=1)
    assert again.labels[modules.labels.index].equals(modules.labels)
    assert again.submodules[modules.labels.index].equals(modules.submodules)
    assert again.table[["hub_ids", "stability"]].equals(modules.table[["hub_ids", "stability"]])


def test_affinity_is_higher_within_modules(influenza):
    expression, _, modules = influenza
    labels = modules.labels.dropna().iloc[::15]
    values = affinity(expression, modules, labels.index)
    same = np.equal.outer(labels.to_numpy(int), labels.to_numpy(int))
    assert np.allclose(values.diagonal(), 1) and values.min() >= 0
    assert values[same].mean() > 3 * values[~same].mean()


def test_a_genes_level_and_scale_do_not_matter():
    matrix, _ = planted([80] * 5, 15, noise=1.2)
    rng = np.random.default_rng(0)
    changed = matrix * rng.uniform(0.1, 10, (400, 1)) + rng.normal(size=(400, 1))
    assert agreement(sgc(matrix).labels, sgc(changed).labels) > 0.99


def test_the_options_do_what_they_say(influenza):
    expression, annotations, _ = influenza
    part = expression.values.iloc[:1200]
    assert sgc(part, annotations, k=7).labels.nunique() == 7
    assert sgc(part, resolution=0.5).labels.nunique() < sgc(part, resolution=3).labels.nunique()
    assert sgc(part, resolution=3, min_module_size=60).labels.value_counts().min() >= 60


def test_noise_gives_no_modules_and_says_why(tmp_path):
    genes = examples.matrix().index
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(len(genes), 30)), genes).rename(columns=str)
    sheet = pd.DataFrame({"age": np.arange(30) ** 1.5}, noise.columns)
    study = cb.load(cb.save(cb.analyze(noise, examples.go(), samples=sheet), tmp_path))
    assert study.modules.labels.isna().all() and study.module_table.empty
    assert any("chance" in text and "no modules" in text for text in study.warnings)
    assert (tmp_path / "modules.gmt").read_text() == ""
    with pytest.raises(InputError, match="No module stands out"):
        cb.enrich(study.modules, examples.go())


def test_the_folder_has_the_modules_and_submodules_as_gene_sets(influenza, tmp_path):
    modules = influenza[2]
    cb.save(modules, tmp_path)
    lines = [line.split("\t") for line in (tmp_path / "modules.gmt").read_text().splitlines()]
    assert [(line[0], line[2:]) for line in lines] == [(str(one), list(own)) for one, own in modules.members().items()]
    assert lines[0][1] == ", ".join(modules.module_table["hubs"][1][:3])
    assert modules.evidence["support"][[line[0] for line in lines if "." in line[0]]].is_monotonic_decreasing
    smallest = {gene: line[0] for line in sorted(lines, key=len, reverse=True) if "." in line[0] for gene in line[2:]}
    assert pd.read_csv(tmp_path / "genes.tsv", sep="\t", index_col=0).submodule.dropna().to_dict() == smallest
    assert len(pd.read_csv(tmp_path / "eigengenes.tsv", sep="\t")) == 252 * modules.labels.nunique()


def test_constant_genes_are_in_no_module():
    matrix, truth = planted([40] * 3, 12, noise=0.3)
    matrix.iloc[:5] = 2.0
    modules = sgc(matrix)
    assert modules.labels[:5].isna().all() and agreement(modules.labels[5:], truth[5:]) == 1


@settings(max_examples=12)
@given(st.integers(10, 260), st.integers(4, 30), st.sampled_from([1, 2, 5, 1000]))
def test_awkward_matrices_give_a_sound_result(genes, samples, distinct):
    rng = np.random.default_rng(genes)
    values = rng.normal(size=(distinct, samples))[rng.integers(distinct, size=genes)]
    modules = sgc(pd.DataFrame(values))
    assert modules.table["size"].ge(5).all()
    assert np.isfinite(modules.embedding).all().all()


@pytest.mark.parametrize(
    ("genes", "options", "error", "text"),
    [
        (9, {}, InputError, "at least 10 genes"),
        (30, {"k": 16}, InputError, "at most 15"),
        (30, {"gap": "relative"}, InputError, "'paper' preset"),
        (30, {"overlap": "dom"}, InputError, "'paper' preset"),
        (30, {"preset": "paper", "resolution": 1}, InputError, "'default' preset"),
        (30, {"k": 3, "resolution": 1}, InputError, "only one"),
        (3000, {"memory": "1MB"}, LimitError, "`top`"),
    ],
)
def test_refusals_name_the_remedy(genes, options, error, text):
    with pytest.raises(error, match=text):
        sgc(planted([genes], 10)[0], **options)
