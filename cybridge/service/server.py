"""Starting and stopping the service, on waitress."""

import contextlib
import functools
import ipaddress
import signal
import socket
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import platformdirs

from cybridge import progress
from cybridge.go import load_go
from cybridge.options.base import ComputeOptions, takes
from cybridge.options.service import ServeOptions
from cybridge.service import apps, work
from cybridge.service.advice import for_users
from cybridge.service.app import create_app
from cybridge.service.connections import http_server
from cybridge.service.folder import DataFolder
from cybridge.service.guard import SHARE_PREFIX, Guard, apps_secret
from cybridge.service.jobs import Job, Jobs
from cybridge.service.links import HIERARCHY, Links
from cybridge.service.pool import Pool, Work
from cybridge.service.refusals import ServiceError
from cybridge.service.saved import job_for
from cybridge.service.state import Service
from cybridge.service.uploads import Uploads

SAFE_SECRET_LENGTH = 16


@takes(ServeOptions)
def serve(
    data_dir: str | Path | None = None,
    go_source: Mapping[str, Any] | None = None,
    *,
    results: Sequence[str | Path] = (),
    **options: Any,
) -> None:
    """Run the service until Ctrl-C.

    Workers are spawned, so a script must make this call under `if __name__ == "__main__":`.

    Parameters
    ----------
    data_dir
        Where jobs, uploads and the secret are kept. The user's data folder if left out.
    go_source
        Keywords for `load_go`: the GO that applies unless a request names an organism.
    results
        Result folders to add as finished analyses, for Cytoscape Web. The service keeps a copy of each.
    """
    settings = ServeOptions.parse(options)
    operator = work.Operator(dict(go_source or {}), ComputeOptions(**settings.as_dict(ComputeOptions)))
    folder = DataFolder(Path(data_dir or platformdirs.user_data_path("cybridge") / "service"))
    with contextlib.closing(folder.database), _listen(settings) as listener:
        if operator.go_keywords({}):
            load_go(**operator.go_source)  # a wrong file shows now, and the workers find it cached
        secret = folder.secret(settings.secret)
        uploads, jobs = Uploads(folder, settings.max_upload), Jobs(folder, settings.max_queue)
        links = Links(folder.database, secret)

        def plan(job: Job) -> Work:
            return functools.partial(apps.run_task if job.app else work.run_job, operator, job, jobs.folder(job))

        with _handling(signal.SIGINT, signal.SIG_IGN):  # workers inherit this, and stay quiet at an early Ctrl-C
            pool = Pool(jobs, settings.workers, plan, work.warm_up, functools.partial(for_users, folder))
        terminate_as_interrupt = _handling(signal.SIGTERM, signal.default_int_handler)
        with contextlib.closing(pool), terminate_as_interrupt, contextlib.suppress(KeyboardInterrupt):
            state = Service(settings, operator, secret, folder, uploads, jobs, links, pool)
            added = [job_for(state, result) for result in results]
            guard = Guard.of(secret, settings)
            server = http_server(create_app(state, guard), guard, listener)
            _announce(state, added, *listener.getsockname()[:2])
            server.run()


def _listen(options: ServeOptions) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
        return socket.create_server((options.host, options.port), family=family)
    except OSError as error:
        raise ServiceError(
            f"The service cannot listen on {options.host}, port {options.port}: {error.strerror}. "
            "Choose another --port, or 0 for any that is free."
        ) from None


@contextlib.contextmanager
def _handling(number: signal.Signals, handler: Any) -> Iterator[None]:
    """Handle a signal differently for a while. Only the main thread can."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _announce(state: Service, added: Sequence[Job], host: str, port: int) -> None:
    address = ipaddress.ip_address(host)
    if not address.is_loopback:
        progress.warn(
            "Other computers can reach this service without encryption, so the secret and the data can be overheard. "
            "Keep it on 127.0.0.1 behind a TLS proxy, and name the proxy with --public-url."
        )
    if len(state.secret) < SAFE_SECRET_LENGTH:
        progress.warn(f"A secret of under {SAFE_SECRET_LENGTH} characters can be guessed. Set a longer --secret.")
    name = "localhost" if address.is_unspecified else f"[{host}]" if address.version == 6 else host
    root = (state.options.public_url or f"http://{name}:{port}").rstrip("/")
    base, for_apps = f"{root}/k/{state.secret}", f"{root}/k/{apps_secret(state.secret)}"
    lines = [
        f"cybridge is listening on port {port}, with its data in {state.folder.root}. Ctrl-C stops it.",
        f"Open in a browser:  {base}/",
        f"REST API:           {base}/api/v1/openapi.json",
        "Whoever has one of these two addresses can read and delete every analysis here.",
        "Paste into Cytoscape Web, under Apps > Manage Apps. These addresses only run the apps:",
        *(f"  {app.title:<19}{for_apps}/apps/{name}" for name, app in apps.APPS.items()),
    ]
    for job in added:
        if "modules" in job.views:
            token = state.links.standing(job.id)[HIERARCHY].token
            lines.append(f"The hierarchy of {job.title!r} in Cytoscape Web: {root}{SHARE_PREFIX}{token}/{HIERARCHY}")
    progress.note("\n".join(lines))
