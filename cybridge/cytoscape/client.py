"""Requests to Cytoscape Desktop's CyREST, through py4cytoscape.

Left alone, py4cytoscape waits without limit, sends a POST again after a dropped connection, turns to the public
Jupyter-Bridge when nothing answers, and logs whole networks to ./logs. It has no setting for the first two, so
while cybridge calls it, its one function that touches the network is `Cytoscape.send`, and its log is off.
"""

import io
import os
import re
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import psutil

from cybridge.cache import cache_folder
from cybridge.errors import CytoscapeAbsent, CytoscapeError, InputError
from cybridge.options.cytoscape import DEFAULT_URL, ConnectionOptions

URL_VARIABLE = "CYBRIDGE_CYTOSCAPE_URL"
OLDEST = (3, 10)
FIRST_WITH_PIES = (3, 10, 2)
PROBE_SECONDS = 3.0
CALL_SECONDS = 8.0
SLOW_SECONDS = 120.0
DRAW_SECONDS = 900.0
WATCH_SECONDS = 2.0
_one_at_a_time = threading.Lock()


class NoAnswer(CytoscapeError):
    """The request may have arrived, but no answer came."""


class Refusal(CytoscapeError):
    """Cytoscape answered with an error."""

    def __init__(self, message: str, status: int = 500) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Cytoscape:
    """A Cytoscape that has answered, and is recent enough."""

    url: str
    bridged: bool = False
    version: tuple[int, ...] = ()

    @classmethod
    def connect(cls, options: ConnectionOptions) -> "Cytoscape":
        probe = cls(_address(options), options.jupyter_bridge)
        try:
            text = probe.send("GET", f"{probe.url}/version", PROBE_SECONDS).json()["cytoscapeVersion"]
            version = tuple(map(int, re.findall(r"\d+", text)[:3]))
        except (Refusal, ValueError, KeyError, TypeError) as error:
            if isinstance(error, Refusal) and error.status == 503:
                raise CytoscapeError("Cytoscape is still starting. Try again when its window is ready.") from None
            raise CytoscapeError(f"What answers at {probe.url} is not Cytoscape. Check `cytoscape_url`.") from None
        if version < OLDEST:
            raise CytoscapeError(f"Cytoscape {text} is too old to read CX2. Install 3.10 or later from cytoscape.org.")
        return cls(probe.url, probe.bridged, version)

    @property
    def draws_pies(self) -> bool:
        return self.version >= FIRST_WITH_PIES

    def call(self, method: str, path: str, body: Any = None, seconds: float | None = None, **query: str) -> Any:
        """The answer's JSON, or else its text. The request is sent once, and given `seconds` to answer."""
        with _py4cytoscape(partial(self.send, seconds=seconds or CALL_SECONDS)) as commands:
            content = {"body": body} if method in ("POST", "PUT") else {}
            request = getattr(commands, f"cyrest_{method.lower()}")
            return request(path, query, base_url=self.url, require_json=False, **content)

    def send(self, method: str, url: str, seconds: float, params: Any = None, json: Any = None, **_: Any) -> Any:
        """One exchange. One that may take longer than an ordinary call goes on only while Cytoscape is alive."""
        exchange = partial(self._exchange, method, url, seconds, params, json)
        if self.bridged or seconds <= CALL_SECONDS:
            return exchange()
        answer = _in_background(exchange)
        while not wait([answer], WATCH_SECONDS).done:
            try:
                self._exchange("GET", f"{self.url}/version", PROBE_SECONDS)
            except NoAnswer:
                if not answer.done():
                    raise
        return answer.result()

    def _exchange(self, method: str, url: str, seconds: float, params: Any = None, json: Any = None) -> Any:
        """One HTTP exchange, with no proxy and no second try. It raises only cybridge's errors."""
        import orjson
        import requests
        from urllib3.exceptions import ConnectTimeoutError

        headers = {"Content-Type": "application/json"}
        try:
            if self.bridged:
                bridge = _import_py4cytoscape().py4cytoscape_notebook.do_request_jupyter_bridge
                response = bridge(method, url, params=params, json=json, headers=headers)
            else:
                with requests.Session() as session:
                    session.trust_env = False
                    # As a stream, so that on a slow line the time limit holds for each block and not for the whole.
                    body = None if json is None else io.BytesIO(orjson.dumps(json))
                    response = session.request(
                        method, url, params, body, headers, timeout=seconds, allow_redirects=False
                    )
        except requests.RequestException as error:
            # urllib3 counts a refused connection and an unknown host among its connection time-outs.
            if error.args and isinstance(getattr(error.args[0], "reason", None), ConnectTimeoutError):
                raise CytoscapeAbsent(
                    f"No Cytoscape answers at {self.url}. Start Cytoscape Desktop, or give its address with "
                    "`cytoscape_url`."
                ) from None
            what = (
                f"did not answer within {seconds:.0f} s"
                if isinstance(error, requests.Timeout)
                else "dropped the connection"
            )
            raise NoAnswer(f"Cytoscape at {self.url} {what}. Close any dialog that it shows, or restart it.") from None
        if response.status_code >= 300:
            try:
                reason = str(response.json()["errors"][0]["message"])[:300]
            except (ValueError, LookupError, TypeError):
                reason = "no reason given"
            request = f"{method} {url.removeprefix(self.url)}"
            raise Refusal(f"Cytoscape refused {request} ({response.status_code}): {reason}", response.status_code)
        return response

    def networks(self, column: str, value: str, seconds: float | None = None) -> list[int]:
        """The networks whose attribute `column` is `value`, oldest first."""
        return sorted(self.call("GET", "networks", seconds=seconds, column=column, query=value))

    def views(self, network: int) -> list[int]:
        try:
            return self.call("GET", f"networks/{network}/views")
        except Refusal as error:
            if error.status != 404:
                raise
            return []

    def attributes(self, network: int) -> dict[str, Any]:
        return self.call("GET", f"networks/{network}/tables/defaultnetwork/rows")[0]

    def annotations(self, network: int) -> list[dict[str, str]]:
        """Those of the network's first view."""
        wheres = [{"view": f"SUID:{view}"} for view in self.views(network)[:1]]
        return [
            one
            for where in wheres
            for one in self.call("POST", "commands/annotation/list", where, SLOW_SECONDS)["data"]
        ]

    def style_titles(self, network: int) -> set[str]:
        return {
            self.call("GET", f"networks/{network}/views/{view}/currentStyle")["title"] for view in self.views(network)
        }


