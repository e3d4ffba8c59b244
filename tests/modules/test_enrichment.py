import dataclasses

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cybridge.errors import InputError
from cybridge.genesets import tested_terms as terms_to_test
from cybridge.modules import enrich_modules, module_figures, sgc
from cybridge.options.go import TermOptions
from tests import examples
from tests.modules.planted import flat_annotations, planted, planted_terms


@pytest.fixture(scope="module")
def study():
    matrix, truth = planted([250, 200, 150, 100], 20, noise=1.5)
    terms = planted_terms(truth, null_terms=60)
    annotations = flat_annotations(matrix.index, terms)
    return terms, annotations, sgc(matrix, annotations)


def test_shuffled_names_seldom_give_a_term_in_any_module_or_submodule():
    """Real modules and real GO. At 1 in 20, over 4 of 40 has a chance of 5%."""
    annotations, modules = examples.study().annotations, examples.study().modules
    assert len(modules.submodule_table)
    alarms = 0
    for seed in range(40):
        rows = np.random.default_rng(seed).permutation(len(annotations.genes))
        found = enrich_modules(modules, dataclasses.replace(annotations, membership=annotations.membership[rows]))
        alarms += len(found.significant) + len(found.submodule_table) > 0
    assert alarms <= 4


def test_p_adjusted_is_one_correction_over_modules_and_submodules_on_all_genes():
    annotations, modules, found = examples.study().annotations, examples.study().modules, examples.study().enrichment
    tested, background = terms_to_test(annotations, TermOptions()), annotations.background(("BP", "CC", "MF"))
    terms, p = annotations.membership[:, tested].toarray(), {}
    for one, genes in modules.members().items():
        inside = annotations.genes.isin(genes) & background
        count = terms[inside].sum(axis=0)
        tail = stats.hypergeom.sf(count - 1, background.sum(), terms.sum(axis=0), inside.sum())
        p[one] = pd.Series(np.where(count >= 3, tail, 1), annotations.terms.index[tested])
    p = pd.concat(p)
    expected = pd.Series(stats.false_discovery_control(p), p.index)
    rows = pd.concat([found.significant, found.submodule_table.rename(columns={"submodule": "module"})])
    assert len(rows) == (expected <= 0.05).sum() and len(found.submodule_table)
    np.testing.assert_allclose(rows.p_adjusted, expected[list(zip(rows.module, rows.term, strict=True))], rtol=1e-6)
    assert rows.sort_values(["p", "p_adjusted"]).p_adjusted.is_monotonic_increasing
    leading = found.terms.set_index("term")["p_adjusted"][found.groups["leading_term"]].to_numpy()
    assert (found.groups["p_adjusted"] >= leading).all()


def test_figures_of_another_tools_labels(study):
    _, annotations, modules = study
    shuffled = modules.labels.sample(frac=1, random_state=0).set_axis(modules.labels.index)
    ours, chance = module_figures(modules.labels, annotations), module_figures(shuffled, annotations)
    assert ours["q"] > chance["q"] + 2 and ours["top_p"] == sorted(ours["top_p"])
    nothing = module_figures(pd.Series(1, modules.labels.index), annotations)
    assert (nothing["q"], nothing["top_p"], nothing["prominent_module"]) == (0, [], None)
    with pytest.raises(InputError, match="same ids"):
        module_figures(pd.Series({"unknown": 1}), annotations)
