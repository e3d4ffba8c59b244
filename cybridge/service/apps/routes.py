"""The six calls of the Service App protocol."""

import dataclasses
import functools
import time
from typing import Any

import orjson
from flask import Blueprint, Response
from flask.typing import ResponseReturnValue

from cybridge.errors import InputError
from cybridge.service.apps.actions import ACTIONS, open_task
from cybridge.service.apps.catalogue import APPS, App
from cybridge.service.apps.tasks import SENT, expiry, new_task
from cybridge.service.fields import json_object
from cybridge.service.jobs import Job
from cybridge.service.refusals import MissingError
from cybridge.service.state import service
from cybridge.version import __version__

MAX_BODY = 200  # megabytes: a network comes as JSON, which the server's own process parses
_STATUSES = {"queued": "submitted", "running": "processing", "complete": "complete"}

routes = Blueprint("apps", __name__)


@routes.get("/<name>")
def metadata(name: str) -> ResponseReturnValue:
    return _app(name).metadata()


@routes.get("/<name>/status")
def health(name: str) -> ResponseReturnValue:
    _app(name)
    return {"status": "ok", "version": __version__}


@routes.post("/<name>")
def submit(name: str) -> ResponseReturnValue:
    dialog, state = _app(name).dialog, service()
    with state.jobs.draft() as draft, state.folder.draft() as scratch:
        try:
            job = new_task(name, json_object(min(MAX_BODY, state.options.max_upload)), draft, scratch)
        except InputError as error:
            raise InputError(dialog.worded(str(error))) from None
        if name == "open":  # it only reads files, so it need not wait behind analyses
            result = state.jobs.result(state.jobs.get(job.request["of"]))
            state.ask(functools.partial(open_task, job, result, draft))
            job = dataclasses.replace(job, status="complete", progress=100, message="Opening", finished=time.time())
        state.submit(job)
    return {"id": job.id}, 202


@routes.get("/<name>/<id>/status")
def status(name: str, id: str) -> ResponseReturnValue:
    return _status(_task(name, id))


@routes.get("/<name>/<id>")
def result(name: str, id: str) -> ResponseReturnValue:
    job = _task(name, id)
    actions = orjson.Fragment((service().jobs.folder(job) / ACTIONS).read_bytes()) if job.status == "complete" else []
    return Response(orjson.dumps(_status(job) | {"result": actions}), mimetype="application/json")


@routes.delete("/<name>/<id>")
def delete(name: str, id: str) -> ResponseReturnValue:
    """Web sends this before it applies a result, and discards the result if it fails. So it never does.

    A task that made a result becomes one of the user's analyses, and the link to its report goes on working.
    """
    state = service()
    try:
        job = _task(name, id)
    except MissingError:
        return "", 204
    if job.outcome:
        state.jobs.update(job, app=None, expires=None)
        for file in (ACTIONS, SENT):
            (state.jobs.folder(job) / file).unlink(missing_ok=True)
    else:
        state.pool.delete(job)
    return "", 204


def _app(name: str) -> App:
    if name not in APPS:
        raise MissingError(f"There is no app {name[:80]!r}. The apps are: {', '.join(APPS)}.")
    return APPS[name]


def _task(name: str, id: str) -> Job:
    """The task, which lasts longer for having been asked about."""
    jobs = service().jobs
    job = jobs.get(id)
    if job.app != name:
        raise MissingError(f"This app has no task with the id {id[:80]!r}.")
    jobs.extend(job, expiry())
    return job


def _status(job: Job) -> dict[str, Any]:
    """Web polls until `progress` is 100, which a job's is when it has ended, in whatever way, and only then."""
    status, message = _STATUSES.get(job.status, "failed"), _app(job.app or "").dialog.worded(job.message)
    return {"id": job.id, "status": status, "progress": job.progress, "message": message}
