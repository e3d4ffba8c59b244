"""From a table of scores to ClueGO-style groups of terms, each list's share in them, and the lists' names."""

from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.genesets.annotations import Annotations
from cybridge.genesets.enrichment import Enrichment
from cybridge.genesets.kappa import initial_groups, kappa_matrix, leading_terms, merge_groups
from cybridge.genesets.scoring import Lists, Members, members_of, row_tuples
from cybridge.genesets.selection import Hits, candidates, describe, round_robin, significant_hits
from cybridge.options.go import TermOptions
from cybridge.progress import warn
from cybridge.stats import TESTS, adjust

ALWAYS_SHOWN = 5  # rows of each list that stay in the table even if they are not significant
FEW_LISTS = 4  # up to here all lists have a share in a term; beyond, only those in which it is significant


def group_terms(
    table: pd.DataFrame, lists: Lists, annotations: Annotations, options: TermOptions, calibration: str
) -> Enrichment:
    """Group the terms of `table` (from `score_lists`) that are significant by its `p_adjusted`.

    Terms are linked by Cohen's kappa of their genes in the lists. Each with its neighbours starts a group, and groups
    that overlap are merged. Bindea et al. 2009, doi:10.1093/bioinformatics/btp101.
    """
    names = pd.Index(list(lists))
    members = members_of(lists, annotations, options)
    _warn_of_lone_sets(annotations, members)
    hits = significant_hits(table, names, annotations, members, options)
    naming, drawn = round_robin(hits, candidates(hits, annotations, members, options), options.max_terms)
    everywhere = annotations.by_term[hits.terms[drawn]].toarray()
    genes, ids, shares = _listed_genes(everywhere, hits, drawn, members)

    kappa = kappa_matrix(genes)
    linked = kappa >= options.kappa - 1e-12
    groups = merge_groups(initial_groups(linked), options.merge_percent / 100)
    leaders = leading_terms(groups, hits.lead[drawn])
    order = np.lexsort((-groups.sum(axis=1), leaders))
    groups, leaders = groups[order], leaders[order]
    numbers = np.arange(1, len(groups) + 1)
    groups_of = row_tuples(sparse.csr_array(groups.T), numbers)

    best = table.iloc[hits.rows[drawn]]
    term_ids, term_names = best["term"].array, best["name"].array
    specific = shares.max(axis=1, initial=0) >= options.specific_percent / 100 - 1e-12
    terms = {name: best[name].array for name in ("term", "name", "ontology", "count", "size", "p", "p_adjusted")} | {
        # A term's main group is the one whose leading term it is most like.
        "group": np.where(groups, kappa[leaders], -np.inf).argmax(axis=0) + 1 if len(groups) else numbers,
        "groups": groups_of,
        "leading": np.isin(np.arange(len(drawn)), leaders),
        "specific_to": [
            str(names[row.argmax()]) if is_so else None for row, is_so in zip(shares, specific, strict=True)
        ],
        "genes": row_tuples(sparse.csr_array(genes), ids),
        "module": best["module"].array,
    }
    source, target = np.nonzero(np.triu(linked, 1))
    p = _group_p(groups, everywhere, hits.terms[drawn], hits.lists[drawn][leaders], members, options)
    named = table.iloc[hits.rows[naming]]
    shown = _shown(table, names, hits, drawn, groups_of, len(annotations.terms))
    main = int(members.backgrounds.any(axis=1).argmax())
    universes = dict(zip(annotations.collections, members.universe[1:].tolist(), strict=True))
    return Enrichment(
        identity=annotations.identity.take(annotations.rows(dict.fromkeys(chain.from_iterable(shown["genes"])))),
        table=shown,
        terms=pd.DataFrame(terms),
        shares=pd.DataFrame(shares, pd.Index(term_ids, name="term"), [str(name) for name in names]),
        links=pd.DataFrame({"source": term_ids[source], "target": term_ids[target], "kappa": kappa[source, target]}),
        groups=pd.DataFrame(
            {
                "group": numbers,
                "name": term_names[leaders],
                "leading_term": term_ids[leaders],
                "terms": row_tuples(sparse.csr_array(groups), np.asarray(term_ids, object)),
                "p": p,
                # The terms were grouped for being significant, so together they may claim no more than the leading one.
                "p_adjusted": np.maximum(adjust(p, "holm"), best["p_adjusted"].to_numpy()[leaders]),
            }
        ),
        names=pd.Series(named["name"].array, pd.Index(named["module"]), name="name"),
        release=annotations.release if members.universe[0] else "",
        collections={name: one | {"background": universes[name]} for name, one in annotations.collections.items()},
        urls=annotations.terms["url"].dropna() if annotations.collections else None,
        calibration=calibration,
        warnings=annotations.warnings,
        selection=describe(len(np.unique(hits.terms)), len(drawn), options),
        params=options.as_dict(TermOptions)
        | {
            "background": int(members.universe[main]),
            "list_sizes": dict(zip(map(str, names), members.drawn[main].tolist(), strict=True)),
        },
    )


