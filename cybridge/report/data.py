"""What the page's scripts read: the genes, the tables column by column, and the views."""

from collections.abc import Iterable
from itertools import chain, pairwise
from typing import Any

import numpy as np
import orjson
import pandas as pd

from cybridge.analyses import Study
from cybridge.cytoscape import to_cytoscape_js
from cybridge.report.tables import Table
from cybridge.views import View, list_colours, module_colour

VIEW_NAMES = {"network": "Genes", "terms": "GO terms", "modules": "Modules"}
DIGITS = {"decimal": 6, "fine": 3, "percent": 3}  # As shown, or enough that rounding again changes nothing seen.
DAMPED_NOTE = "Edges and their weights come from damped correlations; pick a gene to see the plain ones beside them."


def page_data(study: Study, views: Iterable[View], tables: dict[str, Table]) -> str:
    """JSON that is safe inside a script element. Tables name a gene by its position in `study.genes`."""
    genes = study.genes.index
    data = {
        "title": study.title,
        "genes": {
            "ids": genes.tolist(),
            "names": study.identity.labels.tolist(),
        },
        "colours": _colours(study),
        "tables": {name: _table(table, genes) for name, table in tables.items()},
        "views": {view.key: _view(study, view) for view in views},
    }
    return orjson.dumps(data, option=orjson.OPT_SERIALIZE_NUMPY).replace(b"<", rb"\u003c").decode()


def _colours(study: Study) -> list[tuple[int | str, str]]:
    """Each module's colour by its number, and each list's by its name, which may be a number too, as text."""
    lists = list(study.enrichment.shares.columns) if study.enrichment else []
    colours = list_colours(lists, study.comparison.conditions if study.comparison else ())
    numbered = {*study.module_table.index, *(study.enrichment.table["module"] if study.enrichment else ())} - set(lists)
    return [*colours.items(), *((int(number), module_colour(number)) for number in sorted(numbered))]


def _view(study: Study, view: View) -> dict[str, Any]:
    damped = study.network and study.network.damped and "plain_spearman" in view.edges and len(view.edges)
    note = f"{view.note} {DAMPED_NOTE if damped else ''}".strip()
    name = "Terms" if view.key == "terms" and study.enrichment and study.enrichment.collections else None
    return {"name": name or VIEW_NAMES.get(view.key, view.title), "note": note, **to_cytoscape_js(view)}


def _table(table: Table, genes: pd.Index) -> dict[str, Any]:
    columns = [
        {"key": key, "label": label, "kind": kind, "values": _values(table.rows[key], kind, genes)}
        for key, (label, kind) in table.columns.items()
    ]
    return {"rows": len(table.rows), "columns": columns}


def _values(column: pd.Series, kind: str, genes: pd.Index) -> Any:
    if kind == "gene":
        return genes.get_indexer(column)
    if kind == "genes":
        places = genes.get_indexer(np.fromiter(chain.from_iterable(column), object))
        return [places[start:end] for start, end in pairwise([0, *np.cumsum(column.map(len))])]
    if kind in DIGITS:
        return column.to_numpy(float, na_value=np.nan).round(DIGITS[kind])
    if kind == "p":
        return np.ascontiguousarray(column.to_numpy(float, na_value=np.nan))
    return column.astype(object).where(column.notna(), None).tolist()
