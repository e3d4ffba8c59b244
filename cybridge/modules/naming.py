"""Names for modules and submodules, from their terms or from their place in the genome.

A wrong name does more harm than none, so a name needs strong evidence that covers the genes at the module's core.
"""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.genesets import Annotations, members_of
from cybridge.modules.result import Modules, lineage
from cybridge.options.go import TermOptions
from cybridge.stats import adjust, upper_tail

STRONG = 1e-3  # adjusted p
LARGEST_TERM = 500  # genes; and at most a tenth of the background, unless that is under 100
CORE = (10, 40)  # the quarter of the genes that follows the eigengene best, within these bounds; at least a tenth
TERM_COVERS = 0.25  # of the core's annotated genes
CORE_P = 1e-5  # at which the core alone must be enriched
CORE_WEIGHT = 3  # of the core's -log p beside the whole module's, which favours vague terms
PLACE_COVERS = 0.6  # of the core's mapped genes, and half as much of the whole module's
SAME_PLACE = 0.9  # of an arm's or chromosome's genes, with which a band within it gives the name
FEWEST_GENES = 4
CONCENTRATED = 0.01  # the p at which a submodule has more than its share of its parent's genes in a term


class Evidence(NamedTuple):
    name: str
    term: str
    p: float
    p_adjusted: float
    count: int  # type: ignore[assignment]
    cover: float


