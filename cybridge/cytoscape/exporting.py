"""A view as a file for other programs."""

import math
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Unpack
from xml.sax.saxutils import quoteattr

import orjson
import pyarrow as pa

from cybridge import progress
from cybridge.analyses import Study, as_study
from cybridge.cytoscape.cx2 import to_cx2
from cybridge.cytoscape.cytoscape_js import to_cytoscape_js
from cybridge.errors import InputError
from cybridge.files import new_file
from cybridge.model.list_cells import joined
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.cytoscape import ViewOptions
from cybridge.options.keywords import ViewKeywords
from cybridge.views.catalogue import choose_view
from cybridge.views.columns import records, typed
from cybridge.views.gene_views import network_view
from cybridge.views.view import View

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MISSING = "\uffff"  # No text holds it, once `_NOT_XML` is replaced.


@takes(ViewOptions)
def export(study: Result, path: str | Path, **options: Unpack[ViewKeywords]) -> Path:
    """Write a view of a result as a file for other programs.

    GraphML and SIF are for further analysis, so they hold every edge of the gene network, however many.

    Parameters
    ----------
    study
        A study, or a network, modules or an enrichment alone.
    path
        A new file. Its ending gives the format: .graphml, .sif, .cyjs or .json (Cytoscape.js), or .cx2.

    Returns
    -------
    Path
        The file.

    References
    ----------
    docs/cytoscape.md describes the views and their columns.

    Examples
    --------
    >>> cb.export(cb.demo(top=300), "module_1.graphml", module=1).name
    'module_1.graphml'
    """
    chosen, study, path = ViewOptions.parse(options), as_study(study), Path(path).expanduser()
    if not (writer := _WRITERS.get(path.suffix.lower())):
        raise InputError(f"Cannot tell the format of {path.name!r}. End the name in {', '.join(_WRITERS)}.")
    view = choose_view(study, chosen)
    if (
        writer in (_graphml, _sif)
        and view.key == "network"
        and study.network
        and len(view.edges) < len(study.network.edges)
    ):
        view = network_view(study, len(study.network.edges))
    with new_file(path) as draft:
        draft.write_bytes(writer(view))
    progress.note(f"Wrote {path}: {view.size()}. {view.note}".strip())
    return path


def network_within(study: Study, size: int) -> bytes:
    """The gene network as CX2 of at most `size` bytes, thinned further by the usual rule until it fits."""
    view = network_view(study)
    while len(content := _cx2(view)) > size:
        if not (most := int(0.9 * len(view.edges) * size / len(content))):
            raise InputError(f"No part of this network fits in {size:,} bytes. Open network.cx2 as a file.")
        view = network_view(study, most)
    return content


def _cx2(view: View) -> bytes:
    return orjson.dumps(to_cx2(view))


def _graphml(view: View) -> bytes:
    """igraph has no whole numbers, no missing text or truth values, and numbers its nodes, so those are put right."""
    import igraph

    names = view.nodes.index
    ends = zip(names.get_indexer(view.edges["source"]), names.get_indexer(view.edges["target"]), strict=True)
    graph = igraph.Graph(len(names), list(ends), graph_attrs={"name": _xml_text(view.title)})
    tables = (view.nodes.reset_index(names="name"), view.edges.drop(columns=["source", "target"]))
    kinds = ["string"]
    for elements, table in zip((graph.vs, graph.es), tables, strict=True):
        for name, column in table.items():
            kind, cells, empty = typed(column)
            cells = joined(pa.array(cells)).to_pylist() if kind.startswith("list") else cells
            kinds.append("string" if kind.startswith("list") else kind.replace("integer", "int"))
            written, missing = (float, math.nan) if kind == "double" else (_xml_text, _MISSING)
            elements[_xml_text(name)] = [
                missing if gap else written(one) for one, gap in zip(cells, empty, strict=True)
            ]
    with tempfile.TemporaryFile() as file:
        graph.write_graphml(file)
        file.seek(0)
        text = file.read().decode()
    text = re.sub(rf'<data key="[^"]*">{_MISSING}</data>\s*', "", text)
    text = re.sub(r'attr\.type="\w+"', lambda _: f'attr.type="{kinds.pop(0)}"', text)
    ids = [quoteattr(_xml_text(name)) for name in names]
    return re.sub(r'( id=| source=| target=)"n(\d+)"', lambda found: found[1] + ids[int(found[2])], text).encode()


def _xml_text(value: object) -> str:
    if isinstance(value, int):
        return str(value).lower()
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", str(value))


def _sif(view: View) -> bytes:
    """With tabs, so that names may hold spaces. A node without edges gets a line of its own."""
    edges, names = view.edges, view.nodes.index
    lines = list(zip(edges["source"], edges["interaction"], edges["target"], strict=True))
    alone = [(name, "") for name in names[~(names.isin(edges["source"]) | names.isin(edges["target"]))]]
    return "".join("\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in line) + "\n" for line in lines + alone).encode()


def _cytoscape_js(view: View) -> bytes:
    """For `cy.json()`, and for Cytoscape Desktop, which reads all but the style."""
    drawn = to_cytoscape_js(view)
    column_types = {}  # Without them Desktop takes whole numbers for Double, which the style files do not match.
    for element, table in (("node", view.nodes.drop(columns=["x", "y"])), ("edge", view.edges)):
        types, rows = records(table)
        column_types[element] = [
            {"columnName": name, "type": kind.title()} for name, kind in types.items() if kind in ("integer", "long")
        ]
        for one, values in zip(drawn["elements"][f"{element}s"], rows, strict=True):
            own = {name: one["data"][name] for name in ("id", "source", "target") if name in one["data"]}
            one["data"] |= values | own
    whole = {"data": {"name": view.title}, "elements": drawn["elements"], "style": drawn["styles"][view.style.name]}
    return orjson.dumps(whole | {"columnTypes": column_types, "layout": {"name": "preset"}})


_WRITERS: dict[str, Callable[[View], bytes]] = {
    ".graphml": _graphml,
    ".sif": _sif,
    ".cyjs": _cytoscape_js,
    ".json": _cytoscape_js,
    ".cx2": _cx2,
}
