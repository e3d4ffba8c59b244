"""Uploading files, and seeing how they are read."""

import functools
from dataclasses import asdict
from pathlib import Path
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from cybridge.errors import InputError
from cybridge.options.base import Options
from cybridge.service import previews
from cybridge.service.advice import remedies
from cybridge.service.api import responses
from cybridge.service.api.parameters import ReadingOptions
from cybridge.service.fields import body_fields, form_fields
from cybridge.service.offered import (
    checked,
)
from cybridge.service.state import service
from cybridge.service.uploads import Upload

routes = Blueprint("uploads", __name__)


@routes.post("/uploads")
def upload() -> ResponseReturnValue:
    fields = body_fields(Options) if request.mimetype == "multipart/form-data" else {}
    if list(fields) != ["file"] or not isinstance(fields["file"], FileStorage):
        raise InputError("Send one file in a form field named 'file', and nothing else: curl -F file=@liver.tsv")
    shown = _show(service().uploads.add(fields["file"]))
    return shown, 201, {"Location": shown["url"]}


@routes.get("/uploads")
def list_uploads() -> ResponseReturnValue:
    return [_show(one) for one in service().uploads.all()]


@routes.get("/uploads/<id>")
def get_upload(id: str) -> ResponseReturnValue:
    return _show(service().uploads.get(id))


@routes.delete("/uploads/<id>")
def delete_upload(id: str) -> ResponseReturnValue:
    service().uploads.delete(service().uploads.get(id))
    return "", 204


@routes.get("/uploads/<id>/reading")
def read_upload(id: str) -> ResponseReturnValue:
    matrix = service().uploads.path(service().uploads.get(id))
    fields = form_fields(request.args, ReadingOptions)
    sheet, options = sheet_named_in(fields), checked(ReadingOptions, fields)
    preset = options.pop("preset", ReadingOptions.preset)
    reading = service().ask(functools.partial(previews.reading, matrix, sheet, preset, options))
    said = [reading["summary"], reading["obstacle"] or "", reading["subject_doubt"] or "", *reading["warnings"]]
    return responses.Reading.model_validate(reading | {"remedies": remedies(said)}).model_dump()


@routes.post("/jobs/<id>/uploads")
def recall_inputs(id: str) -> ResponseReturnValue:
    inputs = service().jobs.inputs(service().jobs.get(id))
    return {name: [_show(service().uploads.recall(path)) for path in paths] for name, paths in inputs.items()}


def sheet_named_in(fields: dict[str, Any]) -> Path | None:
    """The upload whose id is the field `samples`, which is taken out."""
    uploads = service().uploads
    return uploads.path(uploads.get(fields.pop("samples"))) if "samples" in fields else None


def _show(upload: Upload) -> dict[str, Any]:
    url = service().url(f"/api/v1/uploads/{upload.id}")
    return responses.Upload(**asdict(upload), url=url, reading=f"{url}/reading").model_dump()
