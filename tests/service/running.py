"""A real `cybridge serve` in its own process, and clients for it."""

import os
import re
import subprocess
import sys
import time

import psutil
import requests

from cybridge.genesets.download import SERVERS

WEB = "https://web.cytoscape.org"


def until(condition, seconds=120):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Running:
    """Downloads go to `mirror` and pushes to `cytoscape`. Both are servers of the test's own."""

    def __init__(self, folder, *flags, mirror, cytoscape):
        self.folder, self.log = folder, folder.with_suffix(".log")
        command = [sys.executable, "-c", "from cybridge.cli import main; raise SystemExit(main())", "serve"]
        command += ["--port", "0", "--data-dir", folder, "--cytoscape-url", cytoscape, "--threads", "1", *flags]
        environment = os.environ | {f"CYBRIDGE_{name}_URL": mirror for name in SERVERS}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(list(map(str, command)), stderr=log, env=environment)
        until(lambda: "/apps/open" in self.log.read_text() or self.process.poll() is not None)
        self.announcement = self.log.read_text()
        assert self.process.poll() is None, self.announcement
        self.secret = re.search(r"/k/([^/]+)/", self.announcement)[1]
        self.root = "http://127.0.0.1:" + re.search(r"port (\d+)", self.announcement)[1]
        self.base = f"{self.root}/k/{self.secret}"
        self.api = f"{self.base}/api/v1"
        self.apps = self.root + re.search(r"/k/[^/]+/apps", self.announcement)[0]
        self.session = requests.Session()
        self.session.trust_env = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.session.close()
        self.process.terminate()
        self.process.wait(30)

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def workers(self):
        return [one for one in self.children() if not gone(one) and "spawn_main" in " ".join(one.cmdline())]

    def ask(self, method, path, status=200, **more):
        """The JSON answer to a call of the REST API, which must have this `status`."""
        response = self.session.request(method, self.api + path, timeout=300, **more)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def upload(self, path, name=None):
        return self.ask("POST", "/uploads", 201, files={"file": (name or path.name, path.read_bytes())})["id"]

    def start(self, analysis, **fields):
        return self.ask("POST", f"/analyses/{analysis}", 202, json=fields)

    def job(self, job):
        return self.ask("GET", f"/jobs/{job['id']}")

    def finish(self, job, status="complete"):
        job = self.ask("GET", f"/jobs/{job['id']}?wait=280")
        assert job["status"] == status, (job["message"], self.log.read_text())
        return job
