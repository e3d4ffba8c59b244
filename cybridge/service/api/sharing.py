"""Making, listing and revoking the links to a job."""

import functools
import math
import time
from typing import Any
from urllib.parse import quote

from flask import Blueprint
from flask.typing import ResponseReturnValue

from cybridge.service import work
from cybridge.service.api import responses
from cybridge.service.api.downloads import ZIP, result_file, thinned_file
from cybridge.service.api.parameters import LinkOptions
from cybridge.service.apps import APPS
from cybridge.service.fields import body_fields
from cybridge.service.links import EVERYTHING, Link
from cybridge.service.refusals import ConflictError, MissingError
from cybridge.service.state import service

IMPORT_LIMIT = 10_000_000  # bytes that Cytoscape Web's ?import= accepts

routes = Blueprint("sharing", __name__)


@routes.post("/jobs/<id>/links")
def link(id: str) -> ResponseReturnValue:
    state = service()
    job = state.jobs.get(id)
    state.jobs.result(job)
    view = LinkOptions.parse(body_fields(LinkOptions)).view or [*job.views, "network"][0]
    path = result_file(job, f"{view}.cx2")
    note = ""
    if view == "network" and path.stat().st_size > IMPORT_LIMIT:
        note = "Cytoscape Web imports at most 10 MB from a link, so this one is thinned to fit, as its legend says."
        if not (thinned := thinned_file(job, path.name)).exists():
            state.ask(functools.partial(work.write_importable, path.parent, thinned, IMPORT_LIMIT))
    elif path.stat().st_size > IMPORT_LIMIT:
        raise ConflictError(
            f"{path.name} is over the 10 MB that Cytoscape Web imports from a link. "
            f"Use the app '{APPS['open'].title}' there, or download the file and open it."
        )
    shown = _show(state.links.add(job.id, path.name, time.time() + 60 * state.options.link_minutes))
    opens = f"{state.options.cytoscape_web.rstrip('/')}/?import={quote(shown['url'], safe=':/')}"
    return responses.ImportLink(**shown, cytoscape_web=opens, note=note).model_dump(), 201


@routes.get("/jobs/<id>/links")
def list_links(id: str) -> ResponseReturnValue:
    return [responses.Link(**_show(link)).model_dump() for link in _links(id)]


@routes.delete("/jobs/<id>/links")
def revoke_all(id: str) -> ResponseReturnValue:
    for link in _links(id):
        service().links.revoke(link)
    return "", 204


@routes.delete("/jobs/<id>/links/<token>")
def revoke(id: str, token: str) -> ResponseReturnValue:
    for link in _links(id):
        if link.token == token:
            service().links.revoke(link)
            return "", 204
    raise MissingError("This job has no such link. It may have expired, or been revoked already.")


def _links(id: str) -> list[Link]:
    return service().links.of(service().jobs.get(id).id)


def _show(link: Link) -> dict[str, Any]:
    return {
        "token": link.token,
        "reads": link.file,
        "url": service().shared_url(link.token, ZIP if link.file == EVERYTHING else link.file),
        "expires": None if link.expires == math.inf else link.expires,
    }
