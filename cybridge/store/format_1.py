"""Opening the result folders of cybridge 0.1.0.

Their `study.json` is a tree of tagged values, and their tables are stored as today's are. They lack the genes' identity
and the design, which are rebuilt here, and their parameters hold more than options.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from typing import Any

import pandas as pd

from cybridge.analyses.study import PARTS, Study
from cybridge.model import Design, Genes, storage
from cybridge.model.result import option_values
from cybridge.modules.eigengenes import eigengenes
from cybridge.options.analyses import ANALYSES

Entries = dict[str, Any]


def read(files: storage.Files) -> Study:
    study = _decode(json.loads(files("study.json").read_bytes()), files, "study")
    parts = {name: part for name in (*PARTS, "eigengenes") if (part := study.pop(name, None))}
    for entries in (study, *parts.values()):
        entries["params"] = option_values(entries["params"])
    sheet, params = study.pop("samples"), study["params"]
    study["source"] = source(study["source"], params)
    if sheet is not None and params.get("traits"):
        params["traits"] = _trait_columns(params["traits"], sheet)
        parts["traits"]["params"]["traits"] = params["traits"]
    _add_identities(parts)
    if expression := parts.get("expression"):
        expression["design"] = Design(
            pd.DataFrame(index=expression["values"].columns) if sheet is None else sheet,
            condition=params.get("by"),
            subject=params.get("subject"),
            covariates=expression["params"].get("adjust", ()),
            traits=params.get("traits", ()),
        )
    for name in ("expression", "network", "modules", "enrichment"):
        parts.get(name, {})["source"] = study["source"]
    if annotations := parts.get("annotations"):
        annotations["source"] = annotations["params"].pop("files", {})
    if enrichment := parts.get("enrichment"):
        enrichment["release"] = enrichment["params"].pop("release")
    if comparison := parts.get("comparison"):
        genes = comparison["genes"]
        gained = (genes["degree_b"] - genes["degree_a"]).clip(-1, 1).map({1: "more", -1: "fewer"})
        genes["degree_change"] = gained.where(genes["hub_p_adjusted"] <= params["fdr"])
    if "modules" in parts:
        _upgrade_modules(parts)
    study["params"] = {name: params[name] for name in ANALYSES[study["command"]].options.names() if name in params}
    return Study(**study, **{name: PARTS[name](**entries) for name, entries in parts.items()})


def source(stored: Mapping[str, Any], params: Mapping[str, Any]) -> dict[str, Any]:
    """A result's source, of either format. In format 1, only the parameters say which sheet or layer was read."""
    return {"part": params.get("sheet") or params.get("layer"), **stored}


def _decode(value: Any, files: storage.Files, name: str) -> Any:
    match value:
        case {"type": "result", "fields": fields}:
            return {key: _decode(item, files, f"{name}.{key}") for key, item in fields.items()}
        case {"type": "dict", "items": items}:
            return {key: _decode(item, files, name) for key, item in items}
        case {"type": "tuple", "items": items}:
            return tuple(_decode(items, files, name))
        case {"type": "float", "text": text}:
            return float(text)
        case dict():
            return storage.read_table(value, files, name)
        case list():
            return [_decode(item, files, name) for item in value]
    return value


def _trait_columns(traits: tuple[str, ...], sheet: pd.DataFrame) -> tuple[str, ...]:
    """The columns behind traits such as `stage=II`."""
    return tuple(name for name in sheet if any(trait == name or trait.startswith(f"{name}=") for trait in traits))


def _add_identities(parts: dict[str, Entries]) -> None:
    known = None
    if expression := parts.get("expression"):
        known = expression["identity"] = Genes.of(expression["values"].index, expression.pop("symbols"))
    if annotations := parts.get("annotations"):
        symbols = annotations.pop("symbols")
        annotations["identity"] = Genes.of(symbols.index, symbols, known is not None and known.kind == "probe")
        known = (known or annotations["identity"]).renamed(annotations["identity"])
    ids = {
        "network": lambda network: network["genes"].index,
        "modules": lambda modules: modules["labels"].index,
        "enrichment": lambda enrichment: list(dict.fromkeys(chain.from_iterable(enrichment["table"]["genes"]))),
    }
    for name in ids.keys() & parts.keys():
        genes = Genes.of(ids[name](parts[name]), probes=known is not None and known.kind == "probe")
        parts[name]["identity"] = genes.renamed(known) if known else genes


def _upgrade_modules(parts: dict[str, Entries]) -> None:
    """Modules now hold their eigengenes and names, and had no submodules."""
    modules, fitted = parts["modules"], ("gamma", "semi_label_cutoff", "guided_metric")
    modules["fitted"] = {name: modules["params"].pop(name) for name in fitted if name in modules["params"]}
    modules["samples"], modules["graph_conductance"] = tuple(modules.pop("axes").index), modules.pop("conductance")
    if stored := parts.pop("eigengenes", None):
        unnested = eigengenes(stored["profiles"].T, pd.Series(dtype="Int64"))
        labels, table = modules["labels"].dropna(), stored["membership"]
        own = table.to_numpy()[table.index.get_indexer(labels.index), table.columns.get_indexer(labels)]
        modules["eigengenes"] = replace(unnested, **stored, own=pd.Series(own, labels.index, name="kme"))
    if comparison := parts.get("comparison"):
        table = comparison["preservation"]
        names = table[table["found_in"] == comparison["conditions"][0]].set_index("module")["name"]
    else:
        names = parts["enrichment"]["names"] if "enrichment" in parts else pd.Series(dtype=object)
    modules["naming"] = names.dropna().rename(index=str).to_frame("name")