def is_users_own(options: ConnectionOptions) -> bool:
    """Whether the user chose the address, or runs what listens at the usual one. On a server, a colleague may."""
    if options.cytoscape_url or options.jupyter_bridge or os.environ.get(URL_VARIABLE):
        return True
    port, user = urlsplit(DEFAULT_URL).port, psutil.Process().username()
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            sockets = process.net_connections("tcp") if process.username() == user else []
            if any(one.status == psutil.CONN_LISTEN and one.laddr.port == port for one in sockets):
                return True
    return False


def _in_background(work: Callable[[], Any]) -> Future[Any]:
    """Unlike an executor's thread, this one does not keep the process from ending."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def _address(options: ConnectionOptions) -> str:
    given = (options.cytoscape_url or os.environ.get(URL_VARIABLE) or DEFAULT_URL).strip()
    url = (given if "://" in given else f"http://{given}").rstrip("/").removesuffix("/v1")
    try:
        parts = urlsplit(url)
        usable = (
            parts.scheme in ("http", "https")
            and re.fullmatch(r"[\w:-]{1,63}(\.[\w-]{1,63})*", parts.hostname or "")
            and parts.port != 0
        )
    except ValueError:
        usable = False
    if not usable:
        raise InputError(f"{given!r} is not an address. Cytoscape's looks like {DEFAULT_URL}.")
    return f"{url}/v1"


def _import_py4cytoscape() -> Any:
    """Importing it opens a log file, in the working folder unless told otherwise."""
    os.environ.setdefault("PY4CYTOSCAPE_DETAIL_LOGGER_DIR", str(cache_folder("py4cytoscape")))
    import py4cytoscape

    return py4cytoscape


@contextmanager
def _py4cytoscape(send: Any) -> Iterator[Any]:
    """py4cytoscape's commands, which send through `send`. The user's own later calls find it as it was."""
    package = _import_py4cytoscape()
    commands, log = package.commands, package.py4cytoscape_logger.detail_logger
    with _one_at_a_time:
        theirs = commands._do_request, log.disabled
        commands._do_request, log.disabled = send, True
        try:
            yield commands
        finally:
            commands._do_request, log.disabled = theirs
