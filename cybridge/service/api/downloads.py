"""A result's files, under the secret or under a link's token."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from flask import Blueprint, Response, send_file
from flask.typing import ResponseReturnValue

from cybridge.service.guard import SHARE_PREFIX
from cybridge.service.jobs import Job
from cybridge.service.links import EVERYTHING
from cybridge.service.refusals import MissingError
from cybridge.service.state import service
from cybridge.service.uploads import MEGABYTE, as_file_name

ZIP = "result.zip"
_TYPES = {".html": "text/html", ".json": "application/json", ".cx2": "application/json"}
_REPORT_POLICY = "sandbox allow-scripts allow-downloads; frame-ancestors 'none'"

routes = Blueprint("downloads", __name__)
shared = Blueprint("shared", __name__)


@routes.get("/jobs/<id>/files/<path:name>")
def get_file(id: str, name: str) -> ResponseReturnValue:
    return _send(result_file(service().jobs.get(id), name))


@routes.get("/jobs/<id>/zip")
def get_zip(id: str) -> ResponseReturnValue:
    job = service().jobs.get(id)
    service().jobs.result(job)
    name = f"{as_file_name(job.title)}-{job.analysis}"
    response = send_file(io.BytesIO(), "application/zip", as_attachment=True, download_name=f"{name}.zip")
    response.response = _zipped({f"{name}/{file}": result_file(job, file) for file in job.outcome["files"]})
    del response.content_length
    return response


@shared.get(f"{SHARE_PREFIX}<token>/{ZIP}")
def get_shared_zip(token: str) -> ResponseReturnValue:
    return get_zip(service().links.opening(token, EVERYTHING).job)


@shared.get(f"{SHARE_PREFIX}<token>/<path:name>")
def get_shared(token: str, name: str) -> ResponseReturnValue:
    link = service().links.opening(token, name)
    job = service().jobs.get(link.job)
    if link.file == name and (thinned := thinned_file(job, name)).exists():
        return _send(thinned)
    return _send(result_file(job, name))


def thinned_file(job: Job, name: str) -> Path:
    """Where the copy is kept that links give in place of a view that is too large for them."""
    return service().jobs.folder(job) / f"thinned-{name}"


def result_file(job: Job, name: str) -> Path:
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


class _Pipe(io.RawIOBase):
    """Holds what is written until it is taken."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        taken, self._parts = b"".join(self._parts), []
        return taken


def _zipped(files: Mapping[str, Path]) -> Iterator[bytes]:
    """An archive that is made as it is sent, so that a result can be rescued from a full disk."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for name, path in files.items():
            entry = zipfile.ZipInfo.from_file(path, name)
            entry.compress_type = zipfile.ZIP_DEFLATED
            with path.open("rb") as source, archive.open(entry, "w") as target:
                while block := source.read(MEGABYTE):
                    target.write(block)
                    yield pipe.take()
    yield pipe.take()
