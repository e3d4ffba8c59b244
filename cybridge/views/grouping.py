"""Which disc each gene of a view lies in, and what the discs are called."""

import random
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.modules.result import lineage
from cybridge.pairs.seeding import igraph_drawing_from
from cybridge.views.colours import GREY, module_colour
from cybridge.views.facts import module_words
from cybridge.views.layout import MOST_CAPTIONS, Pairs

FEWEST_IN_INNER_DISC = 5
_MOST_COMMUNITIES = 30


@dataclass(frozen=True)
class Grouping:
    """By gene, the number of its `outer` disc, and of the `smallest` that holds it. Inner discs are counted last.

    By disc: its caption, its colour, and the id of the module or submodule whose submodules may lie in it.
    """

    outer: np.ndarray
    smallest: np.ndarray
    captions: list[str]
    colours: list[str]
    ids: list[str | None]


def by_module(study: Study, modules: pd.Series) -> Grouping:
    """A disc for each module. The smallest have only their number for a caption."""
    region, found = pd.factorize(modules, sort=True, use_na_sentinel=False)
    words, named = module_words(study), set(np.argsort(-np.bincount(region), kind="stable")[:MOST_CAPTIONS].tolist())
    captions = ["No module" if pd.isna(one) else words[one] for one in found]
    return Grouping(
        region,
        region,
        [text if place in named else text.partition(" · ")[0] for place, text in enumerate(captions)],
        [GREY if pd.isna(one) else module_colour(one) for one in found],
        [str(one) if place in named and pd.notna(one) else None for place, one in enumerate(found)],
    )


def by_submodule(study: Study, genes: pd.Index, within: str) -> Grouping:
    """A disc for each submodule directly within a module or submodule, and one for its other genes."""
    words, depth = module_words(study), len(lineage(within))
    smallest = study.genes["submodule"][genes].fillna(within)
    region, parts = pd.factorize(smallest.map(lambda one: lineage(one)[: depth + 1][-1]), sort=True)
    rest = f"Other genes of {within}" if len(parts) > 1 else words[within if "." in within else int(within)]
    captions = [rest if one == within else words[one] for one in parts]
    colours = [module_colour(int(lineage(within)[0]))] * len(parts)
    return Grouping(region, region, captions, colours, [None if one == within else one for one in parts])


def by_community(count: int, pairs: Pairs, weight: np.ndarray) -> Grouping:
    """For genes without modules: a disc for each of the largest Leiden communities, and one for all the rest."""
    import igraph

    graph = igraph.Graph(count, np.column_stack(pairs).tolist())
    with igraph_drawing_from(random.Random(0)):
        found = graph.community_leiden("modularity", weight.tolist(), resolution=0.3).membership
    place = np.argsort(np.argsort(-np.bincount(np.array(found, int)), kind="stable"))
    region = np.minimum(place[found], _MOST_COMMUNITIES)
    discs = len(set(region))
    return Grouping(region, region, [""] * discs, [GREY] * discs, [None] * discs)


def with_submodules(study: Study, genes: pd.Index, grouping: Grouping) -> Grouping:
    """The same discs, each with a smaller one inside for every submodule directly within it."""
    rows: dict[str, list[int]] = {}
    submodules = study.genes["submodule"][genes]
    for submodule, members in submodules.groupby(submodules).indices.items():
        if (parent := grouping.ids[grouping.outer[members[0]]]) and submodule != parent:
            rows.setdefault(lineage(submodule)[parent.count(".") + 1], []).extend(members)
    inner = sorted(one for one in rows if len(rows[one]) >= FEWEST_IN_INNER_DISC)
    smallest, names = grouping.outer.copy(), study.submodule_table["name"].dropna().to_dict()
    for disc, one in enumerate(inner, len(grouping.ids)):
        smallest[rows[one]] = disc
    return replace(
        grouping,
        smallest=smallest,
        captions=grouping.captions + [f"{one} · {names[one]}" if one in names else one for one in inner],
        colours=grouping.colours + [module_colour(int(lineage(one)[0])) for one in inner],
        ids=grouping.ids + [None] * len(inner),
    )
