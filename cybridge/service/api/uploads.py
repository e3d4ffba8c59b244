"""Uploading files, and seeing how they are read."""

import functools
from dataclasses import asdict
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from cybridge.errors import InputError
from cybridge.options.base import Options
from cybridge.options.expression import ReadOptions
from cybridge.service import work
from cybridge.service.api import responses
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
    uploads = service().uploads
    matrix = uploads.path(uploads.get(id))
    fields = form_fields(request.args, ReadOptions)
    sheet = uploads.path(uploads.get(fields.pop("samples"))) if "samples" in fields else None
    reading = service().ask(functools.partial(work.read, matrix, sheet, checked(ReadOptions, fields)))
    return responses.Reading(**reading).model_dump()


def _show(upload: Upload) -> dict[str, Any]:
    url = service().url(f"/api/v1/uploads/{upload.id}")
    return responses.Upload(**asdict(upload), url=url, reading=f"{url}/reading").model_dump()
