"""The ClueGO-style view: GO terms and gene sets, linked where they share genes."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cybridge.analyses import Study, as_study
from cybridge.errors import InputError
from cybridge.genesets import Enrichment
from cybridge.model.result import Result
from cybridge.views import styles
from cybridge.views.colours import group_colour, list_colours
from cybridge.views.columns import with_gaps
from cybridge.views.facts import labels, module_words, significant_rows, titled
from cybridge.views.layout import LETTER, ends, lay_out_terms, wrap
from cybridge.views.view import MOST_EDGES, Region, View, thinned
from cybridge.wording import count

SPACING = 92
SPACING_WITH_GENES = 78
MOST_GROUPS = 80
MOST_TERMS = 1500
_LABEL_SIZE = 10


def term_view(study: Result, genes: bool = False) -> View:
    """Grouped terms, each group under its leading term. With `genes`, also the terms' genes, as CluePedia has them."""
    study = as_study(study)
    if not (enrichment := study.enrichment):
        raise InputError("This result has no GO terms. Run it again with `organism`, or `ontology` and `annotations`.")
    nodes, notes = _terms(enrichment.terms.assign(url=enrichment.url(enrichment.terms["term"])), enrichment.noun)
    lists = [str(name) for name in enrichment.shares.columns]
    slices = [f"share_{place}" for place in range(1, len(lists) + 1)]
    nodes = nodes.join(enrichment.shares.reindex(nodes.index).fillna(0.0).round(4).set_axis(slices, axis=1))
    links = enrichment.links[
        enrichment.links["source"].isin(nodes.index) & enrichment.links["target"].isin(nodes.index)
    ]
    links = links.assign(kind="kappa", interaction="shares genes")
    edges, note = thinned(links, links["kappa"], MOST_EDGES, "links", "the highest kappa first")
    notes.append(note)
    region, groups = pd.factorize(nodes["group"], sort=True)
    leading = np.lexsort((nodes["p"], nodes["role"].isna(), region))[
        np.searchsorted(np.sort(region), range(len(groups)))
    ]
    if genes and len(nodes):
        nodes, edges, note = _with_genes(study, nodes, edges, dict(zip(lists, slices, strict=True)))
        region = groups.get_indexer(nodes["group"])
        notes.append(note)

    pairs = ends(nodes.index, edges)
    weight = edges["kappa"].fillna(0.2).to_numpy(float)
    module = pd.factorize(nodes["module"].iloc[leading])[0]
    captions = nodes["description"].iloc[leading].tolist()
    spacing = SPACING_WITH_GENES if genes else SPACING
    layout = lay_out_terms(region, pairs, weight, captions, leading, module, spacing)
    lines = [wrap(text, int(spacing / (_LABEL_SIZE * LETTER)), 3) for text in nodes["label"]]
    fitting = [min(int(spacing / (LETTER * max(map(len, one), default=1))), _LABEL_SIZE) for one in lines]
    for node, caption in zip(leading, layout.captions, strict=True):
        lines[node] = caption
    nodes = nodes.assign(
        label=["\n".join(one) for one in lines],
        label_size=np.maximum(layout.headlines, np.array(fitting, int)),
        layer=(layout.headlines > 0) * 1.0,
        x=layout.places.real.round(1),
        y=layout.places.imag.round(1),
    )

    colours = list_colours(lists, study.comparison.conditions if study.comparison else ())
    pies = replace(styles.PIES, pies=dict(zip(slices, colours.values(), strict=True)))
    words = {} if study.comparison else {str(module): text for module, text in module_words(study).items()}
    group_names = enrichment.groups.set_index("group")["name"]
    return View(
        key="terms with genes" if genes else "terms",
        title=_title(study, enrichment, genes),
        study=study.id,
        nodes=nodes,
        edges=edges.assign(span=np.where(region[pairs[0]] == region[pairs[1]], "within", "between")),
        styles=(pies, styles.GROUPS) if len(lists) > 1 and len(nodes) else (styles.GROUPS,),
        regions=tuple(replace(one, caption=()) for one in Region.all(layout, [*map(group_colour, groups)])),
        names={
            "group": {int(group): group_names[group] for group in groups},
            "slice_modules": {column: name for name, column in zip(lists, slices, strict=True) if name in words},
            "slices": {column: words.get(name, name) for name, column in zip(lists, slices, strict=True)},
        },
        attributes={"lists": lists},
        note=" ".join(filter(None, [enrichment.selection, *notes])),
    )


def _title(study: Study, enrichment: Enrichment, genes: bool) -> str:
    """Terms that have no study around them are told apart by the size of their lists."""
    what = enrichment.heading if enrichment.release else enrichment.heading.lower()
    if study.title == enrichment.heading and (sizes := enrichment.params.get("list_sizes")):
        what += f" of {count(sum(sizes.values()), 'gene')}"
    return titled(study, what + " and their genes" * genes)


def _terms(terms: pd.DataFrame, noun: str) -> tuple[pd.DataFrame, list[str]]:
    if not len(terms):
        note = f"No {noun} is significant."
    else:
        best = terms.groupby("group")["p"].min().nsmallest(MOST_GROUPS).index
        kept = terms[terms["group"].isin(best)].sort_values(["leading", "p"], ascending=[False, True], kind="stable")
        kept, note = kept.head(MOST_TERMS).sort_index(), ""
        if len(kept) < len(terms):
            note = (
                f"Thinned to the {len(kept):,} most significant of {len(terms):,} terms, in the "
                f"{len(best)} best groups. The result folder's enrichment.tsv has them all."
            )
        terms = kept
    nodes = terms.rename(columns={"name": "description"}).set_index("term", drop=False).rename_axis(None)
    return nodes.assign(
        label=nodes["description"],
        significance=-np.log10(nodes["p_adjusted"].to_numpy(float).clip(1e-300, 1)).round(3) + 0.0,
        role=pd.Series("leading", nodes.index).where(nodes["leading"].to_numpy(bool)),
    ), [note]


def _with_genes(
    study: Study, terms: pd.DataFrame, links: pd.DataFrame, slices: dict[str, str]
) -> tuple[pd.DataFrame, pd.DataFrame, str]:
    """Add each gene to the group of its best term, with an edge to each of its terms while there is room."""
    pairs = terms.sort_values("p", kind="stable")[["term", "group", "genes"]].explode("genes").dropna()
    pairs = pairs[~pairs["genes"].isin(terms.index)].reset_index(drop=True)
    rank, room = -pairs.groupby("genes").cumcount(), max(MOST_EDGES - len(links), MOST_EDGES // 4)
    pairs, note = thinned(pairs, rank, room, "gene-term edges", "each gene's most significant terms first")
    groups = pairs.groupby("genes", sort=False)["group"].first()
    names = labels(study, groups.index)
    genes = pd.DataFrame({"gene": groups.index, "label": names, "description": names, "group": groups, "role": "gene"})
    listed = significant_rows(study)[["module", "genes"]].explode("genes")
    member = pd.crosstab(listed["genes"].to_numpy(), listed["module"].astype(str).to_numpy()).clip(upper=1)
    genes = genes.join(member.rename(columns=slices).reindex(genes.index, columns=slices.values()).fillna(0) * 1.0)
    edges = pd.DataFrame({"source": pairs["genes"], "target": pairs["term"], "kind": "annotation"})
    edges = pd.concat([links, edges.assign(interaction="annotated to")], ignore_index=True)
    return pd.concat([with_gaps(terms), genes]), edges, note
