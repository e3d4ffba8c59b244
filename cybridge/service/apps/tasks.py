"""From what Cytoscape posts to a job, whose inputs are files like any other job's."""

import dataclasses
import time
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from cybridge.errors import InputError
from cybridge.options.expression import PrepareOptions, ReadOptions
from cybridge.service.apps.catalogue import APPS, EACH_MODULE, ListSource, MatrixSource, ModuleChoices, OpenChoices
from cybridge.service.apps.sent import JOB, PREFIX, STUDY, Sent
from cybridge.service.jobs import Job
from cybridge.service.links import REPORT, new_token
from cybridge.service.offered import GO_INPUTS, job_options, only
from cybridge.service.refusals import MissingError
from cybridge.service.state import new_job, service
from cybridge.service.uploads import as_file_name, safe_name

SENT = "sent.json"
MAX_LISTS = 500
_SPECIES = ("organism", "pathways", "reactome")
_UNASSIGNED = ("0", "grey", "gray")
_AS_WRITTEN = {"transpose": False, "header_line": 1, "id_column": "1", "decimal": "point"}


def new_task(name: str, body: dict[str, Any], draft: Path, scratch: Path) -> Job:
    """The job for a task of the app `name`, with its files in `draft`."""
    app = APPS[name]
    values, unknown = app.read(body.get("parameters") or {})
    choices = app.choices.parse(only(values, app.choices.names()))
    remarks = [f"The parameter {label[:80]!r} was ignored: remove the app and add it again." for label in unknown[:10]]
    if isinstance(choices, OpenChoices):
        opened = _finished(choices.analysis)
        report = service().report_url(opened.id) if choices.open_the_report else None
        job = new_job(draft, name, {}, {}, opened.title, of=opened.id, views=opened.views, report=report)
    else:
        sent, options = Sent.read(body.get("data")), job_options(app.analysis, only(values, app.options))
        if isinstance(choices, MatrixSource):
            inputs, implied = _matrix(sent, choices, scratch, remarks)
            job = new_job(draft, app.analysis, inputs, implied | options)
        else:
            assert isinstance(choices, ListSource)
            job = _enrichment(sent, choices, options, draft, scratch, remarks)
        if isinstance(choices, ModuleChoices):
            (draft / SENT).write_bytes(orjson.dumps(body.get("data")))
    request = job.request | {"choices": choices.as_dict(), "remarks": remarks}
    return dataclasses.replace(job, request=request, app=name, expires=expiry())


def expiry() -> float:
    return time.time() + 60 * service().options.task_minutes


def _finished(wanted: str) -> Job:
    finished = [job for job in service().jobs.analyses() if job.views]
    for job in finished:
        if wanted.casefold() in ("", job.id, job.title.casefold()):
            return job
    if not finished:
        raise MissingError("No analysis has finished yet. Run one on cybridge's page first.")
    raise MissingError(f"No finished analysis has the title or id {wanted[:80]!r}. cybridge's page lists them.")


def _origin(sent: Sent) -> Job | None:
    """The analysis of a matrix that the open network, or its modules, came from, if the service still has it."""
    jobs = [job for job in service().jobs.analyses() if job.status == "complete" and "matrix" in job.request["inputs"]]
    found = [job for job in jobs if job.id == sent.attributes.get(JOB)]
    found += [job for job in jobs if job.outcome["study"] == sent.attributes.get(STUDY)]
    return next(iter(found), None)


def _inputs_of(job: Job, *names: str) -> dict[str, list[Path]]:
    return only(service().jobs.inputs(job), names)


def _matrix(
    sent: Sent, source: MatrixSource, scratch: Path, remarks: list[str]
) -> tuple[dict[str, list[Path]], dict[str, Any]]:
    """The input files, and the options that go with them."""
    state = service()
    if source.uploaded_matrix:
        for upload in state.uploads.all():
            if upload.id == source.uploaded_matrix or upload.name == safe_name(source.uploaded_matrix):
                return {"matrix": [state.uploads.path(upload)]}, {}
        raise MissingError(
            f"No upload has the name or id {source.uploaded_matrix[:80]!r}. Upload the matrix on cybridge's page."
        )
    if STUDY in sent.attributes and not source.sample_columns:
        if not (origin := _origin(sent)):
            raise MissingError(
                "This network was made by cybridge, but this service does not have its matrix. Upload the matrix on "
                "cybridge's page and give its file name as 'Uploaded matrix', or name the 'Sample columns'."
            )
        remarks.append(f"The matrix is that of the analysis {origin.title!r}.")
        annotating = isinstance(source, ModuleChoices)
        inputs = _inputs_of(
            origin, "matrix", "samples", "probe_map", *("gene_sets", "regulators", *GO_INPUTS) * annotating
        )
        options = origin.request["options"]
        return inputs, only(options, [*ReadOptions.names(), *PrepareOptions.names(), *_SPECIES])
    values = sent.matrix(source.gene_column, source.sample_columns)
    remarks.append(f"Node columns taken as samples: {', '.join(values.columns)}.")
    path = scratch / as_file_name(f"{sent.name}.tsv")
    values.to_csv(path, sep="\t")
    return {"matrix": [path]}, _AS_WRITTEN | ({"keep_columns": list(values)} if source.sample_columns else {})


def _enrichment(
    sent: Sent, source: ListSource, options: dict[str, Any], draft: Path, scratch: Path, remarks: list[str]
) -> Job:
    genes, origin = sent.genes(source.gene_column), _origin(sent)
    if origin:
        options = only(origin.request["options"], _SPECIES) | options
    gene_sets = _inputs_of(origin, "gene_sets", *GO_INPUTS) if origin else {}
    if not gene_sets:
        service().require_go(options)
    lists, ours = {"selection": genes}, False
    if source.genes == EACH_MODULE:
        usual = f"{sent.attributes.get(PREFIX, '')}module"
        column = source.module_column or usual
        ours = column == usual and bool(sent.attributes.keys() & {STUDY, PREFIX})
        labels = sent.column(column, "Module column")
        lists = dict(list(genes.groupby(labels[~labels.str.lower().isin(_UNASSIGNED)])))
        if not 0 < len(lists) <= MAX_LISTS:
            raise InputError(
                f"The node column {column!r} holds {len(lists):,} modules, and 1 to {MAX_LISTS} can be tested. "
                "Run 'Find modules', or set 'Module column'."
            )
    inputs = {"lists": [_write(some, scratch / str(row), name) for row, (name, some) in enumerate(lists.items())]}
    if not origin and source.genes == EACH_MODULE:
        inputs["background"] = [_write(genes, scratch / "background", "background")]
    against = "the genes of the analysis" if origin else "the nodes sent" if len(inputs) > 1 else "all annotated genes"
    remarks.append(f"The background is {against}.")
    inputs |= gene_sets
    options = {"title": f"{sent.name}: {source.genes.lower()}"} | options
    token = new_token()
    report: dict[str, Any] = {"report": service().shared_url(token, REPORT), "report_token": token}
    return new_job(draft, "enrich", inputs, options, of=origin and origin.id, our_modules=ours, **report)


def _write(genes: pd.Series, folder: Path, name: str) -> Path:
    folder.mkdir()
    path = folder / as_file_name(f"{name}.txt")
    genes.to_frame("gene").to_csv(path, sep="\t", index=False)
    return path
