"""The Flask application: the routes behind their guard, and errors as JSON."""

from pathlib import Path

from flask import Blueprint, Flask, Response, jsonify, redirect, request, send_from_directory
from werkzeug import exceptions, wrappers

from cybridge.errors import CybridgeError
from cybridge.service import api, apps, hierarchy
from cybridge.service.advice import for_users, remedies
from cybridge.service.guard import PAGE, Guard, apps_secret
from cybridge.service.refusals import DiskFullError, is_disk_full, status_of
from cybridge.service.state import Service, service
from cybridge.service.uploads import MEGABYTE
from cybridge.service.worker import log

_PAGE = Path(__file__).with_name("page")
_PAGE_POLICY = "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
# Windows takes these from its registry, where they may be wrong, and with nosniff a browser then refuses the file.
_PAGE_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

page = Blueprint("page", __name__)


@page.get("/k/<secret>")
def _to_page(secret: str) -> wrappers.Response:
    return redirect(service().url("/"))


@page.get("/k/<secret>/")
@page.get(f"/k/<secret>{PAGE}/<name>")
@page.get(PAGE)
@page.get(f"{PAGE}/<name>")
def _page_file(secret: str = "", name: str = "index.html") -> Response:
    """The page keeps the secret that it was first opened with, and moves to the address without one."""
    response = send_from_directory(_PAGE, name, mimetype=_PAGE_TYPES.get(Path(name).suffix))
    response.headers["Content-Security-Policy"] = _PAGE_POLICY
    return response


def create_app(state: Service, guard: Guard) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.extensions["cybridge"] = state
    app.config["MAX_CONTENT_LENGTH"] = state.options.max_upload * MEGABYTE
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.merge_slashes = False
    guard.install(app)
    app.before_request(_check_length)
    prefix = f"/k/{state.secret}"
    app.register_blueprint(page)
    app.register_blueprint(api.routes, url_prefix=f"{prefix}/api/v1")
    app.register_blueprint(apps.routes, url_prefix=f"/k/{apps_secret(state.secret)}/apps")
    app.register_blueprint(apps.routes, url_prefix=f"{prefix}/apps", name="apps_under_the_secret")
    app.register_blueprint(api.shared)
    app.register_blueprint(hierarchy.routes)
    app.register_error_handler(Exception, _as_json)
    return app


def _check_length() -> None:
    if (request.content_length or 0) > service().options.max_upload * MEGABYTE:
        raise exceptions.RequestEntityTooLarge


def _as_json(error: Exception) -> Response:
    status, message = _explain(error)
    advised = remedies([message])
    response = jsonify(message=message, remedies=advised) if advised else jsonify(message=message)
    response.status_code = status
    if status == 429:
        response.headers["Retry-After"] = "5"
    if isinstance(error, exceptions.MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _explain(error: Exception) -> tuple[int, str]:
    if is_disk_full(error):
        error = DiskFullError()
    if isinstance(error, CybridgeError):
        return status_of(error), for_users(service().folder, str(error))
    if isinstance(error, exceptions.RequestEntityTooLarge):
        limit = (request.max_content_length or 0) / MEGABYTE
        return 413, (
            f"The request is larger than the limit of {limit:,.0f} MB, or has too many or too long fields. "
            "Send less, or ask the operator about --max-upload."
        )
    if isinstance(error, exceptions.NotFound):
        return 404, "Nothing is at this address. /api/v1/openapi.json, after the secret, lists what there is."
    if isinstance(error, exceptions.MethodNotAllowed):
        return 405, f"This address takes {', '.join(sorted(error.valid_methods or ()))}, not {request.method}."
    if isinstance(error, exceptions.HTTPException):
        return error.code or 500, error.description or error.name
    log.error("A request to %s failed.", request.endpoint, exc_info=error)
    return 500, "cybridge failed unexpectedly. The service's log has the details."
