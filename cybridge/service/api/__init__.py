"""The REST API."""

from flask import Blueprint

from cybridge.service.api import downloads, figures, jobs, root, sharing, uploads
from cybridge.service.api.downloads import shared

routes = Blueprint("api", __name__)
for part in (root, uploads, jobs, downloads, figures, sharing):
    routes.register_blueprint(part.routes)

__all__ = ["routes", "shared"]
