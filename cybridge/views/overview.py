"""The module overview: a node for each module, linked to those that behave most like it."""

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.pairs import standardise
from cybridge.views import styles
from cybridge.views.columns import distinct
from cybridge.views.facts import TOP_TERMS, module_words, significant_rows, titled
from cybridge.views.layout import MOST_CAPTIONS, brief, text_boxes, wrap
from cybridge.views.packing import pack
from cybridge.views.view import View

LINKS_PER_MODULE = 3
WEAKEST_LINK = 0.3
_LABEL_SIZE = 18


def overview(study: Study) -> View:
    """Modules with their names, hubs, terms, traits and preservation, joined where their eigengenes correlate."""
    nodes = _module_columns(study)
    count = len(nodes)
    correlation = np.zeros((count, count))
    if study.eigengenes:
        profiles = standardise(study.eigengenes.profiles[list(nodes.index)].to_numpy(float).T)
        correlation = (profiles @ profiles.T).clip(-1, 1) * (1 - np.eye(count))
    strength = np.abs(correlation)
    named = _worth_naming(nodes)
    most = np.where(named, LINKS_PER_MODULE, 1)
    strongest = np.argsort(np.argsort(-strength, kind="stable")) < most[:, None]
    linked = (strongest | strongest.T) & (strength >= WEAKEST_LINK)
    source, target = np.nonzero(np.triu(linked))
    names = pd.Index([f"Module {module}" for module in nodes.index])
    edges = pd.DataFrame(
        {
            "source": names[source],
            "target": names[target],
            "interaction": "eigengene correlation",
            "correlation": correlation[source, target],
            "weight": strength[source, target],
            "sign": np.where(correlation[source, target] < 0, "negative", "positive"),
        }
    )
    if study.network:
        edges["network_edges"] = _edges_between(study, nodes.index)[source, target]

    words = {one: text for one, text in module_words(study).items() if one in nodes.index}
    crowded = count > MOST_CAPTIONS
    lines = [
        wrap(brief(words[one], 0) if crowded else words[one], 22, 3 if crowded else 4) if shown else [str(one)]
        for one, shown in zip(nodes.index, named, strict=True)
    ]
    size = np.where(named, round(_LABEL_SIZE * max(count / MOST_CAPTIONS, 1) ** 0.4), _LABEL_SIZE)
    radii = np.interp(nodes["size"].to_numpy(float), *np.transpose(styles.MODULE_SIZE.points)) / 2
    places = pack(
        radii,
        text_boxes(lines, size),
        strength * linked,
        gap=20 if crowded else 40,
        side=1,
        room=1 if crowded else 1.25,
    )
    nodes = nodes.assign(
        label=["\n".join(one) for one in lines], label_size=size, x=places.real.round(1), y=places.imag.round(1)
    )
    note = f"Each module is joined to the {LINKS_PER_MODULE} most like it, if they correlate by {WEAKEST_LINK} or more."
    note += f" Only {MOST_CAPTIONS} are named: the largest, and those with a term." * crowded
    return View(
        key="modules",
        title=titled(study, "modules"),
        study=study.id,
        nodes=nodes.set_axis(names).set_axis(distinct(nodes.columns), axis=1),
        edges=edges,
        styles=(styles.OVERVIEW,),
        names={"module": words},
        note=note * bool(study.eigengenes),
    )


def _worth_naming(modules: pd.DataFrame) -> np.ndarray:
    """Half of the names go to the largest modules. The rest go first to those that a term describes."""
    place = modules["size"].rank(method="first", ascending=False).to_numpy()
    described = modules.get("name_term", pd.Series(index=modules.index)).notna().to_numpy()
    return np.argsort(np.lexsort((place, ~described & (place > MOST_CAPTIONS / 2)))) < MOST_CAPTIONS


def _module_columns(study: Study) -> pd.DataFrame:
    table = study.module_table.rename(columns={"name": "module_name"}).dropna(axis=1, how="all")
    parts = [table.index.to_series().rename("module"), table]
    if not study.comparison and len(rows := significant_rows(study)):
        parts.append(rows.groupby("module").head(TOP_TERMS).groupby("module")["name"].agg(tuple).rename("top_terms"))
    if len(nested := study.submodule_table):
        parts.append(
            pd.Series(module_words(study))[nested.index].groupby(nested["module"]).agg(tuple).rename("submodules")
        )
    if study.regulators:
        parts.append(
            pd.Series([study.regulators.best(one) or None for one in table.index], table.index, object, "regulators")
        )
    if study.traits:
        for trait, found in study.traits.associations.set_index("module").groupby("trait", sort=False):
            parts += [found["effect"].rename(f"trait_{trait}"), found["p_adjusted"].rename(f"p_adjusted_{trait}")]
    if study.comparison:
        found = study.comparison.preservation
        found = found[found["found_in"] == study.comparison.conditions[0]].set_index("module")
        parts.append(found[["z_summary", "verdict"]].add_prefix("preservation_"))
    if study.preservation:
        parts.append(study.preservation.table.set_index("module")[["z_summary", "verdict"]].add_prefix("preservation_"))
    return pd.concat([part.reindex(table.index) for part in parts], axis=1).copy()  # as a few blocks, for many traits


def _edges_between(study: Study, modules: pd.Index) -> np.ndarray:
    """How many of the network's edges join each pair of modules. The last row and column stand for no module."""
    assert study.network
    counts = np.zeros((len(modules) + 1,) * 2, int)
    place = pd.Series(modules.get_indexer(study.genes["module"]), study.genes.index)
    np.add.at(counts, tuple(place[study.network.edges[end]].to_numpy() for end in ("source", "target")), 1)
    return counts + counts.T
