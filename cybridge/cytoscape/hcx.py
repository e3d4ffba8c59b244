"""Modules as HCX, which the hierarchy viewer of Cytoscape Web draws as nested circles.

A click on a circle makes Web fetch that node's own network from the host that the hierarchy names, by NDEx's route.
"""

import math
from dataclasses import replace

import pandas as pd

from cybridge.analyses import Study
from cybridge.cytoscape.cx2 import to_cx2
from cybridge.cytoscape.document import Document, cx2_document, own_aspects
from cybridge.modules.result import lineage
from cybridge.views.hierarchy import KIND, ROOT, hierarchy_view, subsystem_view
from cybridge.views.layout import wrap

SCHEMA = "hierarchy_v0.1"
_SPACE = "\N{NO-BREAK SPACE}"
# Web breaks a circle's label at , and |, and puts a comma for each space that does not end a line.
_LOOK_ALIKES = str.maketrans({" ": _SPACE, ",": "\N{SINGLE LOW-9 QUOTATION MARK}", "|": "\N{BROKEN BAR}"})
_ROOT_RADIUS = 300  # pixels, on a laptop
_PACKED = 0.75  # the share of a circle that those within it cover
_SMALLEST_FONT = 6.5


def hierarchy_cx2(study: Study, host: str) -> Document:
    """The hierarchy. `host` must answer GET /v3/networks/NODE with `subsystem_cx2`."""
    view = hierarchy_view(study)
    assert study.modules
    labels, ids = _member_names(study), view.nodes.index
    members = {one: labels[genes.index].tolist() for one, genes in study.modules.ranked_genes.items()}
    members[ROOT] = [name for module in study.module_table.index for name in members[str(module)]]
    columns = {
        "HCX::isRoot": ids == ROOT,
        "HCX::memberNames": pd.Series(members),
        "HCX::interactionNetworkUUID": ids,
    }
    attributes = {
        "ndexSchema": SCHEMA,
        "HCX::modelFileCount": 2,
        "HCX::interactionNetworkUUID": ROOT,
        "HCX::interactionNetworkHost": f"{host}/v2",
    }
    note = "Cell View shows the modules as nested circles. Click one for its genes, and zoom in for its submodules."
    view = replace(view, nodes=view.nodes.assign(**columns), attributes=attributes, note=note)
    aspects = own_aspects(to_cx2(view, annotated=False))
    # The caption under a module's genes follows the style's mapping, and its circle follows the bypass.
    shown = ["All modules", *(circle_label(study, one) for one in ids[1:])]
    bypasses = [{"id": row, "v": {"NODE_LABEL": label}} for row, label in enumerate(shown)]
    editor = aspects.pop("visualEditorProperties")
    return cx2_document(aspects | {"nodeBypasses": bypasses, "visualEditorProperties": editor})


def circle_label(study: Study, module: str) -> str:
    """The id with the name, with the first hub, or alone: the longest that can be read in a circle of this size.

    Web fits 15 letters across a circle, or a shorter label as a whole. It hides a level's labels once the next is
    shown, so zooming does not help with one that is too small.
    """
    assert study.modules
    row, depth = study.modules.table.loc[module], len(lineage(module))
    radius = _ROOT_RADIUS * depth * math.sqrt(_PACKED**depth * row["size"] / study.module_table["size"].sum())
    letters = 2.3 * radius / _SMALLEST_FONT
    if letters >= 15 and pd.notna(row["name"]):
        # Web joins lines that have 13 letters or fewer together.
        return " ".join(line.center(7).translate(_LOOK_ALIKES) for line in (module, *wrap(row["name"], 19, 4)))
    with_hub = " ".join([module, *row["hubs"][:1]])
    short = with_hub if len(with_hub) <= min(letters, 15) else module
    return short.center(max(4, int(0.65 * min(letters, 15)))).translate(_LOOK_ALIKES)  # No larger than the names.


def _member_names(study: Study) -> pd.Series:
    """Each gene's symbol, with its id where several share one, since Web would take those for one gene."""
    labels = study.identity.labels
    return labels.mask(labels.duplicated(keep=False), labels + " (" + labels.index + ")").str.translate(_LOOK_ALIKES)


def subsystem_cx2(study: Study, node: str) -> Document:
    """The network of one node of the hierarchy, with a check box for each kind of edge. Web filters no nodes."""
    view = subsystem_view(study, node)
    aspects = own_aspects(to_cx2(view, annotated=False))  # Web draws none beside a hierarchy
    for one in aspects["nodes"]:  # Web moves a node that has a member's name to the place of that member's circle
        one["v"]["name"] += " "
    kinds = view.edges[KIND].unique()
    widget = {
        "widgetType": "checkboxes",
        "filterMode": "edge",
        "appliesTo": "edge",
        "attributeName": KIND,
        "label": "Edges",
        "mappingSource": "EDGE_LINE_COLOR",
        "filter": [{"predicate": "IS", "criterion": kind, "description": kind, "tooltip": kind} for kind in kinds],
    }
    return cx2_document(aspects | {"filterWidgets": [widget]})
