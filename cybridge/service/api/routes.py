"""The routes under /api/v1, and those that need a token in place of the secret."""

import functools
import hmac
import tempfile
import time
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Response, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from cybridge.errors import InputError
from cybridge.genesets.pathways import DOWNLOADS
from cybridge.genesets.sources import listed_sources
from cybridge.options.analyses import GENE_SETS, Input
from cybridge.options.base import Options
from cybridge.options.expression import ReadOptions
from cybridge.service import work
from cybridge.service.api import openapi, responses
from cybridge.service.api.parameters import LinkOptions, ListOptions, WaitOptions
from cybridge.service.apps import APPS
from cybridge.service.fields import body_fields, form_fields
from cybridge.service.guard import SHARE_PREFIX
from cybridge.service.jobs import Job
from cybridge.service.offered import (
    FOLLOW_UPS,
    FROM_FILES,
    JOB_OPTIONS,
    JOBS,
    PUSH_OPTIONS,
    checked,
    job_options,
    only,
    uploaded_inputs,
)
from cybridge.service.refusals import ConflictError, MissingError
from cybridge.service.state import new_job, service
from cybridge.service.uploads import Upload, safe_name
from cybridge.version import __version__

IMPORT_LIMIT = 10_000_000  # bytes that Cytoscape Web's ?import= accepts
_TYPES = {".html": "text/html", ".json": "application/json", ".cx2": "application/json"}
_REPORT_POLICY = "sandbox allow-scripts allow-downloads; frame-ancestors 'none'"

routes = Blueprint("api", __name__)
shared = Blueprint("shared", __name__)


@routes.get("/", strict_slashes=False)
def about() -> ResponseReturnValue:
    state = service()
    return responses.About(
        version=__version__,
        openapi=state.url("/api/v1/openapi.json"),
        go=state.operator.go_name,
        max_upload=state.options.max_upload,
        apps={app.title: state.url(f"/apps/{name}") for name, app in APPS.items()},
    ).model_dump()


@routes.get("/openapi.json")
def describe() -> ResponseReturnValue:
    return openapi.document(service().url("/api/v1"))


@routes.post("/uploads")
def upload() -> ResponseReturnValue:
    fields = body_fields(Options) if request.mimetype == "multipart/form-data" else {}
    if list(fields) != ["file"] or not isinstance(fields["file"], FileStorage):
        raise InputError("Send one file in a form field named 'file', and nothing else: curl -F file=@liver.tsv")
    shown = _show_upload(service().uploads.add(fields["file"]))
    return shown, 201, {"Location": shown["url"]}


@routes.get("/uploads")
def list_uploads() -> ResponseReturnValue:
    return [_show_upload(one) for one in service().uploads.all()]


@routes.get("/uploads/<id>")
def get_upload(id: str) -> ResponseReturnValue:
    return _show_upload(service().uploads.get(id))


@routes.delete("/uploads/<id>")
def delete_upload(id: str) -> ResponseReturnValue:
    service().uploads.delete(service().uploads.get(id))
    return "", 204


@routes.get("/uploads/<id>/reading")
def read_upload(id: str) -> ResponseReturnValue:
    uploads = service().uploads
    matrix = uploads.path(uploads.get(id))
    fields = form_fields(request.args, ReadOptions)
    sheet = uploads.path(uploads.get(fields.pop("samples"))) if "samples" in fields else None
    reading = service().pool.ask(functools.partial(work.read, matrix, sheet, checked(ReadOptions, fields)))
    return responses.Reading(**reading).model_dump()


@routes.post("/analyses/<analysis>")
def start(analysis: str) -> ResponseReturnValue:
    if analysis not in FROM_FILES:
        raise MissingError(f"There is no analysis {analysis[:80]!r}. The analyses are: {', '.join(FROM_FILES)}.")
    return _start(analysis, {})


@routes.post(f"/jobs/<id>/<any({', '.join(FOLLOW_UPS)}):analysis>")
def follow_up(id: str, analysis: str) -> ResponseReturnValue:
    job = service().jobs.get(id)
    service().jobs.result(job)
    return _start(analysis, only(job.request["options"], ["organism"]), title=job.title, of=job.id)


def _start(analysis: str, usual: dict[str, Any], **more: Any) -> ResponseReturnValue:
    state, wanted = service(), uploaded_inputs(analysis)
    with state.jobs.draft() as draft, state.folder.draft() as sent:
        fields = body_fields(JOB_OPTIONS[analysis], [one.name for one in wanted if one.many])
        given = {one: fields.pop(one.name, None) for one in wanted}
        if sets := listed_sources(given.get(GENE_SETS)):
            given[GENE_SETS] = [one for one in sets if one not in tuple(DOWNLOADS)]
            if names := [one for one in sets if one in tuple(DOWNLOADS)]:
                fields["pathways"] = [*listed_sources(fields.get("pathways")), *names]
        inputs = {one.name: paths for one, value in given.items() if (paths := _paths(one, value, sent))}
        options = job_options(analysis, usual | fields)
        if JOBS[analysis].go == "required" and GENE_SETS.name not in inputs:
            state.require_go(options)
        job = new_job(draft, analysis, inputs, options, **more)
        state.pool.submit(job)
    shown = _show_job(job)
    return shown, 202, {"Location": shown["url"]}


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
        state.pool.wait(job, seconds)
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


