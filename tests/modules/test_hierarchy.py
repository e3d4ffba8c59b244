import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats
from scipy.cluster.hierarchy import linkage, to_tree

from cybridge.errors import InputError, LimitError
from cybridge.modules import linkage as linking
from cybridge.modules.coherence import Coherence
from cybridge.modules.hierarchy import find_hierarchy
from cybridge.modules.nesting import Node
from cybridge.modules.space import LENGTH, on_grid, spaces
from cybridge.modules.stability import RESAMPLES, stability
from cybridge.pairs import Compute, standardise

COMPUTE = Compute(1, 10**10)


def find(values, **options):
    return find_hierarchy(values, COMPUTE, **options)


def block(rng, genes, profile, r):
    """Genes that correlate at about `r` with each other."""
    samples = len(profile)
    profile = standardise(profile[None]) * np.sqrt(samples)
    return np.sqrt(r) * profile + np.sqrt(1 - r) * rng.standard_normal((genes, samples))


def planted(sizes, unrelated, samples, r, seed=0):
    rng = np.random.default_rng(seed)
    profiles = np.linalg.qr(standardise(rng.standard_normal((len(sizes), samples))).T)[0].T
    blocks = [block(rng, size, profile, r) for size, profile in zip(sizes, profiles, strict=True)]
    return np.vstack([*blocks, rng.standard_normal((unrelated, samples))])


def cloud(genes=1200, samples=40, seed=0):
    """Like real data: broad factors that shade into each other, with small programmes on top."""
    rng = np.random.default_rng(seed)
    values = rng.laplace(size=(genes, 6)) @ rng.standard_normal((6, samples)) + 2 * rng.standard_normal(
        (genes, samples)
    )
    for start in range(0, 300, 15):
        values[start : start + 10] += 2 * values[start] + 3 * rng.standard_normal(samples)
    return values


def modules(found):
    return [members for members, parent in zip(found.members, found.parent, strict=True) if parent < 0]


def jaccard(one, other):
    return len(set(one) & set(other)) / len(set(one) | set(other))


def node_of(found, genes):
    best = max(range(len(found.members)), key=lambda node: jaccard(found.members[node], genes))
    assert jaccard(found.members[best], genes) >= 0.85
    return best


def as_lists(found):
    return [own.tolist() for own in found.members], found.parent.tolist(), found.stability.tolist()


def assert_sound(found, values):
    """Strict nesting, and every member following the eigengene of every node that it is in."""
    rows = standardise(values)
    for node, members in enumerate(found.members):
        assert len(members) >= found.min_module_size
        eigengene = np.linalg.svd(rows[members], full_matrices=False)[2][0]
        fit = rows[members] @ eigengene
        assert (fit * np.sign(fit.sum())).min() >= 0.3
        if found.parent[node] >= 0:
            assert set(members) < set(found.members[found.parent[node]])
    for parent in set(found.parent):
        genes = np.concatenate([found.members[node] for node in np.flatnonzero(found.parent == parent)])
        assert len(genes) == len(set(genes))


@pytest.mark.parametrize("unrelated", [100, 750])
def test_planted_nests_come_out_three_levels_deep(unrelated):
    rng = np.random.default_rng(100)
    values = planted([150, 100], unrelated, 80, 0.7)
    values[:40] += 0.55 * rng.standard_normal(80)
    values[:8] += 0.55 * rng.standard_normal(80)
    values[150:162] += 0.55 * rng.standard_normal(80)
    found = find(values)
    spans = [(0, 150), (0, 40), (0, 8), (150, 250), (150, 162)]
    first, middle, inner, second, small = (node_of(found, range(*span)) for span in spans)
    assert found.parent[[first, middle, inner, second, small]].tolist() == [-1, first, middle, -1, second]
    assert len(found.members) == 5


