"""What stands between a web page that the user happens to visit and the user's data."""

import hmac
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import Flask, Response, request

from cybridge.options.service import ServeOptions
from cybridge.service.refusals import ForbiddenError

SHARE_PREFIX = "/share/"
PAGE = "/page"  # the page's own files, which hold no data

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Content-Type",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}
_AS_NDEX = {"Access-Control-Allow-Headers": "Content-Type, Authorization"}  # for the host of a hierarchy


def origin_of(url: str) -> str:
    """The origin of `url` as a browser writes it."""
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc}".removesuffix({"http": ":80", "https": ":443"}[parts.scheme])


def apps_secret(secret: str) -> str:
    """The secret in the apps' addresses, which Cytoscape stores and shows. It opens nothing but the apps."""
    return hmac.new(secret.encode(), b"apps", "sha256").hexdigest()[:32]


@dataclass(frozen=True)
class Guard:
    """Checks Host (against DNS rebinding), Origin (against other sites' scripts and forms) and the secret."""

    secret: str
    hosts: frozenset[str]
    origins: frozenset[str]

    @classmethod
    def of(cls, secret: str, options: ServeOptions) -> "Guard":
        public = [options.public_url] if options.public_url else []
        hosts = {"localhost", "127.0.0.1", "::1", options.host.lower()} - {"0.0.0.0", "::"}
        hosts |= {urlsplit(url).hostname or "" for url in public}
        return cls(secret, frozenset(hosts), frozenset(map(origin_of, [options.cytoscape_web, *public])))

    def knows_secret(self, path: str) -> bool:
        """Whether `path` holds a secret that opens it."""
        given = re.match(r"/k/([^/]*)(/apps/)?", path)
        if given is None:
            return False
        known = [self.secret, apps_secret(self.secret)] if given[2] else [self.secret]
        return any(hmac.compare_digest(given[1].encode(errors="replace"), one.encode()) for one in known)

    def install(self, app: Flask) -> None:
        app.before_request(self._admit)
        app.after_request(self._add_headers)

    def _origin_allowed(self) -> bool:
        return request.origin in self.origins or request.origin == f"http://{request.host}"

    def _host_allowed(self) -> bool:
        name = re.fullmatch(r"\[?(.*?)\]?(:\d+)?", request.headers.get("Host", "").lower())
        return name is not None and name[1] in self.hosts

    def _admit(self) -> Response | None:
        if not self._host_allowed():
            raise ForbiddenError(
                "This service does not answer to that host name. Use the address that it printed when it started; "
                "its operator can add a name with --public-url."
            )
        if request.origin is not None:
            if not self._origin_allowed():
                raise ForbiddenError("Requests from that origin are not allowed: only this service's and Cytoscape's.")
            if request.method == "OPTIONS":  # on any path, or the browser would hide the error that follows
                more = _AS_NDEX if request.path.startswith(SHARE_PREFIX) else {}
                return Response(status=200, headers=_PREFLIGHT | more)
        if not (self.knows_secret(request.path) or f"{request.path}/".startswith((SHARE_PREFIX, f"{PAGE}/"))):
            raise ForbiddenError(
                "This address lacks the service's secret. Use the one that 'cybridge serve' printed, with /k/ in it."
            )
        return None

    def _add_headers(self, response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        response.headers["Cache-Control"] = "no-store"
        response.vary.add("Origin")
        if self._host_allowed() and self._origin_allowed():
            response.access_control_allow_origin = request.origin
        return response