@routes.get("/jobs/<id>/files/<path:name>")
def get_file(id: str, name: str) -> ResponseReturnValue:
    return _send(_file(service().jobs.get(id), name))


@routes.get("/jobs/<id>/zip")
def get_zip(id: str) -> ResponseReturnValue:
    job = service().jobs.get(id)
    service().jobs.result(job)
    name = f"{safe_name(job.title)}-{job.analysis}"
    archive = tempfile.TemporaryFile(dir=service().folder.scratch)  # noqa: SIM115 (the server closes it once sent)
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        for file in job.outcome["files"]:
            zipped.write(_file(job, file), f"{name}/{file}")
    archive.seek(0)
    return send_file(archive, "application/zip", as_attachment=True, download_name=f"{name}.zip")


@routes.post("/jobs/<id>/push")
def push(id: str) -> ResponseReturnValue:
    state = service()
    result = state.jobs.result(state.jobs.get(id))
    options = checked(PUSH_OPTIONS, body_fields(PUSH_OPTIONS)) | {"cytoscape_url": state.options.cytoscape_url}
    said: list[str] = []
    state.pool.ask(functools.partial(work.push, result, options), said)
    return responses.Message(message=" ".join(said)).model_dump()


@routes.post("/jobs/<id>/links")
def link(id: str) -> ResponseReturnValue:
    state = service()
    job = state.jobs.get(id)
    state.jobs.result(job)
    view = LinkOptions.parse(body_fields(LinkOptions)).view or [*job.views, "network"][0]
    path = _file(job, f"{view}.cx2")
    note = ""
    if view == "network" and path.stat().st_size > IMPORT_LIMIT:
        note = "Cytoscape Web imports at most 10 MB from a link, so this one is thinned to fit, as its legend says."
        if not (thinned := _thinned(job, path.name)).exists():
            state.pool.ask(functools.partial(work.write_importable, path.parent, thinned, IMPORT_LIMIT))
    elif path.stat().st_size > IMPORT_LIMIT:
        raise ConflictError(
            f"{path.name} is over the 10 MB that Cytoscape Web imports from a link. "
            f"Use the app '{APPS['open'].title}' there, or download the file and open it."
        )
    expires = time.time() + 60 * state.options.link_minutes
    url = f"{state.address()}{SHARE_PREFIX}{state.jobs.share(job, path.name, expires)}/{path.name}"
    opens = f"{state.options.cytoscape_web.rstrip('/')}/?import={quote(url, safe=':/')}"
    return responses.Link(url=url, cytoscape_web=opens, expires=expires, note=note).model_dump(), 201


@shared.get(f"{SHARE_PREFIX}<token>/<name>")
def get_shared(token: str, name: str) -> ResponseReturnValue:
    job = service().jobs.shared(token, name)
    return _send(thinned if (thinned := _thinned(job, name)).exists() else _file(job, name))


@shared.get(f"{SHARE_PREFIX}<token>/<id>/report.html")
def get_report(token: str, id: str) -> ResponseReturnValue:
    if not hmac.compare_digest(token.encode(), service().report_token(id).encode()):
        raise MissingError("This link is no longer valid, or never was. Open the report from the service's page.")
    return _send(_file(service().jobs.get(id), "report.html"))


def _thinned(job: Job, name: str) -> Path:
    """Where the copy is kept that links give in place of a view that is too large for them."""
    return service().jobs.folder(job) / f"thinned-{name}"


def _file(job: Job, name: str) -> Path:
    path = service().jobs.result(job) / name
    if name not in job.outcome["files"]:
        raise MissingError(f"The result has no file {name[:80]!r}. It has: {', '.join(job.outcome['files'])}.")
    if not path.is_file():
        raise MissingError(f"{name} has been removed from the service's data folder. Run the analysis again.")
    return path


def _send(path: Path) -> Response:
    """Result files hold users' text, so none runs with the service's origin, and only the report runs at all."""
    kind = _TYPES.get(path.suffix)
    response = send_file(path, kind or "application/octet-stream", as_attachment=not kind, conditional=False)
    if path.suffix == ".html":
        response.headers["Content-Security-Policy"] = _REPORT_POLICY
    return response


def _show_upload(upload: Upload) -> dict[str, Any]:
    url = service().url(f"/api/v1/uploads/{upload.id}")
    return responses.Upload(**asdict(upload), url=url, reading=f"{url}/reading").model_dump()


def _show_job(job: Job) -> dict[str, Any]:
    state = service()
    url = state.url(f"/api/v1/jobs/{job.id}")
    return responses.Job(
        **{name: value for name, value in vars(job).items() if name in responses.Job.model_fields},
        inputs={name: [Path(path).name for path in paths] for name, paths in job.request["inputs"].items()},
        options=job.request["options"],
        url=url,
        files={name: f"{url}/files/{name}" for name in job.outcome.get("files", ())},
        zip=f"{url}/zip" if job.status == "complete" else None,
        report=state.report_url(job.id) if job.status == "complete" else None,
        evaluation=job.outcome.get("evaluation"),
    ).model_dump()
