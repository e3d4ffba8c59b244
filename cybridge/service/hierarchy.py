"""The service as the host of a result's hierarchy, in the place of NDEx.

Cytoscape Web sends a signed-in user's NDEx token along, in the Authorization header. Nothing here reads it.
"""

import functools
import hmac
import time
from pathlib import Path
from urllib.parse import quote

import orjson
from flask import Blueprint, Response, redirect
from flask.typing import ResponseReturnValue

from cybridge import store
from cybridge.cytoscape.hcx import hierarchy_cx2, subsystem_cx2
from cybridge.errors import InputError
from cybridge.service.guard import SHARE_PREFIX
from cybridge.service.links import HIERARCHY, Link
from cybridge.service.refusals import MissingError
from cybridge.service.state import service

# Web measures the panel of circles once. Under any workspace's path, and with the right panel open, it has its final
# size by then, unless Web's editor loads late. The rest chooses Cell View and selects the root.
_OPENS = "{web}/cybridge?import={url}&left=closed&right=open&activeNetworkViewTab=1&selectednodes=0"

routes = Blueprint("hierarchy", __name__, url_prefix=SHARE_PREFIX)
load = functools.lru_cache(maxsize=1)(store.load)  # One click follows another, and a job's result never changes.


@routes.get(f"<token>/{HIERARCHY}")
def open_in_web(token: str) -> ResponseReturnValue:
    """The ?import= address passes through Cytoscape Web's server, so it holds a ticket that expires, not the token."""
    state = service()
    link = state.links.opening(token, HIERARCHY)
    _result(link)
    ticket = _ticket(state.links.standing(link.job)[HIERARCHY], int(time.time() + 60 * state.options.link_minutes))
    url = quote(state.shared_url(ticket, "hierarchy.cx2"), safe=":/")
    return redirect(_OPENS.format(web=state.options.cytoscape_web.rstrip("/"), url=url))


@routes.get("<job>.<int:expires>.<signature>/hierarchy.cx2")
def get_hierarchy(job: str, expires: int, signature: str) -> ResponseReturnValue:
    state = service()
    link, given = state.links.standing(job).get(HIERARCHY), f"{job}.{expires}.{signature}"
    if not (link and expires > time.time() and hmac.compare_digest(given.encode(), _ticket(link, expires).encode())):
        raise MissingError("This address has expired, or never was valid. Follow the link to the hierarchy again.")
    document = state.ask(functools.partial(_hierarchy, _result(link), host(link.token)))
    return Response(document, mimetype="application/json")


@routes.get("<token>/v3/networks/<node>")
def get_subsystem(token: str, node: str) -> ResponseReturnValue:
    state = service()
    result = _result(state.links.opening(token, HIERARCHY))
    return Response(state.ask(functools.partial(_subsystem, result, node)), mimetype="application/json")


def host(token: str) -> str:
    """The address under which a hierarchy finds its networks."""
    return service().shared_url(token, "").rstrip("/")


def _ticket(link: Link, expires: int) -> str:
    """It is signed with the link's token, and so is revoked with it."""
    return f"{link.job}.{expires}.{hmac.new(link.token.encode(), str(expires).encode(), 'sha256').hexdigest()[:32]}"


def _result(link: Link) -> Path:
    jobs = service().jobs
    job = jobs.get(link.job)
    result = jobs.result(job)
    if "modules" not in job.views:
        raise MissingError("This result has no modules, so it has no hierarchy.")
    return result


def _hierarchy(result: Path, address: str) -> bytes:
    return orjson.dumps(hierarchy_cx2(load(result), address))


def _subsystem(result: Path, node: str) -> bytes:
    try:
        return orjson.dumps(subsystem_cx2(load(result), node))
    except InputError as error:
        raise MissingError(str(error)) from None
