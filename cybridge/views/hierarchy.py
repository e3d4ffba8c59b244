"""The tree of modules and submodules, and the network that goes with each of its nodes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.errors import InputError
from cybridge.modules.result import lineage
from cybridge.views import styles
from cybridge.views.colours import GREY, POSITIVE, module_colour
from cybridge.views.facts import module_words
from cybridge.views.gene_views import module_view
from cybridge.views.legend import legend
from cybridge.views.overview import overview
from cybridge.views.packing import pack
from cybridge.views.style import Discrete, Style
from cybridge.views.view import View

ROOT = "all"
KIND = "interaction"  # Cytoscape Web colours a filter's check boxes, which makes them a legend, only for this column
_SPACING = 150

_TREE = Style(
    "hierarchy",
    {**styles.OVERVIEW.node, "label_width": _SPACING},
    {"colour": POSITIVE, "opacity": Discrete("emphasis", "string", 0.8, {"faint": 0.12}), "width": 3.0},
    [],
)


def hierarchy_view(study: Study) -> View:
    """A root, the modules and their submodules, by their ids, with an edge from each to those within it."""
    if not (study.modules and len(study.module_table)):
        raise InputError("This result has no modules, so it has no hierarchy.")
    table = study.modules.table.loc[[*map(str, study.module_table.index), *study.submodule_table.index]]
    words = {str(one): text for one, text in module_words(study).items()}
    nodes = table[["module", "name", "size", "hubs", "explained", "stability", "name_term", "name_p_adjusted"]]
    nodes = nodes.rename(columns={"name": "module_name"}).astype({"module": "Int64"}).reindex([ROOT, *table.index])
    nodes["size"] = nodes["size"].fillna(study.module_table["size"].sum()).astype(int)
    nodes.insert(0, "label", [f"All modules of {study.title}", *table.index.map(words)])
    places = _places(table["parent"])
    edges = pd.DataFrame({"source": table["parent"].fillna(ROOT), "target": table.index, "interaction": "contains"})
    return View(
        key="hierarchy",
        title=f"{study.title}: hierarchy",
        study=study.id,
        nodes=nodes.dropna(axis=1, how="all").assign(
            label_size=np.where(nodes.index.isin(study.submodule_table.index), 18, 26),
            x=places.real.round(1),
            y=places.imag.round(1),
        ),
        edges=edges.assign(emphasis=np.where(edges["source"] == ROOT, "faint", "strong")),
        styles=(_TREE,),
    )


def _places(parents: pd.Series) -> np.ndarray:
    """The root's place and then each row's. Each module is the centre of a ring for each level of its submodules."""
    places, radii = pd.Series(0j, parents.index), [_SPACING / 2]
    lineages = {one: lineage(one) for one in parents.index}
    family, inner = np.array([steps[0] for steps in lineages.values()]), set(parents)
    for module in parents.index[parents.isna()]:
        nested = parents.index[family == module][1:]
        leaves = [one for one in nested if one not in inner]
        depth = max((len(lineages[one]) - 1 for one in nested), default=0)
        step = max(_SPACING, len(leaves) * _SPACING / (2 * np.pi * max(depth, 1)))
        for one in nested:
            turn = np.mean([at for at, leaf in enumerate(leaves) if one in lineages[leaf]]) / len(leaves)
            level = len(lineages[one]) - 1 if one in inner else depth
            places[one] = step * level * np.exp(2j * np.pi * turn)
        radii.append(step * depth + _SPACING / 2)
    centres = pack(np.array(radii), np.zeros(len(radii), complex), np.ones((len(radii),) * 2), gap=_SPACING / 4)
    return np.r_[centres[0], places.to_numpy() + centres[1 + pd.factorize(family)[0]]]


def subsystem_view(study: Study, node: str) -> View:
    """What a node of the tree holds: the root's modules, or a module's genes. Each edge has its kind in `KIND`.

    The kinds are the submodules directly within, which also colour the genes, or else those of the view's legend. A
    comparison keeps its own colours and kinds.
    """
    view, nested = overview(study) if node == ROOT else module_view(study, node), study.submodule_table
    parts = nested.index[nested["parent"] == node]
    if study.comparison or parts.empty:
        column = next(name for element, name in view.style.legend if element == "edge")
        explained = legend(view, replace(view.style, legend=[("edge", column)], captions=()))
        words = {**styles.WORDS, **view.names}[column]
        kinds = view.edges[column].map(words).fillna(styles.WORDS["line"]["link"])
        return _with_kinds(view, kinds, {entry["label"]: entry["colour"] for entry in explained})
    words, depth = module_words(study) | {node: f"Other genes of {node}"}, len(lineage(node))
    within = view.nodes["submodule"].fillna(node).map(lambda one: words[lineage(one)[: depth + 1][-1]])
    colours = {words[one]: module_colour(place) for place, one in enumerate(parts, 1)}
    style = replace(view.style, node={**view.style.node, "colour": Discrete("part", "string", GREY, colours)})
    source, target = view.edges["source"].map(within), view.edges["target"].map(within)
    view = replace(view, nodes=view.nodes.assign(part=within), styles=(style,))
    return _with_kinds(view, source.where(source == target, "Between submodules"), colours)


def _with_kinds(view: View, kinds: pd.Series, colours: dict[str, str]) -> View:
    colour = Discrete(KIND, "string", POSITIVE, dict.fromkeys(kinds, POSITIVE) | colours)
    style = replace(view.style, edge={**view.style.edge, "colour": colour})
    return replace(view, edges=view.edges.assign(**{KIND: kinds}), styles=(style,))