def test_a_tight_group_of_seven_in_no_larger_module_is_a_module():
    values = np.vstack([planted([7], 0, 40, 0.9, seed=1), cloud(3000)])
    found = find(values)
    assert found.parent[node_of(found, range(7))] == -1


@pytest.mark.parametrize(
    ("sizes", "unrelated", "samples", "r"),
    [
        ([10], 0, 20, 0.8),
        ([5, 5], 0, 12, 0.9),
        ([10, 10, 10], 0, 8, 0.9),
        ([20, 20, 20], 40, 200, 0.5),
        ([166], 334, 6, 0.9),
        ([166], 334, 12, 0.8),
        ([40] * 10, 100, 30, 0.6),
        ([1000], 1500, 20, 0.7),
    ],
)
def test_a_homogeneous_block_is_one_module_without_submodules(sizes, unrelated, samples, r):
    found = find(planted(sizes, unrelated, samples, r))
    assert found.parent.tolist() == [-1] * len(sizes)
    for end, size in zip(np.cumsum(sizes), sizes, strict=True):
        node_of(found, range(end - size, end))


NOISE = {
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "outliers": lambda rng, shape: np.exp(2 * rng.standard_normal(shape)),
    "sparse counts": lambda rng, shape: np.log1p(rng.poisson(rng.gamma(0.5, 1, (shape[0], 1)), shape)),
}


@pytest.mark.parametrize("shape", [(50, 6), (50, 300), (500, 4), (2000, 10), (1000, 60)])
@pytest.mark.parametrize("kind", NOISE)
def test_noise_has_no_modules_and_says_why(kind, shape):
    found = find(NOISE[kind](np.random.default_rng(0), shape))
    assert found.members == ()
    assert "more coherent than chance" in found.method


def test_replicates_of_noise_have_no_modules_at_their_true_freedom():
    rng = np.random.default_rng(0)
    values = np.repeat(rng.standard_normal((1500, 8)), 5, axis=1) + 0.1 * rng.standard_normal((1500, 40))
    assert find(values).members
    assert not find(values, freedom=7).members


@pytest.mark.parametrize(("seed", "samples"), [(0, 40), (1, 14), (2, 120)])
def test_modules_nest_strictly_fit_their_genes_and_come_in_order(seed, samples):
    values = cloud(samples=samples, seed=seed)
    found = find(values)
    tops = len(modules(found))
    assert 1 < tops < len(found.members)
    assert_sound(found, values)
    assert (found.parent[:tops] == -1).all()
    assert (np.diff([len(own) for own in modules(found)]) <= 0).all()
    assert (np.diff(found.support[tops:]) <= 0).all()
    assert ((found.stability >= 0) & (found.stability <= 1)).all()


def test_genes_that_mirror_a_module_are_not_in_it():
    values = planted([60], 100, 30, 0.8)
    values[40:60] *= -1
    found = find(values)
    assert node_of(found, range(40)) != node_of(found, range(40, 60))


def test_a_gene_does_not_count_towards_its_own_fit():
    rng = np.random.default_rng(0)
    rows = standardise(np.vstack([planted([2], 0, 400, 0.3, seed=1), rng.standard_normal((1, 400))]))
    rows[2] = standardise(rows[2:] + 0.15 * rows[:2].sum(axis=0))
    coherence = Coherence.of(rows, 399, rng)
    assert rows[2] @ coherence.profile(np.arange(3)) > 0.5
    assert 2 not in coherence.followers(np.arange(3))


def test_few_samples_ask_for_a_closer_fit():
    rng = np.random.default_rng(0)
    t = stats.t.isf(0.01, 10)
    assert Coherence.of(np.eye(12), 11, rng).least_fit == pytest.approx(t / np.sqrt(t**2 + 10))
    assert Coherence.of(np.eye(200), 199, rng).least_fit == 0.3


