"""What each figure shows, against the result's tables."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import dendrogram, leaves_list, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_samples

import cybridge as cb
from cybridge.analyses import module_study
from cybridge.report import figure_names
from cybridge.report.plots import draw
from cybridge.report.plots.catalogue import MODULE_PLOTS
from cybridge.report.plots.cells import STANDARDISED
from cybridge.report.plots.keys import BLUE_TO_RED, Scale
from cybridge.report.plots.labels import box_of, overlaps
from cybridge.report.plots.marks import Texts
from cybridge.report.plots.modules import flatten, sample_genes, silhouette_widths
from cybridge.report.plots.svg import as_svg
from cybridge.report.plots.trees import Tree
from cybridge.views import views
from tests.analyses.cohorts import cohort
from tests.report.sheets import cells, marks, points, texts, words

MATRIX, SHEET = cohort(1)


@pytest.fixture(scope="module")
def planted():
    return module_study(MATRIX, samples=SHEET)


@pytest.fixture(scope="module")
def projected(planted):
    matrix, sheet = cohort(2, blocks=("first", "second"))
    return cb.project(planted, matrix, samples=sheet)


@pytest.fixture(scope="module")
def batched():
    """Two plates that differ in every gene, and one wild sample."""
    rng, plate = np.random.default_rng(0), np.arange(MATRIX.shape[1]) % 2
    matrix = MATRIX + np.outer(rng.normal(0, 2, len(MATRIX)), plate)
    matrix["s7"] += rng.normal(0, 4, len(MATRIX))
    return module_study(matrix, samples=SHEET.assign(plate=np.array(["p1", "p2"])[plate]), adjust="plate")


def z_scores(table):
    return (table - table.mean()) / table.std()


def test_a_time_course_has_the_mean_and_error_of_each_group_at_each_time(study, sheet):
    figure = draw(study, "eigengene", module=1, by=["hours", "condition"])
    eigengene = z_scores(study.eigengenes.profiles[1])
    expected = eigengene.groupby([sheet["condition"], sheet["hours"]]).agg(["mean", "sem"]).reset_index()
    curves = np.concatenate([mark.points[0] for mark in marks(figure, "means")])
    np.testing.assert_allclose(np.sort(curves), np.sort(expected["hours"] + 1j * expected["mean"]), atol=1e-5)
    errors = np.concatenate([np.ptp(mark.points.imag, axis=1) / 2 for mark in marks(figure, "errors")])
    np.testing.assert_allclose(np.sort(errors), np.sort(expected["sem"].fillna(0)), atol=1e-5)
    np.testing.assert_allclose(points(figure, "samples"), np.sort(sheet["hours"] + 1j * eigengene), atol=1e-5)


def test_a_measurement_gets_the_least_squares_line(planted):
    [line] = marks(draw(planted, "eigengene", module=2, by="weight"), "fit")
    fit = np.polyfit(SHEET["weight"], z_scores(planted.eigengenes.profiles[2]), 1)
    np.testing.assert_allclose(line.points.imag, np.polyval(fit, line.points.real), atol=1e-5)


@pytest.mark.parametrize("module", ["1", "1.a"])
def test_the_heat_map_holds_the_named_genes_in_the_order_of_the_trait(planted, module):
    figure = draw(planted, "heatmap", module=module, by="weight")
    genes = [text for text in texts(figure) if text in MATRIX.index]
    assert genes == list(planted.modules.ranked_genes[module].index[:30])
    values = z_scores(planted.expression.values.loc[genes, SHEET["weight"].sort_values().index].T).T
    assert (cells(figure.axes[-1]) == STANDARDISED.shades[STANDARDISED.steps(values)]).all()


def test_the_hub_network_joins_the_top_genes_and_keeps_long_names_apart():
    long = module_study(MATRIX.rename("TRINITY_DN1000_c115_g5_i1_{}".format))
    figure = draw(long, "hub_network", module=1)
    [names] = [mark for mark in figure.axes[0].marks if isinstance(mark, Texts)]
    assert [name.replace("\n", "") for name in names.texts] == list(long.modules.ranked_genes["1"].index[:20])
    assert len(set(points(figure, "edges"))) == 20
    sizes = np.array([box_of(name, names.size) for name in names.texts])
    assert overlaps(names.points[:, None], sizes[:, None], names.points, sizes).sum() == 20


def test_membership_is_drawn_against_the_genes_significance(planted):
    genes = planted.genes[planted.genes["module"] == 2]
    figure = draw(planted, "membership", module=2, by="weight")
    x, y = planted.modules.ranked_genes["2"][genes.index], genes["significance_weight"]
    np.testing.assert_allclose(points(figure, "genes"), np.sort(x + 1j * y), atol=1e-5)
    assert f"r = {x.corr(y):.2f}." in words(figure)


def test_a_modules_terms_and_regulators_are_those_of_the_tables(study):
    terms = study.enrichment.significant.astype({"module": str}).query("module == '1'")
    figure = draw(study, "module_terms", module=1)
    named = [row for row in terms.sort_values("p").itertuples() if f"{row.name} ({row.ontology})" in texts(figure)]
    [bars] = marks(figure, "bars")
    np.testing.assert_allclose(bars.points[:, 1].real, [-np.log10(row.p_adjusted) for row in named])

    module = study.regulators.table["id"].iloc[0]
    factors = study.regulators.table.query("id == @module").set_index("regulator")["correlation"]
    figure = draw(study, "regulators", module=module)
    tips = np.concatenate([mark.points[:, 1] for mark in marks(figure, "bars")])
    named = [text for text in texts(figure) if text in factors]
    np.testing.assert_allclose(tips[np.argsort(tips.imag)].real, factors[named])


def test_the_trait_map_holds_the_associations(planted):
    table, figure = planted.traits.associations, draw(planted, "module_traits")
    effects = table.pivot(index="module", columns="trait", values="effect")[table["trait"].unique()]
    scale = Scale(BLUE_TO_RED, -1, 1)
    assert (cells(figure.axes[0]) == scale.shades[scale.steps(effects)]).all()
    significant = table[table["p_adjusted"] < 0.05]
    stars = 1 + (significant["p_adjusted"] < 0.01) + (significant["p_adjusted"] < 0.001)
    expected = [f"{effect:.2f}{'*' * many}" for effect, many in zip(significant["effect"], stars, strict=True)]
    written = [text.replace("\N{MINUS SIGN}", "-") for text in texts(figure) if text.endswith("*")]
    assert sorted(written) == sorted(expected) != []


def test_the_principal_components_are_scikit_learns(planted):
    figure, fit = draw(planted, "sample_pca"), PCA(2, svd_solver="full")
    expected, found = fit.fit_transform(planted.expression.values.T), points(figure, "samples")
    np.testing.assert_allclose(np.sort(abs(np.c_[found.real, found.imag]), 0), np.sort(abs(expected), 0), atol=1e-3)
    assert figure.axes[0].x.name == f"PC1 ({fit.explained_variance_ratio_[0]:.0%} of variance)"


def test_the_batches_lie_apart_only_before_adjusting_and_the_outlier_is_named(batched):
    figure = draw(batched, "sample_pca")
    after, before = (
        abs(np.subtract(*(mark.points.real.mean() for mark in axes.marks if mark.role == "samples")))
        for axes in figure.axes[-2:]
    )
    assert before > 30 > 3 > after
    assert list(batched.expression.outliers) == ["s7"]
    assert {"s7", "Outlier", "p1", "p2"} <= set(texts(figure))
    assert {"s7", "Outlier", "plate"} <= set(texts(draw(batched, "sample_tree")))


def test_the_tree_of_samples_is_scipys_with_each_samples_trait_below_it(planted):
    figure, merges = draw(planted, "sample_tree", by="sex"), linkage(planted.expression.values.T, "average")
    np.testing.assert_allclose(np.unique(points(figure, "tree").imag)[1:], merges[:, 2], rtol=1e-5)
    names = [text for text in texts(figure) if text in SHEET.index]
    assert names == dendrogram(merges, labels=list(SHEET.index), no_plot=True)["ivl"]
    assert len(set(zip(cells(figure.axes[1])[0], SHEET["sex"][names], strict=True))) == 2


@given(st.integers(0, 1000), st.integers(2, 30))
def test_average_linkage_matches_scipy_and_copes_with_ties(seed, count):
    distances = pdist(np.random.default_rng(seed).normal(size=(count, 3)))
    tree, merges = Tree.of(squareform(distances)), linkage(distances, "average")
    np.testing.assert_allclose(np.sort(tree.heights), merges[:, 2])
    assert list(tree.order) == list(leaves_list(merges))
    assert sorted(Tree.of(squareform(distances.round())).order) == list(range(count))


def test_the_tree_of_modules_joins_them_by_the_correlation_of_their_eigengenes(study):
    figure, merges = draw(study, "module_tree"), linkage(study.eigengenes.profiles.T, "average", "correlation")
    np.testing.assert_allclose(np.unique(1 - points(figure, "tree").real)[1:], merges[:, 2], atol=1e-5)
    assert {f"{one} · {name}" for one, name in study.module_table["name"].items()} <= set(texts(figure))
    assert sum(len(mark.points) for mark in figure.marks if mark.role == "shares") == len(study.modules.table)


def test_each_projected_module_is_drawn_at_its_z_summary_with_its_verdict(projected):
    figure, table = draw(projected, "preservation"), projected.preservation.table
    assert table["verdict"].nunique() > 1
    for verdict, rows in table.groupby("verdict"):
        np.testing.assert_allclose(points(figure, verdict), np.sort(rows["matched"] + 1j * rows["z_summary"]))


def test_a_network_has_every_node_where_the_view_has_it_and_every_edge(study):
    figure, view = draw(study, "network"), views(study)["network"]
    np.testing.assert_allclose(points(figure, "nodes"), np.sort(view.nodes["x"] + 1j * view.nodes["y"]))
    assert sum(len(mark.points) for mark in marks(figure, "edges")) == len(view.edges)


def test_the_degree_distribution_counts_every_linked_gene(study):
    counts = points(draw(study, "degree_distribution"), "")
    assert counts.real @ counts.imag == 2 * len(study.network.edges)


def test_the_dot_plot_has_a_term_of_every_module_with_one(study):
    figure, modules = draw(study, "enrichment"), study.enrichment.terms["module"].unique()
    assert {str(module) for module in modules} <= set(texts(figure))
    assert len(set(points(figure, "dots").real)) >= len(modules)


@pytest.mark.parametrize("name", ["module", "eigengene", "heatmap", "module_tree", "module_traits", "eigengenes"])
def test_a_long_name_is_written_whole(planted, name):
    long = "positive regulation of " + "antigen processing and presentation via MHC class I, " * 2 + "TAP-independent"
    options = {"module": 1} if name in MODULE_PLOTS else {}
    figure = draw(cb.revise(planted, rename={1: long}), name, **options)
    assert long.replace(" ", "") in words(figure).replace(" ", "")


def test_every_kind_of_result_draws_all_that_it_lists(planted, projected, compared, study):
    results = [
        projected,
        compared,
        cb.consensus([MATRIX, cohort(2)[0]]),
        cb.revise(planted, merge=[[2, 3]]),
        module_study(MATRIX.iloc[:, :8], modules={"turquoise": list(MATRIX.index[:60])}),
        replace(planted, expression=None),
        study.network,
        study.modules,
        study.enrichment,
    ]
    for result in results:
        for name in figure_names(result):
            of_a_module = name in MODULE_PLOTS or (name == "network" and not cb.analyses.as_study(result).network)
            assert "</text>" in as_svg(draw(result, name, **{"module": 1} if of_a_module else {}))


@pytest.mark.parametrize(("module", "title"), [("B1", "Module B1 of "), ("J1", "Joint module J1")])
def test_a_comparisons_own_modules_have_a_page(compared, module, title):
    assert words(draw(compared, "module", module=module)).startswith(title)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("pie", {}, "no plot named 'pie'"),
        ("preservation", {}, r"needs modules that were projected.*This result has: module, eigengene"),
        ("eigengene", {}, "Say which"),
        ("eigengene", {"module": 99}, "99"),
        ("eigengene", {"module": 1, "by": "wieght"}, "weight"),
        ("module_traits", {"module": 1}, "takes no `module`"),
        ("sample_pca", {"by": ["sex", "height"]}, "height"),
    ],
)
def test_a_figure_that_cannot_be_drawn_says_why(planted, name, options, message):
    with pytest.raises(cb.InputError, match=message):
        cb.plot(planted, name, **options)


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