def _warn_of_lone_sets(annotations: Annotations, members: Members) -> None:
    sizes = annotations.terms["size"].to_numpy()
    for at, name in enumerate(annotations.collections, 1):
        if sizes[members.collection == at].max(initial=0) > 0.9 * members.universe[at]:
            warn(
                f"One set has nearly all the genes of {name}, so it cannot stand out from that collection's own "
                "background. To test it against all genes, use `set_background='all'`."
            )


def _listed_genes(
    everywhere: np.ndarray, hits: Hits, drawn: np.ndarray, members: Members
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The drawn terms x the lists' genes, those genes' ids, and each term's shares, balanced for list size."""
    counts = np.full((len(drawn), len(members.sizes)), len(members.sizes) <= FEW_LISTS)
    place = pd.Index(hits.terms[drawn]).get_indexer(hits.terms)
    counts[place[place >= 0], hits.lists[place >= 0]] = True
    term, member = np.nonzero(everywhere[:, members.rows] & counts[:, members.lists])
    cells = np.bincount(term * counts.shape[1] + members.lists[member], minlength=counts.size)
    rates = cells.reshape(counts.shape) / np.maximum(members.drawn[members.collection[hits.terms[drawn]]], 1)
    _, first, gene = np.unique(members.rows, return_index=True, return_inverse=True)
    genes = np.zeros((len(drawn), len(first)), bool)
    genes[term, gene[member]] = True
    return genes, members.ids[first], rates / rates.sum(axis=1, keepdims=True)


def _group_p(
    groups: np.ndarray,
    everywhere: np.ndarray,
    terms: np.ndarray,
    lists: np.ndarray,
    members: Members,
    options: TermOptions,
) -> np.ndarray:
    """The test of each group's genes, taken together, in the list where its leading term is strongest.

    Its background is the genes of any of its terms' collections.
    """
    union = np.array([everywhere[group].any(axis=0) for group in groups], bool).reshape(
        len(groups), everywhere.shape[1]
    )
    inside = np.array(
        [members.backgrounds[np.unique(members.collection[terms[one]])].any(axis=0) for one in groups], bool
    )
    inside, listed = inside.reshape(union.shape), members.lists == lists[:, None]
    count, drawn = ((genes[:, members.rows] & listed).sum(axis=1) for genes in (union, inside))
    return TESTS[options.term_test](count, inside.sum(axis=1), union.sum(axis=1), drawn)


def _shown(
    table: pd.DataFrame, names: pd.Index, hits: Hits, drawn: np.ndarray, groups_of: np.ndarray, terms: int
) -> pd.DataFrame:
    """The significant rows with their groups, and each list's first few."""
    place = np.full(terms, len(drawn))
    place[hits.terms[drawn]] = np.arange(len(drawn))
    of_row = np.full(len(table), len(drawn))
    of_row[hits.rows] = place[hits.terms]
    lists = names.get_indexer(table["module"])
    kept = np.arange(len(table)) - np.searchsorted(lists, lists) < ALWAYS_SHOWN
    kept[hits.rows] = True
    shown = table[kept].reset_index(drop=True)
    shown.insert(shown.columns.get_loc("genes"), "groups", np.fromiter([*groups_of, ()], object)[of_row[kept]])
    return shown
