import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cybridge.genesets import enrich_lists, group_terms, score_lists
from cybridge.genesets.kappa import initial_groups, kappa_matrix, merge_groups
from cybridge.options.go import TermOptions
from tests.go.toy import annotations_of, span


def test_cluego_on_the_thyroid_data(shared):
    """The export has only the listed genes, so made-up ones fill each term to its size and the list to 2,577."""
    folder = shared / "answers/cluego_thyroid"
    theirs = pd.read_csv(folder / "terms.tsv.gz", sep="\t", index_col="term")
    kappa = pd.read_csv(folder / "kappa.tsv.gz", sep="\t", index_col="term")
    sets = theirs["genes"].str.split("|")
    listed = sorted(set(sets.sum()))
    listed += span(0, 2577 - len(listed))
    others = span(3000, 3000 + 17_991 - 2577)
    filled = {term: genes + others[: theirs.loc[term, "size"] - len(genes)] for term, genes in sets.items()}
    ours = enrich_lists(
        {"thyroid": listed},
        annotations_of(filled, listed + others),
        term_test="two-sided",
        correction="holm",
        broad_term_percent=100,
    )
    terms = ours.terms.set_index("term").loc[theirs.index]
    np.testing.assert_allclose(terms["p"], theirs["p"], rtol=1e-8)
    np.testing.assert_allclose(kappa_matrix(np.array([np.isin(listed, genes) for genes in sets])), kappa, atol=1e-12)
    assert len(ours.links) == 381
    np.testing.assert_allclose(ours.links["kappa"], [kappa.loc[a, b] for a, b, _ in ours.links.to_numpy()], atol=1e-12)
    groups = theirs["groups"].str.split("|").explode()
    assert len(ours.groups) == 25
    assert set(map(frozenset, ours.groups["terms"])) == set(map(frozenset, groups.groupby(groups).groups.values()))
    assert terms["leading"].tolist() == theirs["leading"].tolist()


@given(st.integers(0, 10**6))
def test_kappa_is_cohens(seed):
    genes = np.random.default_rng(seed).random((4, 12)) < 0.4
    used = genes[:, genes.any(axis=0)]
    for a, b in itertools.product(range(4), repeat=2):
        chance = used[a].mean() * used[b].mean() + (~used[a]).mean() * (~used[b]).mean()
        expected = ((used[a] == used[b]).mean() - chance) / (1 - chance) if chance < 1 else 1
        assert kappa_matrix(genes)[a, b] == pytest.approx(expected)


@given(st.integers(0, 10**6), st.integers(1, 25), st.sampled_from([0.3, 0.5, 1]))
def test_merged_groups_keep_every_neighbourhood_and_leave_no_pair_to_merge(seed, count, share):
    linked = np.triu(np.random.default_rng(seed).random((count, count)) < 0.15, 1)
    linked |= linked.T
    groups = [set(np.flatnonzero(group)) for group in merge_groups(initial_groups(linked), share)]
    assert all(any({term, *np.flatnonzero(linked[term])} <= group for group in groups) for term in range(count))
    assert all(len(a & b) < share * max(len(a), len(b)) for a, b in itertools.combinations(groups, 2))


GENES = span(0, 4000)
SETS = {
    "parent": span(0, 40),
    "child": span(0, 38),
    "cousin": span(5, 45) + span(3000, 3020),
    "apart": span(60, 70),
    "broad": span(0, 100) + span(1000, 1110),
    "second": span(200, 230),
}
ANNOTATIONS = annotations_of(SETS, GENES, [("child", "parent")])
LISTS = {1: span(0, 100), 2: span(200, 260), 3: span(2000, 2100)}


def test_groups_names_and_links():
    found = enrich_lists(LISTS, ANNOTATIONS)
    assert found.names.to_dict() == {1: "parent", 2: "second"}
    assert found.groups["terms"].tolist() == [("parent", "cousin"), ("second",), ("apart",)]
    assert found.groups["p"][0] == pytest.approx(stats.hypergeom.sf(44, 4000, 65, 100))
    assert (
        found.groups["p_adjusted"][2] == found.table.set_index("term").loc["apart", "p_adjusted"] > found.groups["p"][2]
    )
    assert found.links[["source", "target"]].to_numpy().tolist() == [["parent", "cousin"]]
    assert found.terms.set_index("term")["group"].to_dict() == {"parent": 1, "cousin": 1, "second": 2, "apart": 3}
    groups = found.table.set_index("term")["groups"].to_dict()
    assert groups == {"broad": (), "parent": (1,), "child": (), "cousin": (1,), "apart": (3,), "second": (2,)}
    assert "4 of 6 significant terms" in found.selection
    assert "in 2 of 3 modules" in found.summary()


