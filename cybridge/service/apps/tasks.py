"""From what Cytoscape posts to a job, whose inputs are files like any other job's."""

import dataclasses
import filecmp
import time
from pathlib import Path
from typing import Any

import orjson
import pandas as pd

from cybridge.errors import InputError
from cybridge.files import short_name
from cybridge.options.expression import PrepareOptions, ReadOptions
from cybridge.service import hierarchy
from cybridge.service.apps.catalogue import (
    APPS,
    EACH_MODULE,
    NO_COLUMNS,
    ListSource,
    MatrixSource,
    ModuleChoices,
    OpenChoices,
    Upload,
)
from cybridge.service.apps.sent import JOB, PREFIX, STUDY, Sent
from cybridge.service.jobs import Job
from cybridge.service.links import HIERARCHY, REPORT, new_token
from cybridge.service.offered import GO_INPUTS, job_options, only
from cybridge.service.refusals import MissingError
from cybridge.service.state import new_job, service
from cybridge.service.uploads import as_file_name, safe_name

SENT = "sent.json"
MAX_LISTS = 500
_LEAST_SAMPLES = 6  # Fewer numeric columns are scores, since no analysis could use them.
_SPECIES = ("organism", "pathways", "reactome")
_UNASSIGNED = ("0", "grey", "gray")
_AS_WRITTEN = {"transpose": False, "header_line": 1, "id_column": "1", "decimal": "point"}


def new_task(name: str, body: dict[str, Any], draft: Path, scratch: Path) -> Job:
    """The job for a task of the app `name`, with its files in `draft`."""
    app, state = APPS[name], service()
    values, unknown = app.dialog.read(body.get("parameters") or {})
    choices = app.choices.parse(only(values, app.choices.names()))
    remarks = [f"The parameter {label[:80]!r} was ignored: remove the app and add it again." for label in unknown[:10]]
    tokens = {REPORT: new_token(), HIERARCHY: new_token()}  # The task's actions hold these links' addresses.
    links = tokens
    if isinstance(choices, OpenChoices):
        opened = _finished(choices.analysis)
        job = new_job(draft, name, {}, {}, opened.title, of=opened.id, views=opened.views)
        links = {file: link.token for file, link in state.links.standing(opened.id).items()}
    else:
        options = job_options(app.analysis, only(values, values.keys() - app.choices.names()))
        sent = Sent.read(body.get("data"))
        if isinstance(choices, ListSource):
            job = _enrichment(sent, choices, options, draft, scratch, remarks)
        else:
            assert isinstance(choices, Upload)
            inputs, implied = _matrix(sent, choices, scratch, remarks)
            title = f"{short_name(inputs['matrix'][0].name)} ({app.title})"
            job = new_job(draft, app.analysis, inputs, {"title": title} | implied | options)
        if isinstance(choices, ModuleChoices):
            (draft / SENT).write_bytes(orjson.dumps(body.get("data")))
    addresses = {"report": state.shared_url(links[REPORT], REPORT), "host": hierarchy.host(links[HIERARCHY])}
    request = job.request | addresses | {"choices": choices.as_dict(), "remarks": remarks, "tokens": tokens}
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


def _origin(sent: Sent, matrix: bool = True) -> Job | None:
    """The analysis that the open network, or its modules, came from, if the service has it with its `matrix`."""
    jobs = [job for job in service().jobs.analyses() if job.status == "complete" and job.analysis != "enrich"]
    jobs = [job for job in jobs if "matrix" in job.request["inputs"] or not matrix]
    found = [job for job in jobs if job.id == sent.attributes.get(JOB)]
    found += [job for job in jobs if job.outcome["study"] == sent.attributes.get(STUDY)]
    return next(iter(found), None)


def _inputs_of(job: Job, *names: str) -> dict[str, list[Path]]:
    return only(service().jobs.inputs(job), names)


def _matrix(
    sent: Sent, source: Upload, scratch: Path, remarks: list[str]
) -> tuple[dict[str, list[Path]], dict[str, Any]]:
    """The input files, and the options that go with them."""
    if not isinstance(source, MatrixSource):
        return {"matrix": [_uploaded(source.uploaded_matrix)]}, {}
    if source.uploaded_matrix:
        path = _uploaded(source.uploaded_matrix)
        if source.sample_columns != NO_COLUMNS and _has_other_values(sent, source, path):
            raise InputError(
                f"'Uploaded matrix' names {path.name}, but this network has expression values of its own. Empty that "
                f"field to use them. To use the upload, type {NO_COLUMNS[0]} in 'Sample columns'."
            )
        return {"matrix": [path]}, {}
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


def _uploaded(wanted: str) -> Path:
    uploads = service().uploads
    for upload in uploads.all() if wanted else ():
        if upload.id == wanted or upload.name == safe_name(wanted):
            return uploads.path(upload)
    cause = f"No upload has the name or id {wanted[:80]!r}. " if wanted else ""
    raise MissingError(f"{cause}Upload the matrix on cybridge's page, and give its file name as 'Uploaded matrix'.")


def _has_other_values(sent: Sent, source: MatrixSource, upload: Path) -> bool:
    """Cytoscape keeps a field's text for the next network, so an upload's name may be left over from an earlier one."""
    if source.sample_columns:
        return True
    if STUDY not in sent.attributes:
        return len(sent.sample_columns(source.gene_column, ())) >= _LEAST_SAMPLES
    origin = _origin(sent)
    return origin is not None and not filecmp.cmp(_inputs_of(origin, "matrix")["matrix"][0], upload, shallow=False)


def _enrichment(
    sent: Sent, source: ListSource, options: dict[str, Any], draft: Path, scratch: Path, remarks: list[str]
) -> Job:
    genes, origin = sent.genes(source.gene_column), _origin(sent, matrix=False)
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
    return new_job(draft, "enrich", inputs, options, of=origin and origin.id, our_modules=ours)


def _write(genes: pd.Series, folder: Path, name: str) -> Path:
    folder.mkdir()
    path = folder / as_file_name(f"{name}.txt")
    genes.to_frame("gene").to_csv(path, sep="\t", index=False)
    return path