def array(samples=60):
    """300 probes at the floor, 7 that are there in half of the samples only, and 700 expressed genes."""
    rng = np.random.default_rng(0)
    floor = rng.uniform(3.5, 5, (300, 1)) + 0.15 * planted([300], 0, samples, 0.6, seed=2)
    one_sex = 3 + 2.5 * (np.arange(samples) % 2) + 0.15 * rng.standard_normal((7, samples))
    return np.vstack([floor, one_sex, rng.uniform(6, 13, (700, 1)) + 0.5 * planted([200, 100], 400, samples, 0.6, 1)])


def test_array_background_is_set_aside_but_not_dim_genes_that_switch_on():
    found = find(array())
    assert np.flatnonzero(found.background).tolist() == list(range(300))
    assert [node_of(found, span) for span in (range(307, 507), range(507, 607), range(300, 307))] == [0, 1, 2]
    assert not found.coordinates[:300].any()
    assert "300 dim genes" in found.method


def test_a_module_of_brighter_probes_that_vary_as_little_as_the_floor_is_background_too():
    quiet = 7 + 0.15 * planted([80], 0, 60, 0.6, seed=5)
    found = find(np.vstack([array(), quiet]))
    assert np.flatnonzero(found.background).tolist() == [*range(300), *range(1007, 1087)]
    assert len(found.members) == 3


@pytest.mark.parametrize("kind", ["log ratios", "counts"])
def test_other_data_have_no_background(kind):
    values = array()
    level = values.mean(axis=1, keepdims=True)
    values = (values - level) + level / 50 if kind == "log ratios" else level + (values - level) * 200 / level**3
    found = find(values)
    assert not found.background.any()
    node_of(found, range(300))


def test_constant_rows_are_in_no_module():
    values = np.vstack([np.full((20, 30), 0.1), planted([30], 50, 30, 0.8)])
    found = find(values)
    assert node_of(found, range(20, 50)) == 0
    assert found.members[0].min() >= 20
    np.testing.assert_allclose(np.linalg.norm(found.coordinates, axis=1), [0] * 20 + [1] * 80, atol=1e-6)


@pytest.mark.parametrize("values", [np.ones((30, 10)), np.eye(10)[:2], np.empty((0, 10))])
def test_too_few_varying_genes_give_no_modules(values):
    assert find(values).members == ()


def test_copies_of_a_gene_are_one_module():
    values = np.repeat(np.random.default_rng(0).standard_normal((2, 20)), [500, 30], axis=0)
    assert as_lists(find(values))[0] == [list(range(500)), list(range(500, 530))]


@pytest.mark.parametrize("k", [2, 7, 60])
def test_k_gives_exactly_so_many_modules(k):
    found = find(cloud(), k=k)
    assert len(modules(found)) == k
    assert_sound(found, cloud())


def test_more_modules_than_the_genes_can_fill_are_refused():
    with pytest.raises(InputError, match="`k` asks for 20"):
        find(planted([15, 15], 50, 30, 0.8), k=20)


def test_a_higher_resolution_gives_more_and_smaller_modules():
    low, usual, high = (modules(find(cloud(), resolution=resolution)) for resolution in (0.2, 1, 8))
    assert len(low) < len(usual) < len(high)
    assert len(low[0]) > len(usual[0]) > len(high[0])


@pytest.mark.parametrize(
    "options", [{"resolution": 0.01}, {"resolution": 100}, {"damping": 0}, {"damping": 1}, {"min_module_size": 2}]
)
def test_options_work_to_the_ends_of_their_ranges(options):
    values = cloud(500)
    found = find(values, **options)
    assert found.members
    assert_sound(found, values)


def test_min_module_size_drops_smaller_modules():
    values = planted([40, 8], 100, 40, 0.8)
    assert [len(find(values, min_module_size=least).members) for least in (None, 15)] == [2, 1]


def test_too_little_freedom_or_memory_is_refused():
    with pytest.raises(InputError, match="degrees of freedom"):
        find(cloud(), freedom=2)
    with pytest.raises(LimitError, match="memory"):
        find_hierarchy(cloud(), Compute(1, 10**5))


