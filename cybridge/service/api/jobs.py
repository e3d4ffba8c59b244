"""Starting, following and ending jobs."""

import functools
from pathlib import Path
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from cybridge.errors import InputError
from cybridge.files import short_name
from cybridge.genesets.pathways import DOWNLOADS
from cybridge.genesets.sources import listed_sources
from cybridge.options.analyses import GENE_SETS, Input
from cybridge.service import work
from cybridge.service.advice import remedies
from cybridge.service.api import responses
from cybridge.service.api.downloads import ZIP
from cybridge.service.api.parameters import ListOptions, WaitOptions
from cybridge.service.fields import body_fields, form_fields
from cybridge.service.jobs import Job
from cybridge.service.links import EVERYTHING, HIERARCHY, REPORT
from cybridge.service.offered import (
    FOLLOW_UPS,
    FROM_FILES,
    GO_INPUTS,
    JOB_OPTIONS,
    JOBS,
    PUSH_OPTIONS,
    GoChoice,
    checked,
    job_options,
    only,
    uploaded_inputs,
    uses_go,
)
from cybridge.service.refusals import MissingError
from cybridge.service.state import new_job, service

routes = Blueprint("jobs", __name__)


@routes.post("/analyses/<analysis>")
def start(analysis: str) -> ResponseReturnValue:
    if analysis not in FROM_FILES:
        raise MissingError(f"There is no analysis {analysis[:80]!r}. The analyses are: {', '.join(FROM_FILES)}.")
    return _start(analysis, None)


@routes.post(f"/jobs/<id>/<any({', '.join(FOLLOW_UPS)}):analysis>")
def follow_up(id: str, analysis: str) -> ResponseReturnValue:
    earlier = service().jobs.get(id)
    service().jobs.result(earlier)
    return _start(analysis, earlier)


def _start(analysis: str, earlier: Job | None) -> ResponseReturnValue:
    state = service()
    with state.jobs.draft() as draft, state.folder.draft() as sent:
        inputs, fields = _requested(analysis, sent)
        if earlier and uses_go(analysis, [*fields, *inputs]) and not ("organism" in fields or "annotations" in inputs):
            fields = only(earlier.request["options"], GoChoice.names()) | fields
            inputs |= only(state.jobs.inputs(earlier), GO_INPUTS) | inputs
        options = job_options(analysis, fields)
        if JOBS[analysis].go == "required" and GENE_SETS.name not in inputs:
            state.require_go(options | inputs)
        more: dict[str, Any] = {"title": _title_after(earlier, inputs), "of": earlier.id} if earlier else {}
        state.submit(job := new_job(draft, analysis, inputs, options, **more))
    shown = _show_job(job)
    return shown, 202, {"Location": shown["url"]}


def _requested(analysis: str, folder: Path) -> tuple[dict[str, list[Path]], dict[str, Any]]:
    """The request's files, and its other fields."""
    wanted = uploaded_inputs(analysis)
    fields = body_fields(JOB_OPTIONS[analysis], [one.name for one in wanted if one.many])
    given = {one: fields.pop(one.name, None) for one in wanted}
    if sets := listed_sources(given.get(GENE_SETS)):
        given[GENE_SETS] = [one for one in sets if one not in tuple(DOWNLOADS)]
        if names := [one for one in sets if one in tuple(DOWNLOADS)]:
            fields["pathways"] = [*listed_sources(fields.get("pathways")), *names]
    return {one.name: paths for one, value in given.items() if (paths := _paths(one, value, folder))}, fields


def _title_after(earlier: Job, inputs: dict[str, list[Path]]) -> str:
    """A follow-up has the title of its result, with the name of the matrix that it carries the result to."""
    return " in ".join([earlier.title, *(short_name(path.name) for path in inputs.get("matrix", ()))])


def _paths(wanted: Input, value: Any, folder: Path) -> list[Path]:
    """Where an input's files are. Each is named by an upload's id, or sent in the form and written under `folder`."""
    uploads = service().uploads
    paths: list[Path] = []
    for one in [] if value is None else value if wanted.many and isinstance(value, list) else [value]:
        if isinstance(one, FileStorage):
            own = folder / f"{wanted.name}-{len(paths)}"
            own.mkdir(parents=True)
            paths.append(uploads.receive(one, own))
        elif isinstance(one, str):
            paths.append(uploads.path(uploads.get(one)))
        else:
            raise InputError(f"{wanted.name!r} must be the id of an upload, or a file sent in a form.")
    if wanted.required and not paths:
        raise InputError(f"{wanted.name!r} is missing. Give an upload's id, or the file: curl -F {wanted.name}=@FILE")
    return paths


@routes.get("/jobs")
def list_jobs() -> ResponseReturnValue:
    limit = ListOptions.parse(form_fields(request.args, ListOptions)).limit
    return [_show_job(job) for job in service().jobs.analyses(limit)]


@routes.get("/jobs/<id>")
def get_job(id: str) -> ResponseReturnValue:
    state = service()
    job = state.jobs.get(id)
    if request.args and (seconds := WaitOptions.parse(form_fields(request.args, WaitOptions)).wait):
        state.wait(job, seconds)
        job = state.jobs.get(id)
    return _show_job(job)


@routes.post("/jobs/<id>/cancel")
def cancel(id: str) -> ResponseReturnValue:
    state = service()
    state.pool.cancel(state.jobs.get(id))
    return _show_job(state.jobs.get(id))


@routes.delete("/jobs/<id>")
def delete_job(id: str) -> ResponseReturnValue:
    service().pool.delete(service().jobs.get(id))
    return "", 204


@routes.post("/jobs/<id>/push")
def push(id: str) -> ResponseReturnValue:
    state = service()
    result = state.jobs.result(state.jobs.get(id))
    options = checked(PUSH_OPTIONS, body_fields(PUSH_OPTIONS)) | {"cytoscape_url": state.options.cytoscape_url}
    said: list[str] = []
    state.ask(functools.partial(work.push, result, options), said)
    return responses.Message(message=" ".join(said)).model_dump(exclude_defaults=True)


def _show_job(job: Job) -> dict[str, Any]:
    state = service()
    links = state.links.standing(job.id) if job.status == "complete" else {}

    def shared(name: str) -> str:
        return state.shared_url(links.get(name, links[EVERYTHING]).token, name)

    return responses.Job(
        **{name: value for name, value in vars(job).items() if name in responses.Job.model_fields},
        inputs={name: [Path(path).name for path in paths] for name, paths in job.request["inputs"].items()},
        options=job.request["options"],
        of=job.request.get("of"),
        remedies=[responses.Remedy(**one) for one in remedies([job.message, *job.warnings, *job.notes])],
        url=state.url(f"/api/v1/jobs/{job.id}"),
        files={name: shared(name) for name in job.outcome["files"]} if links else {},
        zip=shared(ZIP) if links else None,
        report=shared(REPORT) if links else None,
        figures=shared("figures") if links else None,
        hierarchy=shared(HIERARCHY) if links and "modules" in job.views else None,
        evaluation=job.outcome.get("evaluation"),
    ).model_dump()
