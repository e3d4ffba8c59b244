"""What the service says about itself."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from cybridge.analyses.contrast import FEWEST_SAMPLES
from cybridge.service.api import openapi, responses
from cybridge.service.apps import APPS
from cybridge.service.state import service
from cybridge.version import __version__

routes = Blueprint("root", __name__)


@routes.get("/", strict_slashes=False)
def about() -> ResponseReturnValue:
    state = service()
    return responses.About(
        version=__version__,
        openapi=state.url("/api/v1/openapi.json"),
        go=state.operator.go_name,
        max_upload=state.options.max_upload,
        min_condition_size=FEWEST_SAMPLES,
        apps={app.title: state.app_url(name) for name, app in APPS.items()},
    ).model_dump()


@routes.get("/openapi.json")
def describe() -> ResponseReturnValue:
    return openapi.document(service().url("/api/v1"))
