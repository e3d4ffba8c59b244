"""A running service's parts, as its routes see them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from flask import current_app, request

from cybridge.errors import InputError
from cybridge.files import short_name
from cybridge.options.service import ServeOptions
from cybridge.service.folder import DataFolder
from cybridge.service.guard import SHARE_PREFIX, apps_secret
from cybridge.service.jobs import Job, Jobs, keep_inputs
from cybridge.service.links import Links
from cybridge.service.pool import Pool
from cybridge.service.refusals import DiskFullError
from cybridge.service.uploads import Uploads
from cybridge.service.work import Operator

T = TypeVar("T")


@dataclass(frozen=True)
class Service:
    options: ServeOptions
    operator: Operator
    secret: str
    folder: DataFolder
    uploads: Uploads
    jobs: Jobs
    links: Links
    pool: Pool

    def address(self) -> str:
        """The service's root as the sender of this request reaches it."""
        return (self.options.public_url or request.host_url).rstrip("/")

    def url(self, path: str) -> str:
        return f"{self.address()}/k/{self.secret}{path}"

    def app_url(self, name: str) -> str:
        return f"{self.address()}/k/{apps_secret(self.secret)}/apps/{name}"

    def shared_url(self, token: str, name: str) -> str:
        return f"{self.address()}{SHARE_PREFIX}{token}/{quote(name)}"

    def submit(self, job: Job) -> None:
        """Queue a job, with its links. One that promises a link's address beforehand holds the token for it."""
        with self.folder.database.alone():
            try:
                self.jobs.add(job)
                self.links.start(job.id, job.request.get("tokens"))
            except DiskFullError:
                self.jobs.remove(job)
                raise
        self.pool.wake()

    def ask(self, function: Callable[[], T], said: list[str] | None = None) -> T:
        """Call `function` in a worker while the sender of this request waits."""
        return self.pool.ask(function, [] if said is None else said, _sender_has_gone())

    def wait(self, job: Job, seconds: float) -> None:
        self.pool.wait(job, seconds, _sender_has_gone())

    def require_go(self, options: Mapping[str, Any]) -> None:
        if self.operator.go_keywords(options) is None:
            raise InputError("GO terms need an organism. Choose one with `organism`, or give `gene_sets`.")


def _sender_has_gone() -> Callable[[], bool]:
    return request.environ["waitress.client_disconnected"]


def new_job(
    draft: Path,
    analysis: str,
    inputs: Mapping[str, list[Path]],
    options: Mapping[str, Any],
    title: str = "",
    **more: Any,
) -> Job:
    """The job for a draft folder. It is named by the option `title`, else `title`, else its main input."""
    main = next(iter(inputs.values()), [])
    title = options.get("title") or title or ", ".join(short_name(path.name) for path in main)
    asked = {"inputs": keep_inputs(draft, inputs), "options": dict(options), **more}
    return Job(id=draft.name, analysis=analysis, title=title, request=asked)


def service() -> Service:
    return current_app.extensions["cybridge"]
