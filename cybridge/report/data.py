"""What the page's scripts read: a short outline, and packs of the views, the findings and the modules' pages."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
import pandas as pd

from cybridge.analyses import Study
from cybridge.cytoscape.cytoscape_js import to_drawing
from cybridge.report.module_pages import pages_data
from cybridge.report.packing import DIGITS, pack, packed_column, packed_frame, packed_numbers, packed_texts
from cybridge.report.profiles import Profile, Profiles, compared_modules, module_label, module_names
from cybridge.report.tables import Table
from cybridge.views import View, list_colours, module_colour
from cybridge.views.gene_views import with_every_edge

MOST_DRAWN_EDGES = 60_000
VIEW_NAMES = {"network": "Genes", "terms": "GO terms", "modules": "Modules"}
DAMPED_NOTE = "Edges and their weights come from damped correlations; pick a gene to see the plain ones beside them."


@dataclass(frozen=True)
class PageData:
    """`outline` is JSON that is safe inside a script element. The first frame needs only that and the `first` pack."""

    outline: str
    first: dict[str, str]
    later: dict[str, str]


def page_data(study: Study, views: Iterable[View], tables: dict[str, Table], *, pages: bool) -> PageData:
    """With `pages`, each module has one."""
    drawn = {f"view-{place}": with_every_edge(study, view, MOST_DRAWN_EDGES) for place, view in enumerate(views)}
    with ThreadPoolExecutor(1) as compressor:
        packs = {name: pack(_drawing(view), compressor) for name, view in drawn.items() if len(view.nodes)}
        first = {name: packs.pop(name) for name in list(packs)[:1]}
        maker = Profiles(study) if pages else None
        profiles = maker.every() if maker else {}
        packs["findings"] = pack(_findings(study, tables, profiles), compressor)
        if maker:
            packs["pages"] = pack(pages_data(maker, profiles), compressor)
    outline = {"title": study.title, "views": [_view(study, view, name) for name, view in drawn.items()]}
    texts = ({name: packed.result() for name, packed in some.items()} for some in (first, packs))
    return PageData(orjson.dumps(outline).replace(b"<", rb"\u003c").decode(), *texts)


def _drawing(view: View) -> dict[str, Any]:
    """Edges differ in few ways but their ends, so each way is held and styled once, as one of the `kinds`."""
    drawn = to_drawing(view)
    edges = drawn["edges"]
    alike = edges.drop(columns=["source", "target"]).round(DIGITS["decimal"])
    kind = alike.groupby(list(alike), dropna=False, sort=False).ngroup()
    parts = {"nodes": drawn["nodes"].drop(columns="name"), "edges": edges[["source", "target"]].assign(kind=kind)}
    parts["kinds"] = alike[~kind.duplicated()]
    return drawn | {name: packed_frame(table, DIGITS["fine"]) for name, table in parts.items()}


def _view(study: Study, view: View, pack_name: str) -> dict[str, Any]:
    damped = study.network and study.network.damped and "plain_spearman" in view.edges and len(view.edges)
    name = "Terms" if view.key == "terms" and study.enrichment and study.enrichment.collections else None
    return {
        "key": view.key,
        "name": name or VIEW_NAMES.get(view.key, view.title),
        "note": f"{view.note} {DAMPED_NOTE if damped and not study.comparison else ''}".strip(),
        "pack": pack_name if len(view.nodes) else None,
    }


def _findings(study: Study, tables: dict[str, Table], profiles: Mapping[str, Profile]) -> dict[str, Any]:
    genes = study.genes.index
    lists = list(study.enrichment.shares.columns) if study.enrichment else []
    return {
        "genes": {"ids": genes.tolist(), "names": study.identity.labels.tolist()},
        "dropped": _dropped(study),
        "modules": _modules(study, profiles),
        "colours": list(list_colours(lists, study.comparison.conditions if study.comparison else ()).items()),
        "tables": {name: _table(table, genes) for name, table in tables.items()},
    }


def _dropped(study: Study) -> dict[str, Any]:
    table = pd.DataFrame(study.expression and study.expression.dropped, columns=["symbol", "step"])
    table = table[(study.genes.index.get_indexer(table.index) < 0) & ~table.index.duplicated()]
    names = table["symbol"].astype(object).where(table["symbol"].notna(), table.index.to_numpy(object))
    return {"ids": table.index.tolist(), "names": names.tolist(), "steps": packed_texts(table["step"])}


def _modules(study: Study, profiles: Mapping[str, Profile]) -> list[dict[str, Any]]:
    """Every module and submodule, with its genes in the order of their membership."""
    members = dict(study.modules.ranked_rows if study.modules else {})
    for one, own in compared_modules(study).items():
        unranked = study.genes.index.get_indexer(list(own)), np.full(len(own), np.nan)
        members[one] = (profiles[one].genes, profiles[one].membership) if one in profiles else unranked
    names, described = module_names(study), []
    for one, (genes, membership) in members.items():
        top = one.partition(".")[0]
        described.append(
            {
                "id": one,
                "label": module_label(study, one),
                "name": names.get(one),
                "colour": module_colour(int(top)) if top.isdecimal() else None,
                "genes": np.ascontiguousarray(genes),
                "membership": packed_numbers(membership, DIGITS["fine"]),
            }
        )
    return described


def _table(table: Table, genes: pd.Index) -> dict[str, Any]:
    columns = [
        {"key": key, "label": label, "kind": kind, "packed": packed_column(table.rows[key], kind, genes)}
        for key, (label, kind) in table.columns.items()
    ]
    return {"title": table.title, "pageTitle": table.page_title, "rows": len(table.rows), "columns": columns}
