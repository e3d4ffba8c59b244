import dataclasses

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cybridge import example
from cybridge.errors import InputError
from cybridge.genesets import enrich_lists
from cybridge.go import load_go
from cybridge.modules import enrich_modules, module_figures, partition, sgc
from cybridge.reading import read_expression
from tests.modules.planted import flat_annotations, planted, planted_terms


@pytest.fixture(scope="module")
def study():
    matrix, truth = planted([250, 200, 150, 100], 20, noise=1.5)
    terms = planted_terms(truth, null_terms=60)
    annotations = flat_annotations(matrix.index, terms)
    return terms, annotations, sgc(matrix, annotations)


def lists_of(modules):
    return {int(module): list(genes) for module, genes in modules.labels.groupby(modules.labels).groups.items()}


def test_shuffled_names_seldom_give_a_term(monkeypatch):
    """Real expression and real GO, with the whole procedure repeated. At 1 in 20, over 4 of 40 has a chance of 5%."""
    monkeypatch.setattr(partition, "GATHERINGS", 1)
    monkeypatch.setattr(partition, "RUNS", 4)
    matrix = read_expression(example.MATRIX).iloc[::4, ::8]
    annotations = load_go(ontology=example.ONTOLOGY, annotations=example.ANNOTATIONS).annotate(matrix.index)
    alarms = 0
    for seed in range(40):
        shuffled = matrix.set_axis(np.random.default_rng(seed).permutation(matrix.index)).loc[matrix.index]
        modules = sgc(shuffled, annotations, seed=seed, threads=1)
        assert modules.trained.any()
        alarms += not enrich_modules(modules, annotations).significant.empty
    assert alarms <= 4


def test_modules_fitted_to_the_seen_annotations_gain_nothing(study):
    """The worst case: every training gene is put in a module by its terms, next to terms that are truly enriched."""
    terms, annotations, modules = study
    null = terms[:, 12:16]
    cheating = modules.labels.mask(modules.trained & null.any(axis=1), null.argmax(axis=1) + 1)
    modules = dataclasses.replace(modules, labels=cheating)
    fitted, true = set(annotations.terms.index[13:17]), set(annotations.terms.index[1:13])
    assert fitted <= set(enrich_lists(lists_of(modules), annotations).significant["term"])
    confirmed = set(enrich_modules(modules, annotations).significant["term"])
    assert not fitted & confirmed and len(true & confirmed) >= 10


@pytest.mark.parametrize("test", ["over", "under", "two-sided"])
def test_p_adjusted_against_its_definition(study, test):
    terms, annotations, modules = study
    seen, labels, background = modules.trained.to_numpy(), modules.labels.fillna(0).to_numpy(int), terms.any(axis=1)

    def counts(genes, module, term):
        inside, marked = labels[genes] == module, terms[genes, term]
        return (inside & marked).sum(), genes.sum(), marked.sum(), inside.sum()

    tails = {"over": lambda k, *rest: stats.hypergeom.sf(k - 1, *rest), "under": stats.hypergeom.cdf}
    held_out = {}
    for module in lists_of(modules):
        for term in range(terms.shape[1]):
            k, N, K, n = counts(background & seen, module, term)
            side = "over" if k * N > K * n else "under"
            if test in (side, "two-sided") and tails[side](k, N, K, n) <= 0.2:
                cell = module, annotations.terms.index[term + 1]
                held_out[cell] = tails[side](*counts(background & ~seen, module, term))
    expected = dict(zip(held_out, stats.false_discovery_control(list(held_out.values())), strict=True))

    result = enrich_modules(modules, annotations, term_test=test)
    assert len(result.significant) and "held out" in result.calibration
    for row in result.table.itertuples():
        assert row.p_adjusted == pytest.approx(max(expected.get((row.module, row.term), 1), row.p), rel=1e-6)
    leading = result.terms.set_index("term")["p_adjusted"][result.groups["leading_term"]].to_numpy()
    assert (result.groups["p_adjusted"] >= leading).all()


def test_modules_found_without_go_are_tested_on_all_genes():
    matrix, truth = planted([60] * 3, 20)
    annotations = flat_annotations(matrix.index, planted_terms(truth))
    modules = sgc(matrix, annotations)  # too few genes to spare half
    result = enrich_modules(modules, annotations)
    assert "no part" in result.calibration and len(result.significant)
    pd.testing.assert_frame_equal(result.table, enrich_lists(lists_of(modules), annotations).table)


def test_figures_of_another_tools_labels(study):
    _, annotations, modules = study
    shuffled = modules.labels.sample(frac=1, random_state=0).set_axis(modules.labels.index)
    ours, chance = module_figures(modules.labels, annotations), module_figures(shuffled, annotations)
    assert ours["q"] > chance["q"] + 2 and ours["top_p"] == sorted(ours["top_p"])
    nothing = module_figures(pd.Series(1, modules.labels.index), annotations)
    assert (nothing["q"], nothing["top_p"], nothing["prominent_module"]) == (0, [], None)
    with pytest.raises(InputError, match="same ids"):
        module_figures(pd.Series({"unknown": 1}), annotations)
