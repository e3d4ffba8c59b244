"""A service of the benchmark's own, on 127.0.0.1."""

import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import requests

from benchmarks.process import CYBRIDGE, environment


@contextmanager
def service(*flags: str) -> Iterator[str]:
    """The address of the API."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        words = [CYBRIDGE, "serve", "--port", "0", "--data-dir", Path(folder, "data"), *flags]
        process = subprocess.Popen(words, stderr=log, env=environment())
        try:
            for _ in range(600):
                if found := re.search(r"http://127\.0\.0\.1:\S+/api/v1", Path(log.name).read_text()):
                    break
                time.sleep(0.1)
            else:
                raise SystemExit(Path(log.name).read_text())
            yield found[0]
        finally:
            process.terminate()
            process.wait()


def job(address: str, files: dict[str, Path | list[Path]], options: dict[str, object]) -> tuple[float, str]:
    """Post a job and wait for it. Gives the seconds from the first byte sent, and the job's address."""
    start = time.perf_counter()
    paths = [(name, path) for name, one in files.items() for path in (one if isinstance(one, list) else [one])]
    with ExitStack() as stack:
        opened = [(name, stack.enter_context(path.open("rb"))) for name, path in paths]
        answer = fetch(address, "POST", data=options, files=opened)
    ended = fetch(answer.json()["url"], params={"wait": 600}).json()
    if ended["status"] != "complete":
        raise SystemExit(f"The job is {ended['status']}: {ended['message']}")
    return time.perf_counter() - start, ended["url"]


def fetch(address: str, method: str = "GET", **request: Any) -> requests.Response:
    with requests.Session() as session:
        session.trust_env = False
        answer = session.request(method, address, timeout=660, **request)
    if not answer.ok:
        raise SystemExit(f"{method} gave {answer.status_code}: {answer.text}")
    return answer
