"""A view as a file for other programs."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape, quoteattr

import orjson

from cybridge.analyses import Study, as_study
from cybridge.cytoscape.cx2 import to_cx2
from cybridge.cytoscape.cytoscape_js import to_cytoscape_js
from cybridge.errors import InputError
from cybridge.files import new_file
from cybridge.model.result import Result
from cybridge.options.base import takes
from cybridge.options.cytoscape import ViewOptions
from cybridge.views.catalogue import choose_view
from cybridge.views.columns import records
from cybridge.views.gene_views import network_view
from cybridge.views.view import View

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@takes(ViewOptions)
def export(study: Result, path: str | Path, **options: Any) -> Path:
    """Write a view as .graphml, .sif, .cyjs or .json (Cytoscape.js), or .cx2, by the suffix of `path`.

    GraphML and SIF are for further analysis, so they hold every edge of the gene network, however many.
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
    """Written as text, which is several times quicker and leaner than building a tree of elements."""
    quoted = {name: quoteattr(name) for name in view.nodes.index}
    ends = zip(view.edges["source"], view.edges["target"], strict=True)
    nodes, edges = (
        (f"id={name}" for name in quoted.values()),
        (f"source={quoted[a]} target={quoted[b]}" for a, b in ends),
    )
    tables = {"node": view.nodes.reset_index(names="name"), "edge": view.edges.drop(columns=["source", "target"])}
    declared, parts = [], []
    for (element, table), identities in zip(tables.items(), (nodes, edges), strict=True):
        types, rows = records(table)
        keys = {name: f"{element[0]}{number}" for number, name in enumerate(types)}
        for name, kind in types.items():
            kind = "string" if kind.startswith("list") else kind.replace("integer", "int")
            declared.append(f'<key id="{keys[name]}" for="{element}" attr.name={quoteattr(name)} attr.type="{kind}"/>')
        for identity, row in zip(identities, rows, strict=True):
            data = "".join([f'<data key="{keys[name]}">{_xml_text(value)}</data>' for name, value in row.items()])
            parts.append(f"<{element} {identity}>{data}</{element}>")
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        *declared,
        f'<graph id={quoteattr(view.title)} edgedefault="undirected">',
        *parts,
        "</graph>\n</graphml>\n",
    ]
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", "\n".join(lines)).encode()


def _xml_text(value: object) -> object:
    if isinstance(value, int | float):
        return str(value).lower() if isinstance(value, bool) else value
    return escape("|".join(map(str, value)) if isinstance(value, list) else str(value))


def _sif(view: View) -> bytes:
    """With tabs, so that names may hold spaces. A node without edges gets a line of its own."""
    edges, names = view.edges, view.nodes.index
    lines = list(zip(edges["source"], edges["interaction"], edges["target"], strict=True))
    alone = [(name, "") for name in names[~(names.isin(edges["source"]) | names.isin(edges["target"]))]]
    return "".join("\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in line) + "\n" for line in lines + alone).encode()


def _cytoscape_js(view: View) -> bytes:
    """For `cy.json()`, and for Cytoscape Desktop, which reads all but the style."""
    drawn = to_cytoscape_js(view)
    for element, table in (("nodes", view.nodes.drop(columns=["x", "y"])), ("edges", view.edges)):
        for one, values in zip(drawn["elements"][element], records(table)[1], strict=True):
            own = {name: one["data"][name] for name in ("id", "source", "target") if name in one["data"]}
            one["data"] |= values | own
    whole = {"data": {"name": view.title}, "elements": drawn["elements"], "style": drawn["styles"][view.style.name]}
    return orjson.dumps(whole | {"layout": {"name": "preset"}})


_WRITERS: dict[str, Callable[[View], bytes]] = {
    ".graphml": _graphml,
    ".sif": _sif,
    ".cyjs": _cytoscape_js,
    ".json": _cytoscape_js,
    ".cx2": _cx2,
}
