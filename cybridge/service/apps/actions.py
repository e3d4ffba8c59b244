"""A task's work, in a worker: the analysis, and then the actions that Cytoscape is to apply."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from cybridge import progress
from cybridge.analyses import Study, enrich
from cybridge.analyses.gene_sets import together
from cybridge.cytoscape import to_cx2
from cybridge.cytoscape.document import Document
from cybridge.cytoscape.hcx import hierarchy_cx2
from cybridge.errors import InputError
from cybridge.genesets import group_terms
from cybridge.model import keeps_warnings
from cybridge.options.go import TermOptions
from cybridge.reading import read_gene_list
from cybridge.service import hierarchy, work
from cybridge.service.apps.catalogue import APPS
from cybridge.service.apps.editing import Columns, Fill, with_attributes, with_columns
from cybridge.service.apps.sent import JOB, MODULE_COLUMNS, PREFIX, Sent, aspects_of
from cybridge.service.apps.tasks import SENT
from cybridge.service.jobs import Job
from cybridge.service.offered import only
from cybridge.service.refusals import MissingError
from cybridge.store.manifest import MANIFEST
from cybridge.views import module_colour, term_view
from cybridge.views.facts import module_words
from cybridge.wording import listed, plural

ACTIONS = "actions.json"
_COPY = " with modules"

_IN_SAMPLE = (
    "These modules may have been chosen with GO's help, and their analysis is not at hand, so the corrected p-values "
    "are likely too small. Run 'Find modules' here first for calibrated ones."
)


def run_task(operator: work.Operator, job: Job, folder: Path) -> tuple[str, dict[str, Any]]:
    """Write the task's actions into its folder, and give its summary and outcome."""
    study = _enrich(operator, job, folder) if job.app == "enrich" else work.analyse(operator, job, folder)
    _require_something(study, job)
    summary, outcome = work.keep(study, folder)
    # Cytoscape Web does not keep a task's message on screen, so the network's description tells all.
    told = [summary, study.source.get("reading", ""), *job.request["remarks"], *study.warnings]
    if job.app == "modules":
        networks = _with_modules(study, job, folder, told)
    elif job.app == "enrich":
        networks = [_terms(study, job, folder, told)]
    else:
        networks = _saved(folder / "result", dataclasses.replace(job, outcome=outcome).views)
        networks += [hierarchy_cx2(study, job.request["host"])] if len(study.module_table) else []
    _write(networks, job, job.id, told, folder)
    return summary, outcome


def open_task(job: Job, result: Path, folder: Path) -> None:
    """Write the actions that open the views in another job's `result`."""
    networks = _saved(result, job.request["views"])
    if "modules" in job.request["views"]:
        networks.append(hierarchy_cx2(hierarchy.load(result), job.request["host"]))
    _write(networks, job, job.request["of"], job.request["remarks"], folder)


def _write(networks: Sequence[Document], job: Job, source: str, told: Sequence[str], folder: Path) -> None:
    """`source` is the job whose result the `networks` show. A copy of the user's network keeps its description."""
    assert job.app
    text, marked = APPS[job.app].dialog.worded(" ".join(filter(None, told))), []
    for network in networks:
        attributes = aspects_of(network)["networkAttributes"][0]
        described = {"description": f"{attributes.get('description', '')} {text}".strip()}
        marked.append(
            with_attributes(
                network, {JOB: source} | ({"cybridge_modules": text} if PREFIX in attributes else described)
            )
        )
    actions: list[dict[str, Any]] = [{"action": "addNetworks", "data": marked}]
    if job.app == "enrich" or job.request["choices"].get("open_the_report"):
        actions.append({"action": "openURL", "data": {"url": job.request["report"], "target": None}})
    (folder / ACTIONS).write_bytes(orjson.dumps(actions))


def _require_something(study: Study, job: Job) -> None:
    """An empty result would look like a task that did nothing, but a failure shows its message."""
    if job.app == "network" and study.network and study.network.edges.empty:
        raise InputError(" ".join(["The network has no edges.", *study.warnings]))
    if job.app == "modules" and study.module_table.empty:
        raise InputError(" ".join(["There are no modules.", *study.warnings]))
    if job.app == "enrich" and study.enrichment and study.enrichment.terms.empty:
        raise InputError(
            " ".join([f"No {study.enrichment.noun} is significant.", *job.request["remarks"], *study.warnings])
        )


