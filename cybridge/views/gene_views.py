"""Views of genes: the whole network, one module, and the neighbourhood of genes of interest."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cybridge.analyses import Study, as_study
from cybridge.model import fingerprint
from cybridge.model.result import Result
from cybridge.pairs import standardise
from cybridge.views import styles
from cybridge.views.columns import distinct, with_gaps
from cybridge.views.facts import gene_columns, labels, module_genes, module_words
from cybridge.views.grouping import by_community, by_module, by_submodule, with_submodules
from cybridge.views.interest import MOST_NAMED, genes_of_interest, whereabouts
from cybridge.views.layout import ALWAYS, CAPITAL, GENE_SPACING, ends, lay_out_genes
from cybridge.views.view import MOST_EDGES, Region, View, thinned
from cybridge.wording import listed

LINKS_IN_MODULE = 2
LINKS_OF_GENE = 10
_LABEL_SIZE = 11
_NO_EDGES = pd.DataFrame({"source": [], "target": [], "weight": 0.0, "spearman": 0.0, "kind": ""})


def network_view(study: Study, most: int | None = None) -> View:
    """Every gene that has an edge. A large network is thinned to `most` edges, or to the usual number."""
    edges, note = _thin(_edges(study), most)
    genes = study.genes.index
    shown = genes[_linked(genes, edges)]
    note = f"{note} {_unlinked(study, shown)}".strip() if len(edges) else "No pair of genes passed the thresholds."
    return _view(study, "network", study.title, shown, edges, note)


def with_every_edge(study: Study, view: View, most: int) -> View:
    """A thinned view of the modules' network with all its edges again, if they are at most `most`. No gene moves."""
    edges, genes = _edges(study), view.nodes.index
    if view.key != "network" or "module" not in view.nodes or not len(view.edges) < len(edges) <= most:
        return view
    source, target = ends(genes, edges)
    if min(source.min(), target.min()) < 0:
        return view
    module = pd.factorize(view.nodes["module"])[0]
    whole = _edge_columns(study, edges, module[source] != module[target], None)
    return replace(view, edges=whole, note=_unlinked(study, genes))


def _unlinked(study: Study, shown: pd.Index) -> str:
    others = len(study.genes) - len(shown)
    return f"Not drawn: {others:,} genes without an edge here." if others else ""


def module_view(study: Result, module: int | str) -> View:
    """All genes of a module or submodule, with a disc for each submodule, two levels deep.

    A gene without any edge among them gets its two strongest links, marked so.
    """
    study = as_study(study)
    genes = module_genes(study, module)
    edges = _among(_edges(study), genes)
    alone = genes[~_linked(genes, edges)]
    links = _strongest_links(study, alone, genes, LINKS_IN_MODULE)
    edges, note = _thin(_joined(edges, links))
    if len(links):
        note += f" {len(alone):,} genes have no EnGNet edge in this module; dotted lines are their strongest links."
    return _view(
        study, f"module {module}", f"{study.title}: module {module}", genes, edges, note.strip(), within=str(module)
    )