def test_fusion_and_breadth_can_be_switched_off():
    found = enrich_lists(LISTS, ANNOTATIONS, fusion=False, broad_term_percent=100)
    assert (set(found.terms["term"]), found.names[1], found.selection) == (set(SETS), "broad", "")


def test_a_broad_term_names_a_list_that_has_no_other_but_not_if_it_holds_most_genes():
    annotations = annotations_of({"broad": span(0, 1000), "most": span(1000, 3500)}, GENES)
    found = enrich_lists({"a": span(0, 100), "b": span(1000, 1100)}, annotations)
    assert found.names.to_dict() == {"a": "broad"}


def test_a_depleted_term_names_nothing():
    annotations = annotations_of({"rare": span(0, 5) + span(2000, 2100)}, GENES)
    found = enrich_lists({"a": span(0, 1500)}, annotations, term_test="two-sided")
    assert (found.significant["term"].tolist(), found.names.to_dict()) == (["rare"], {})


@pytest.mark.parametrize(
    ("rule", "leader"), [("p", "strong"), ("genes", "many"), ("term-percent", "whole"), ("list-percent", "many")]
)
def test_leading_term_rules(rule, leader):
    sets = {"strong": span(0, 30) + span(900, 902), "many": span(0, 32) + span(900, 990), "whole": span(0, 20)}
    found = enrich_lists(
        {"a": span(0, 100), "b": span(100, 200)},
        annotations_of(sets | {"far": span(100, 190)}, GENES),
        leading_term=rule,
    )
    assert (found.names["a"], found.groups["name"].tolist()) == (leader, ["far", leader])


def test_lists_take_turns_so_that_a_weak_one_is_not_crowded_out():
    sets = {f"strong{n}": span(n, n + 50) for n in range(30)} | {"weak": span(500, 504)}
    found = enrich_lists({1: span(0, 100), 2: span(500, 600)}, annotations_of(sets, GENES), max_terms=5)
    assert len(found.terms) == 5
    assert "weak" in set(found.terms["term"])
    assert len(found.significant) == 31
    assert "the strongest of each module or gene list" in found.selection


def test_shares_are_balanced_for_list_size():
    sets = {"both": span(0, 20) + span(200, 210), "mostly": span(20, 44) + span(210, 213)}
    found = enrich_lists({"up": span(0, 100), "down": span(200, 250)}, annotations_of(sets, GENES))
    np.testing.assert_allclose(found.shares.loc[["both", "mostly"], ["up", "down"]], [[0.5, 0.5], [0.8, 0.2]])
    terms = found.terms.set_index("term")
    assert terms["specific_to"].dropna().to_dict() == {"mostly": "up"}
    assert set(terms.loc["both", "genes"]) == set(sets["both"])


def test_among_many_modules_only_the_significant_have_a_share():
    lists = {module: span(100 * module, 100 * module + 100) for module in range(1, 9)}
    found = enrich_lists(lists, annotations_of({"t": [*span(100, 130), "g300", "g400"]}, GENES))
    assert found.shares.loc["t"].tolist() == [1, 0, 0, 0, 0, 0, 0, 0]


def test_only_terms_significant_by_a_replaced_p_adjusted_are_grouped():
    table = score_lists(LISTS, ANNOTATIONS, TermOptions())
    table["p_adjusted"] = np.where(table["term"] == "apart", 0.01, 0.5)
    found = group_terms(table, LISTS, ANNOTATIONS, TermOptions(), "calibrated")
    assert (found.terms["term"].tolist(), found.names.to_dict()) == (["apart"], {1: "apart"})


@pytest.mark.parametrize("lists", [{}, {1: []}, {1: span(2000, 2010), 2: ["stranger"]}])
def test_nothing_found_gives_empty_tables_with_their_columns(lists):
    found = group_terms(score_lists(lists, ANNOTATIONS, TermOptions()), lists, ANNOTATIONS, TermOptions(), "")
    full = enrich_lists(LISTS, ANNOTATIONS)
    for name in ("table", "terms", "links", "groups"):
        assert getattr(found, name).empty
        assert list(getattr(found, name)) == list(getattr(full, name))
    assert found.summary().startswith("No GO term")


def test_real_modules_get_telling_names(shared, yeast):
    labels = pd.read_csv(shared / "answers/wgcna/gasch_stress.tsv.gz", sep="\t", index_col=0).iloc[:, 0]
    lists = {module: list(genes) for module, genes in labels.groupby(labels).groups.items() if module}
    found = enrich_lists(lists, yeast.annotate(labels.index))
    assert {"cytosolic ribosome", "rRNA processing"} <= set(found.names)
    assert len(found.terms) == 200 < found.significant["term"].nunique()
    assert all(row.group in row.groups for row in found.terms.itertuples())
    np.testing.assert_allclose(found.shares.sum(axis=1), 1)
