"""A result's figures, drawn when they are asked for."""

import functools
import io
import json
import textwrap

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from cybridge.options.base import Options
from cybridge.service import previews, work
from cybridge.service.api import responses
from cybridge.service.api.downloads import shared
from cybridge.service.api.uploads import sheet_named_in
from cybridge.service.fields import form_fields
from cybridge.service.guard import SHARE_PREFIX
from cybridge.service.links import EVERYTHING
from cybridge.service.offered import FIGURE_OPTIONS, checked
from cybridge.service.refusals import MissingError
from cybridge.service.state import service
from cybridge.service.uploads import as_file_name

TYPES = {"pdf": "application/pdf", "svg": "image/svg+xml", "png": "image/png"}
NOTES = "Cybridge-Notes"

routes = Blueprint("figures", __name__)


@routes.get("/jobs/<id>/outline")
def outline(id: str) -> ResponseReturnValue:
    result = service().jobs.result(service().jobs.get(id))
    fields = form_fields(request.args, Options)
    sheet = sheet_named_in(fields)
    checked(Options, fields)
    return responses.Outline(**service().ask(functools.partial(previews.outline, result, sheet))).model_dump()


@routes.get("/jobs/<id>/figures/<name>.<format>")
def figure(id: str, name: str, format: str) -> ResponseReturnValue:
    state = service()
    job = state.jobs.get(id)
    result = state.jobs.result(job)
    if format not in TYPES:
        raise MissingError(f"There is no format {format[:80]!r}. The formats are: {', '.join(TYPES)}.")
    options = checked(FIGURE_OPTIONS, form_fields(request.args, FIGURE_OPTIONS))
    said: list[str] = []
    with state.folder.draft() as draft:
        path = draft / f"figure.{format}"
        state.ask(functools.partial(work.draw, result, name, path, options), said)
        drawn = io.BytesIO(path.read_bytes())
    words = [job.title, name, *([f"module {options['module']}"] if "module" in options else [])]
    file = as_file_name(f"{'-'.join(words)}.{format}")
    response = send_file(drawn, TYPES[format], as_attachment=True, download_name=file)
    response.headers[NOTES] = json.dumps([textwrap.shorten(text, 300) for text in said[:3]])  # proxies limit headers
    return response


@shared.get(f"{SHARE_PREFIX}<token>/figures/<name>.<format>")
def shared_figure(token: str, name: str, format: str) -> ResponseReturnValue:
    return figure(service().links.opening(token, EVERYTHING).job, name, format)
