import re
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

import cybridge as cb
from cybridge.report import PLOTS
from cybridge.report.plots import available_plots
from cybridge.report.plots.canvas import missing_letters
from cybridge.report.plots.modules import flatten, sample_genes, silhouette_widths


def texts(figure):
    return [node.text for node in ElementTree.fromstring(figure.svg()).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("name", PLOTS)
def test_each_plot_draws_within_its_edges(study, compared, name):
    if name == "go_slim":  # The example's ontology has no subsets.
        terms = study.annotations.terms
        study = replace(study, annotations=replace(study.annotations, terms=terms.assign(slim=terms["levels"] == 4)))
    figure = cb.plot(study if name in available_plots(study) else compared, name)
    figure.set_dpi(400)  # At fewer dots to the inch, each letter is widened to whole ones.
    with missing_letters():
        figure.draw_without_rendering()
        drawn, (width, height) = figure.get_tightbbox(), figure.get_size_inches()
    assert min(drawn.x0, drawn.y0, width - drawn.x1, height - drawn.y1) > -0.01
    assert drawn.width > 0.7 * width


def test_plots_save_like_any_figure_and_leave_the_users_settings_alone(study, tmp_path):
    before = dict(matplotlib.rcParams)
    cb.plot(study.network, "degree_distribution").savefig(tmp_path / "degrees.png")
    assert (tmp_path / "degrees.png").read_bytes().startswith(b"\x89PNG")
    assert dict(matplotlib.rcParams) == before


def test_names_stay_text(compared):
    assert "<b>$ill_{$" in texts(cb.plot(compared, "samples"))


def test_the_degree_distribution_counts_every_linked_gene(study):
    degrees, genes = cb.plot(study, "degree_distribution").axes[0].lines[0].get_data()
    assert degrees @ genes == 2 * len(study.network.edges)


def test_the_trait_map_holds_the_associations(study):
    table = study.traits.associations
    written = [text for text in texts(cb.plot(study, "module_traits")) if re.fullmatch(r".?\d\.\d\d\*+", text)]
    significant = table[table["p_adjusted"] < 0.05]
    stars = 1 + (significant["p_adjusted"] < 0.01) + (significant["p_adjusted"] < 0.001)
    expected = [f"{effect:.2f}{'*' * many}" for effect, many in zip(significant["effect"], stars, strict=True)]
    assert sorted(text.replace("\N{MINUS SIGN}", "-") for text in written) == sorted(expected) != []


def test_the_dot_plot_has_a_term_of_every_module_with_one(study):
    figure = cb.plot(study, "enrichment")
    modules = study.enrichment.terms["module"].unique()
    assert {str(module) for module in modules} <= set(texts(figure))
    columns = {x for one in figure.axes[0].collections if one.get_gid() == "dots" for x, _ in one.get_offsets()}
    assert len(columns) >= len(modules)


def test_a_missing_plot_names_what_it_needs_and_what_there_is(study):
    with pytest.raises(cb.InputError, match=r"needs two or more modules\. This result has: network, threshold"):
        cb.plot(study.network, "silhouette")
    with pytest.raises(cb.InputError, match="no plot named 'pie'"):
        cb.plot(study, "pie")


@given(st.integers(0, 1000), st.integers(2, 6))
def test_silhouette_widths_match_scikit_learn(seed, groups):
    rng = np.random.default_rng(seed)
    points, labels = rng.normal(size=(20, 3)), np.r_[1, 2, rng.integers(1, groups + 1, 18)]
    np.testing.assert_allclose(silhouette_widths(points, labels), silhouette_samples(points, labels), atol=1e-6)


def test_flattening_puts_separate_groups_round_a_circle():
    labels = np.repeat(np.arange(5), [200, 50, 10, 10, 3])
    places = flatten(np.eye(5)[labels], labels)
    np.testing.assert_allclose(np.hypot(*places.T), 1)
    assert len(np.unique(places.round(6), axis=0)) == 5


def test_a_sample_of_genes_has_every_module_in_order():
    labels = pd.Series([1] * 5000 + [None] * 50 + [3] * 4 + [2] * 900, dtype="Int64").sample(frac=1, random_state=1)
    sample = sample_genes(labels, 300)
    assert sample.is_monotonic_increasing
    assert (sample == labels[sample.index]).all()
    assert set(sample) == {1, 2, 3}
    assert 280 < len(sample) < 400