def gene_view(study: Result, genes: str | Sequence[str | Path]) -> View:
    """Genes of interest, marked, with their neighbours and the edges among all of them, in their modules' discs.

    One that has no edge gets its strongest links with any gene, marked so.
    """
    study = as_study(study)
    focus, network = genes_of_interest(study, [genes] if isinstance(genes, str) else genes), _edges(study)
    own = network[_touching(network, focus)]
    alone = focus[~_linked(focus, own)]
    links = _strongest_links(study, alone, study.genes.index, max(LINKS_OF_GENE // len(focus), LINKS_IN_MODULE))
    around = _among(network, pd.Index([*focus, *_ends(own), *_ends(links)]).unique())
    edges, thinning = _thin(_joined(around, links), focus=focus)
    notes = [thinning, whereabouts(study, focus)]
    if len(alone):
        dotted = "; dotted lines are the strongest links" * bool(len(links))
        notes.append(f"No EnGNet edge at {listed(labels(study, alone), MOST_NAMED)}{dotted}.")
    key = f"gene {focus[0]}" if len(focus) == 1 else f"genes {fingerprint(sorted(focus))}"
    title = f"{study.title}: around {listed(labels(study, focus).unique(), 3)}"
    shown = pd.Index([*focus, *_ends(edges[_touching(edges, focus)])]).unique()
    return _view(study, key, title, shown, _among(edges, shown), " ".join(filter(None, notes)), focus)


def _edges(study: Study) -> pd.DataFrame:
    return study.network.edges if study.network else _NO_EDGES


def _among(edges: pd.DataFrame, genes: pd.Index) -> pd.DataFrame:
    return edges[np.minimum(*ends(genes, edges)) >= 0]


def _linked(genes: pd.Index, edges: pd.DataFrame) -> np.ndarray:
    return np.isin(np.arange(len(genes)), ends(genes, edges))


def _touching(edges: pd.DataFrame, genes: pd.Index) -> np.ndarray:
    return np.maximum(*ends(genes, edges)) >= 0


def _ends(edges: pd.DataFrame) -> list[str]:
    return edges["source"].tolist() + edges["target"].tolist()


def _joined(edges: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    if not (len(edges) and len(links)):
        return links if len(links) else edges
    return pd.concat([with_gaps(edges), links], ignore_index=True)


def _strongest_links(study: Study, genes: pd.Index, among: pd.Index, count: int) -> pd.DataFrame:
    """For each of `genes`, the `count` others with the largest absolute Spearman correlation."""
    count = min(count, len(among) - 1)
    if not (study.expression and len(genes) and count):
        return _NO_EDGES
    ranks = standardise(study.expression.values.loc[among].rank(axis=1).to_numpy()).astype(np.float32)
    parts = []
    for rows in np.array_split(among.get_indexer(genes), len(genes) // 500 + 1):
        correlation = ranks[rows] @ ranks.T
        correlation[np.arange(len(rows)), rows] = 0
        best = np.argpartition(-np.abs(correlation), count - 1)[:, :count]
        parts.append(np.c_[rows.repeat(count), best.ravel(), np.take_along_axis(correlation, best, 1).ravel()])
    found = np.concatenate(parts)
    found = found[found[:, 2] != 0]
    pairs, first = np.unique(np.sort(found[:, :2].astype(int)), axis=0, return_index=True)
    spearman = found[first, 2].clip(-1, 1)
    table = {"source": among[pairs[:, 0]], "target": among[pairs[:, 1]], "weight": np.nan}
    return pd.DataFrame(table).assign(spearman=spearman, kind="link")


def _strength(edges: pd.DataFrame) -> pd.Series:
    """A strongest link has no EnGNet weight, and is drawn thin."""
    return edges["weight"].fillna(edges["spearman"].abs())


def _thin(edges: pd.DataFrame, most: int | None = None, focus: pd.Index | None = None) -> tuple[pd.DataFrame, str]:
    rule = "spanning-tree edges before re-added ones, and the heaviest first"
    rank = _strength(edges) + 2 * (edges["kind"] != "hub")
    if "condition" in edges:
        rule, rank = f"those that changed, then {rule}", rank + 4 * (edges["condition"].fillna("shared") != "shared")
    if focus is not None:
        rule, rank = f"those of the genes of interest, then {rule}", rank + 8 * _touching(edges, focus)
    edges, note = thinned(edges, rank, most or MOST_EDGES, "edges", rule)
    return edges, note and f"{note} The result folder's edges.tsv has the whole network."


def _view(
    study: Study,
    key: str,
    title: str,
    genes: pd.Index,
    edges: pd.DataFrame,
    note: str,
    focus: pd.Index | None = None,
    within: str | None = None,
) -> View:
    nodes = gene_columns(study, genes)
    source, target = ends(genes, edges)
    weight = _strength(edges).to_numpy(float)
    if within:
        discs = by_submodule(study, genes, within)
    elif "module" in nodes:
        discs = by_module(study, nodes["module"])
    else:
        discs = by_community(len(genes), (source, target), weight)
    if focus is None:
        discs = with_submodules(study, genes, discs)
    letters = np.array([len(label) for label in nodes["label"].tolist()])
    nodes["role"] = _roles(study, genes, within)
    if focus is not None:
        nodes.loc[focus, "role"] = "focus"
    if "hub_change" in nodes:
        changed = pd.Series("changed", genes, object).where(nodes["hub_change"].isin(["gained", "lost"]))
        nodes["outline"] = changed.mask(nodes["role"] == "focus", "focus")
    standing = nodes["role"].map({"hub": 1, "engnet_hub": 1, "focus": ALWAYS}).fillna(0).to_numpy(float)
    layout = lay_out_genes(discs.outer, discs.smallest, (source, target), weight, discs.captions, letters, standing)

    fitting = np.clip(GENE_SPACING / (CAPITAL * letters.clip(1)), 4, _LABEL_SIZE).astype(int)
    nodes["label_size"], nodes["layer"] = np.maximum(fitting, layout.headlines), (layout.headlines > 0) * 1.0
    nodes["x"], nodes["y"] = layout.places.real.round(1), layout.places.imag.round(1)
    nodes.columns = distinct(nodes.columns)

    offered = [styles.MODULES, styles.HUBS] if "module" in nodes else [styles.HUBS]
    offered += [styles.EVIDENCE] if study.network else []
    if study.comparison:
        offered = [styles.COMPARISON, styles.REGULATION, *offered]
    if within and study.regulators and (regulators := study.regulators.best(within, 5)):
        note = f"{note} Candidate regulators, by association only: {', '.join(regulators)}.".strip()
    return View(
        key=key,
        title=title,
        study=study.id,
        nodes=nodes,
        edges=_edge_columns(study, edges, discs.outer[source] != discs.outer[target], focus),
        styles=tuple(offered),
        regions=Region.all(layout, discs.colours),
        names={
            "module": {one: text for one, text in module_words(study).items() if isinstance(one, int)}
            | {None: "No module"},
            **_condition_words(study),
        },
        attributes=study.evaluation.figures() if study.evaluation and key == "network" else {},
        note=note,
    )


def _roles(study: Study, genes: pd.Index, within: str | None) -> pd.Series:
    """The hubs of the modules, or of the one shown. A network that has no modules marks EnGNet's, under that name."""
    if not (study.modules and len(study.modules.table)):
        return pd.Series("engnet_hub", genes, object).where(
            study.genes["hub"].reindex(genes).fillna(False).to_numpy(bool)
        )
    hubs = study.modules.table["hub_ids"][within] if within else study.genes.index[study.genes["module_hub"]]
    return pd.Series("hub", genes, object).where(genes.isin(hubs))


def _edge_columns(study: Study, edges: pd.DataFrame, between: np.ndarray, focus: pd.Index | None) -> pd.DataFrame:
    """The study's edge columns, and those that the styles read."""
    link = (edges["kind"] == "link").to_numpy(bool)
    sign, span = np.where(edges["spearman"] < 0, "negative", "positive"), np.where(between, "between", "within")
    faint = between | (edges["kind"].isin(["hub", "unpruned"])).to_numpy()
    if focus is not None:
        faint = ~_touching(edges, focus)
    edges = edges.assign(
        emphasis=np.where(faint, "faint", "strong"),
        interaction=np.where(link, "strongest link", "co-expression"),
        sign=sign,
        span=span,
        line=np.where(link, "link", sign),
    )
    if "voters" in edges:
        edges["evidence"] = edges.pop("voters").map("+".join, na_action="ignore")
    if study.comparison and "condition" in edges:
        a, b = study.comparison.conditions
        edges["side"] = edges["condition"].map({a: "a", b: "b", "shared": "shared"})
        edges["change_emphasis"] = np.where(edges["side"].isin(["a", "b"]) & ~between, "strong", "faint")
    return edges.round(dict.fromkeys(("weight", "spearman", "kendall", "nmi", "plain_spearman"), 6))


def _condition_words(study: Study) -> dict[str, dict[Any, str]]:
    if not study.comparison:
        return {}
    a, b = study.comparison.conditions
    return {
        "regulation": {"up": f"Up in {b}", "down": f"Down in {b}", "unchanged": "No significant change"},
        "hub_change": {
            "gained": f"EnGNet hub gained in {b}",
            "lost": f"EnGNet hub lost in {b}",
            "kept": "EnGNet hub in both",
        },
        "side": {"a": f"Edge of {a}", "b": f"Edge of {b}", "shared": "Edge without a significant change"},
    }