@keeps_warnings
def _enrich(operator: work.Operator, job: Job, folder: Path) -> Study:
    """Test against the genes of the analysis that the network came from, and its own modules with calibration."""
    options = job.request["options"]
    if job.request["of"]:
        origin = work.earlier_study(job, folder)
        if job.request["our_modules"] and _same_modules(origin, work.input_paths(job, folder)["lists"]):
            go = together(operator.go(job, folder), work.input_paths(job, folder).get("gene_sets"))
            assert go is not None and origin.expression and origin.modules
            annotations = go.annotate(origin.expression.identity)
            terms = enrich(origin.modules, annotations, **only(options, TermOptions.names()))
            params = origin.params | only(terms.params, TermOptions.names())
            modules = dataclasses.replace(origin.modules, naming=terms.naming)
            return dataclasses.replace(
                origin, annotations=annotations, modules=modules, enrichment=terms, params=params
            )
        background = folder / "inputs" / "background.txt"
        origin.genes.index.to_frame().to_csv(background, sep="\t", index=False)
        inputs = job.request["inputs"] | {"background": ["inputs/background.txt"]}
        job = dataclasses.replace(job, request=job.request | {"inputs": inputs})
    study = work.analyse(operator, job, folder)
    if job.request["our_modules"]:
        progress.warn(_IN_SAMPLE)
    return study


def _same_modules(study: Study, lists: Sequence[Path]) -> bool:
    """Whether each list, named by its module, is a part of that module of `study`."""
    if study.modules is None or study.comparison:
        return False
    labels = study.modules.labels.dropna().map(lambda module: str(int(module)))
    return all((labels.reindex(read_gene_list(path)) == path.stem).all() for path in lists)


def _saved(result: Path, views: Sequence[str]) -> list[Document]:
    """The study's first view leads, since that is the one Cytoscape shows. A genome-wide network would stall it."""
    try:
        first = orjson.loads((result / MANIFEST).read_bytes()).get("first_view")
        views = sorted(views, key=lambda view: view != first)
        return [orjson.loads((result / f"{view}.cx2").read_bytes()) for view in views]
    except (OSError, orjson.JSONDecodeError):
        raise MissingError("The analysis has been deleted, or its files are damaged. Run it again.") from None


def _terms(study: Study, job: Job, folder: Path, told: list[str]) -> Document:
    """Where all of a study's modules were tested together, the network has the terms of those whose nodes were sent."""
    sent = {Path(path).stem for path in job.request["inputs"]["lists"]}
    if not study.modules or len(sent) == len(study.module_table):
        return _saved(folder / "result", ["terms"])[0]
    assert study.enrichment and study.annotations
    whole = study.enrichment
    lists = {one: genes.tolist() for one, genes in study.modules.members().items() if str(one) in sent}
    rows = whole.table[whole.table["module"].isin(lists)].drop(columns="groups").reset_index(drop=True)
    options = TermOptions.parse(only(whole.params, TermOptions.names()))
    part = group_terms(rows, lists, study.annotations, options, whole.calibration)
    modules = f"{plural(len(lists), 'module')} {listed(lists, 20)}"
    if part.terms.empty:
        raise InputError(f"No {whole.noun} is significant in {modules}.")
    told[0] = f"The terms of {modules}, each tested whole. The report has all {len(study.module_table)} modules."
    return to_cx2(term_view(dataclasses.replace(study, enrichment=part)))


def _with_modules(study: Study, job: Job, folder: Path, told: list[str]) -> list[Document]:
    """A copy of the open network with the modules as columns, and the overview if asked for or if there is no copy."""
    choices, data = job.request["choices"], orjson.loads((folder / SENT).read_bytes())
    sent, copies = Sent.read(data), []
    try:
        if not (columns := _module_columns(study, sent, choices["gene_column"])).rows:
            raise InputError(f"None of its genes, as its column {choices['gene_column']!r} has them, is in a module.")
        fill = Fill(f"{sent.prefix}module", module_words(study)) if choices["colour_by_module"] else None
        marks = {"name": f"{sent.name.removesuffix(_COPY)}{_COPY}", PREFIX: sent.prefix}
        copies = [with_attributes(with_columns(data, columns, fill), marks)]
    except InputError as error:
        told.append(f"The open network could not be copied, so here are the modules alone. {error}")
    return copies + _saved(folder / "result", ["modules"] * (choices["open_the_overview"] or not copies))


def _module_columns(study: Study, sent: Sent, gene_column: str) -> Columns:
    genes = study.genes.dropna(subset="module")
    by_symbol = genes.dropna(subset="symbol").drop_duplicates("symbol", keep=False).set_index("symbol")
    known = by_symbol[["module", "membership"]].to_dict("index") | genes[["module", "membership"]].to_dict("index")
    names, rows = study.module_table["name"].dropna().to_dict(), {}
    for node, gene in sent.nodes.get(gene_column, pd.Series()).dropna().items():
        if found := known.get(str(gene).strip()):
            module = int(found["module"])
            cells = (module, names.get(module), module_colour(module), round(found["membership"], 4))
            named = zip(MODULE_COLUMNS, cells, strict=True)
            rows[node] = {sent.prefix + name: cell for name, cell in named if pd.notna(cell)}
    return Columns({sent.prefix + name: kind for name, kind in MODULE_COLUMNS.items()}, rows)
