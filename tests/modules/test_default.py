import dataclasses

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from cybridge import example
from cybridge.errors import InputError, LimitError
from cybridge.expression import read_matrix
from cybridge.go import load_go
from cybridge.modules import affinity, enrich_modules, sgc
from cybridge.preparation import prepare
from tests.modules.planted import flat_annotations, planted, planted_terms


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
        ([100] * 4, 1200, 3.0),
    ],
)
def test_planted_modules_are_found(sizes, samples, noise):
    matrix, truth = planted(sizes, samples, noise)
    modules = sgc(matrix)
    assert agreement(modules.labels, truth) > 0.95
    assert not modules.warnings


def test_modules_that_go_knows_nothing_about_survive_its_guidance():
    matrix, truth = planted([200] * 8, 50)
    terms = planted_terms(truth, true_terms=10)[:, np.r_[:40, 80:280]]
    modules = sgc(matrix, flat_annotations(matrix.index, terms))
    assert modules.params["guided_metric"]
    assert agreement(modules.labels, truth) > 0.95


def test_go_picks_the_co_expression_that_carries_function():
    matrix, function = planted([400] * 4, 40, noise=0.5, seed=1)
    rng = np.random.default_rng(2)
    matrix += rng.normal(size=(1600, 12)) ** 3 @ rng.normal(size=(12, 40)) / 2  # twelve batch effects
    annotations = flat_annotations(matrix.index, planted_terms(function, true_terms=15, null_terms=50))
    guided, blind = sgc(matrix, annotations), sgc(matrix)
    unseen = ~guided.trained.to_numpy()
    assert agreement(guided.labels[unseen], function[unseen]) > agreement(blind.labels[unseen], function[unseen]) + 0.3


def test_meaningless_annotations_do_not_bend_the_space():
    matrix, truth = planted([300] * 4, 30)
    modules = sgc(matrix, flat_annotations(matrix.index, planted_terms(truth, true_terms=0)))
    assert not modules.params["guided_metric"]


def test_the_result_is_consistent(influenza):
    expression, _, modules = influenza
    sizes = modules.labels.value_counts().sort_index()
    assert list(sizes.index) == list(range(1, len(sizes) + 1))
    assert sizes.is_monotonic_decreasing
    assert sizes.iloc[0] <= 0.35 * len(modules.labels) and sizes.iloc[-1] >= 20
    assert 0.85 < modules.labels.notna().mean() < 1
    assert list(modules.labels.index) == list(expression.values.index)
    assert (modules.labels == modules.clusters).mean() > 0.85
    assert set(modules.conductance.index) == set(modules.clusters.dropna())
    assert modules.remarkable.any() and not (modules.remarkable & ~modules.trained).any()
    assert modules.candidates["chosen"].sum() == 1
    assert np.allclose(np.linalg.norm(modules.embedding, axis=1), 1, atol=1e-5)
    assert (np.diff(modules.eigenvalues) <= 0).all() and 0.9 < modules.eigenvalues[0] <= 1
    assert "self-training" in modules.method


def test_influenza_has_an_antiviral_module(influenza):
    _, annotations, modules = influenza
    found = enrich_modules(modules, annotations).significant
    antiviral = found[found["name"] == "defense response to virus"].nsmallest(1, "p").squeeze()
    assert antiviral["p_adjusted"] < 1e-6
    assert {"ISG15", "MX1"} <= set(annotations.symbols[list(antiviral["genes"])])


def test_seeds_and_row_orders_agree_closely(influenza):
    expression, annotations, modules = influenza
    assert agreement(modules.labels, sgc(expression, annotations, seed=1).labels) > 0.8
    shuffled = sgc(expression.values.sample(frac=1, random_state=0), annotations)
    assert agreement(modules.labels, shuffled.labels[modules.labels.index]) > 0.8


def test_held_out_annotations_and_threads_change_nothing(influenza):
    expression, annotations, modules = influenza
    rows = np.arange(len(annotations.genes))
    held_out = np.flatnonzero(np.diff(annotations.membership.indptr) * ~modules.trained.to_numpy())
    rows[held_out] = np.random.default_rng(0).permutation(held_out)
    swapped = dataclasses.replace(annotations, membership=annotations.membership[rows])
    again = sgc(expression, swapped, threads=1)
    assert again.labels.equals(modules.labels) and again.embedding.equals(modules.embedding)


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
    plain = sgc(part, annotations, self_training=False, leave_out=0, overlap="none", neighbours=10, damping=1)
    assert plain.labels.equals(plain.clusters) and plain.labels.notna().all()
    blind = sgc(part, annotations, training_share=0)
    assert blind.labels.equals(sgc(part).labels) and not blind.trained.any()


def test_noise_earns_a_warning():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 30)))
    assert "arbitrary" in sgc(noise).warnings[-1]


def test_constant_genes_are_in_no_module():
    matrix, truth = planted([40] * 3, 12, noise=0.3)
    matrix.iloc[:5] = 2.0
    modules = sgc(matrix)
    assert modules.labels[:5].isna().all() and agreement(modules.labels[5:], truth[5:]) == 1


@settings(max_examples=12)
@given(st.integers(10, 260), st.integers(4, 30), st.sampled_from([1, 2, 5, 1000]), st.sampled_from([None, 2, 5]))
def test_awkward_matrices_give_modules(genes, samples, distinct, k):
    rng = np.random.default_rng(genes)
    values = rng.normal(size=(distinct, samples))[rng.integers(distinct, size=genes)]
    modules = sgc(pd.DataFrame(values), k=k)
    assert modules.labels.notna().mean() >= 0.75
    assert np.isfinite(modules.embedding).all().all() and modules.conductance.between(0, 1).all()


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