def test_the_order_of_rows_and_columns_changes_no_module():
    values, rng = cloud(), np.random.default_rng(0)
    order = rng.permutation(len(values))
    shuffled = find(values[order][:, rng.permutation(values.shape[1])])
    assert {frozenset(order[own]) for own in shuffled.members} == set(map(frozenset, find(values).members))


def test_threads_and_rounding_change_nothing():
    values = cloud(4000)
    nudged = values * (1 + 1e-15 * np.random.default_rng(0).standard_normal(values.shape))
    assert as_lists(find_hierarchy(nudged, Compute(3, 10**10))) == as_lists(find(values))


def test_an_older_processor_changes_nothing():
    values = cloud()
    here = find(values)
    script = (
        "import pickle, sys; from cybridge.modules.hierarchy import find_hierarchy; "
        "pickle.dump(find_hierarchy(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
    )
    environment = os.environ | {"OPENBLAS_CORETYPE": "Nehalem"}
    given = pickle.dumps((values, COMPUTE))
    done = subprocess.run([sys.executable, "-c", script], input=given, env=environment, capture_output=True, check=True)
    assert as_lists(pickle.loads(done.stdout)) == as_lists(here)


@pytest.mark.parametrize("seed", range(3))
def test_with_all_neighbours_the_tree_is_average_linkage(seed, monkeypatch):
    monkeypatch.setattr(linking, "NEIGHBOURS", 59)
    points = on_grid(np.random.default_rng(seed).standard_normal((60, 8)))
    cosine = points.astype(float) @ points.T / LENGTH**2
    expected = to_tree(linkage(2 - cosine[np.triu_indices(60, 1)], "average"), rd=True)[1]
    tree = linking.average_linkage(points, COMPUTE)
    assert {tuple(tree.members(node)) for node in range(119)} == {tuple(sorted(own.pre_order())) for own in expected}
    for node in range(60, 118):
        own = tree.members(node)
        sibling = np.setdiff1d(tree.members(tree.parent[node]), own)
        assert tree.inside[node] == pytest.approx(
            cosine[np.ix_(own, own)][np.triu_indices(len(own), 1)].mean(), abs=1e-3
        )
        assert tree.outside[node] == pytest.approx(cosine[np.ix_(own, sibling)].mean(), abs=1e-6)


def test_groups_with_no_neighbours_in_common_are_separate_trees():
    tree = linking.average_linkage(on_grid(planted([30, 20], 0, 50, 0.95)), COMPUTE)
    roots = np.flatnonzero(tree.parent < 0)
    assert sorted(tree.members(root).tolist() for root in roots) == [list(range(30)), list(range(30, 50))]


def test_stability_is_the_jaccard_index_with_the_nearest_genes_in_resamples():
    rows, members = standardise(planted([10], 40, 20, 0.35)), np.arange(10)
    rng, indices = np.random.default_rng(5), []
    for _ in range(RESAMPLES):
        drawn = standardise(rows[:, rng.integers(20, size=20)])
        nearness = [np.corrcoef(drawn[gene], drawn[members[members != gene]].sum(axis=0))[0, 1] for gene in range(50)]
        indices.append(jaccard(np.argsort(nearness)[-10:], members))
    found = stability(*spaces(rows, 1), [Node(-1, members, 0)], np.random.default_rng(5), COMPUTE)
    assert 0.3 < np.mean(indices) < 0.9
    assert found[0] == pytest.approx(np.mean(indices), abs=0.01)


def test_broad_modules_are_stable_unless_their_border_is_arbitrary():
    space = spaces(standardise(planted([150, 300], 0, 30, 0.7)), 0.3)
    nodes = [Node(-1, own, 0) for own in np.split(np.arange(450), 3)]
    distinct, *halves = stability(*space, nodes, np.random.default_rng(0), COMPUTE)
    assert distinct > 0.95
    assert max(halves) < 0.6