def name_modules(
    modules: Modules, annotations: Annotations, significant: pd.DataFrame, options: TermOptions
) -> pd.DataFrame:
    """By id, the `name` of each module and submodule that earns one, with its `term` and `p_adjusted`."""
    counted = annotations.counted_as[annotations.rows(modules.labels.index)]
    rows = {one: pd.unique(counted[own]) for one, (own, _) in modules.ranked_rows.items()}
    cores = {one: own[: max(np.clip(len(own) // 4, *CORE), len(own) // 10)] for one, own in rows.items()}
    terms, places = _terms(annotations, significant, rows, cores, options), _places(annotations, rows, cores)
    candidates = {one: _in_order(terms[one], places[one]) for one in rows}
    strongest: dict[tuple[str, str], tuple[float, str]] = {}  # by parent and term: the p and id of its best sibling
    for one, found in candidates.items():
        for evidence in found:
            key, claim = (one.rpartition(".")[0], evidence.term), (evidence.p, one)
            strongest[key] = min(strongest.get(key, claim), claim)
    chosen: dict[str, Evidence] = {}

    def tells_apart(one: str, evidence: Evidence) -> bool:
        parent = one.rpartition(".")[0]
        inherited = any(above in chosen and chosen[above].term == evidence.term for above in lineage(one)[:-1])
        if inherited or strongest[parent, evidence.term][1] != one:
            return False
        shared = next((other for other in candidates[parent] if other.term == evidence.term), None) if parent else None
        sizes = len(rows.get(parent, ())), len(rows[one])
        return not shared or bool(upper_tail(evidence.count, sizes[0], shared.count, sizes[1]) < CONCENTRATED)

    for one in sorted(filter(candidates.get, rows), key=lambda one: one.count(".")):
        best = candidates[one][0]
        # A weaker term would tell it apart too, but is mostly a vague ancestor of the best.
        own = (other for other in candidates[one] if other.p <= best.p and tells_apart(one, other))
        hubs = modules.top_genes(one, 2)
        chosen[one] = next(own, best._replace(name=f"{best.name} ({hubs})"))
    table = pd.DataFrame(chosen.values(), pd.Index(chosen, str, name="id"), Evidence._fields)
    return table[["name", "term", "p_adjusted"]].astype({"name": str, "term": str, "p_adjusted": float})


def _in_order(terms: list[Evidence], places: list[Evidence]) -> list[Evidence]:
    """A function comes before a place if it explains half as much, as it does for a cluster of histone genes."""
    if not places or (terms and terms[0].cover >= places[0].cover / 2):
        return terms
    alike = [place for place in places if place.count >= SAME_PLACE * places[0].count]
    return [max(alike, key=lambda place: len(place.term))]


def _terms(
    annotations: Annotations,
    significant: pd.DataFrame,
    rows: dict[str, np.ndarray],
    cores: dict[str, np.ndarray],
    options: TermOptions,
) -> dict[str, list[Evidence]]:
    """By id, the terms that could name it, in the order of the rule for leading terms."""
    tested = members_of({}, annotations, options)
    # Most genes are in no complex or pathway, so such a set must cover its share of all that GO knows, or of all genes.
    background = np.asarray(tested.backgrounds.any(axis=0)) | (not tested.universe[0])
    scale = tested.scale[tested.collection[annotations.terms.index.get_indexer(significant["term"])]]
    largest = np.minimum(np.clip(scale / 10, 100, LARGEST_TERM), scale / 2)
    strong = (significant["p_adjusted"] <= STRONG) & (significant["fold"] > 1)
    table = significant[strong & (significant["size"] <= largest) & (significant["count"] >= FEWEST_GENES)]
    known = [core[background[core]] for core in cores.values()]
    sizes = np.array([len(core) for core in known])
    in_core = sparse.csr_array(
        (np.ones(sizes.sum(), int), np.concatenate(known), np.append(0, sizes.cumsum())), (len(known), len(background))
    )
    owners, columns = (
        pd.Index(cores).get_indexer(table["module"].astype(str)),
        annotations.terms.index.get_indexer(table["term"]),
    )
    collection = tested.collection[columns]
    inside = (in_core @ annotations.membership)[owners, columns] if len(table) else columns
    drawn = (in_core @ tested.backgrounds.T)[owners, collection]
    core_p = upper_tail(inside, tested.universe[collection], table["size"], drawn)
    table = table.assign(cover=inside / np.where(collection > 0, sizes[owners], drawn).clip(1))
    strength = -np.log10(table["p"]) - CORE_WEIGHT * np.log10(core_p)
    merit = {"p": strength, "term-percent": table["count"] / table["size"]}.get(options.leading_term, table["count"])
    kept = np.flatnonzero((table["cover"] >= TERM_COVERS) & (core_p <= CORE_P))
    table = table.iloc[kept[np.argsort(-merit.to_numpy()[kept], kind="stable")]]
    found = defaultdict(list)
    for one, *fields in zip(*(table[name].tolist() for name in ("module", *Evidence._fields)), strict=True):
        found[str(one)].append(Evidence(*fields))
    return found


def _places(
    annotations: Annotations, rows: dict[str, np.ndarray], cores: dict[str, np.ndarray]
) -> dict[str, list[Evidence]]:
    """By id, the chromosomes, arms and bands that hold most of its core, the most significant first."""
    found: dict[str, list[Evidence]] = defaultdict(list)
    if annotations.locations is None:
        return found
    regions = annotations.locations.set_axis(range(len(annotations.genes))).dropna().map(_regions).explode()
    if regions.empty:
        return found
    columns, names = pd.factorize(regions, sort=True)
    held = np.zeros((len(annotations.genes), len(names)), bool)
    held[regions.index, columns] = True
    mapped = np.asarray(held.any(axis=1))
    counts = np.array([held[own].sum(axis=0) for own in rows.values()])
    drawn = np.array([[mapped[own].sum()] for own in rows.values()])
    cover = np.array([held[own].sum(axis=0) / max(mapped[own].sum(), 1) for own in cores.values()])
    cells = np.nonzero((cover >= PLACE_COVERS) & (2 * counts >= PLACE_COVERS * drawn) & (counts >= FEWEST_GENES))
    p = upper_tail(counts[cells], mapped.sum(), held.sum(axis=0)[cells[1]], drawn[cells[0], 0])
    adjusted, ids = adjust(p, "holm", counts.size), list(rows)
    for at in np.argsort(p, kind="stable"):
        if adjusted[at] <= STRONG:
            cell = cells[0][at], cells[1][at]
            region = names[cell[1]]
            name = "mitochondrial genome" if region == "MT" else f"chromosome {region}"
            found[ids[cell[0]]].append(Evidence(name, region, p[at], adjusted[at], counts[cell], cover[cell]))
    return found


def _regions(location: str) -> list[str]:
    """17q21.3 lies in 17, 17q and 17q21."""
    band = re.fullmatch(r"(\d+|X)([pq])(\d+).*", location)
    return [band[1], band[1] + band[2], "".join(band.groups())] if band else [location]
