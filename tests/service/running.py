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


class AppError(Exception):
    """What Cytoscape Web would show in its error dialog."""


class CytoscapeWeb:
    """Calls a Service App as Cytoscape Web does, and fails where it or its browser would."""

    def __init__(self, service, app):
        self.session, self.url = service.session, f"{service.apps}/{app}"
        self.metadata = self.call("GET", "")
        assert self.metadata["cyWebMenuItem"]["path"], "the whole page would crash"
        assert self.metadata["serviceInputDefinition"] is not None

    def call(self, method, path, body=None):
        asking = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": "content-type"}
        preflight = self.session.options(self.url + path, headers={"Origin": WEB, **asking})
        assert preflight.ok
        assert preflight.headers["Access-Control-Allow-Origin"] == WEB
        assert method in preflight.headers["Access-Control-Allow-Methods"]
        assert "content-type" in preflight.headers["Access-Control-Allow-Headers"].lower()
        headers = {"Origin": WEB, "Content-Type": "application/json"}
        response = self.session.request(method, self.url + path, json=body, headers=headers, allow_redirects=False)
        assert response.headers["Access-Control-Allow-Origin"] == WEB
        if not response.ok:
            raise AppError(response.json()["message"])
        return None if response.status_code == 204 else response.json()

    def submit(self, data=None, **changes):
        """Every default is sent, as text. `changes` are named by their labels, with _ for a space."""
        parameters = {one["displayName"]: one["defaultValue"] for one in self.metadata["parameters"]}
        changes = {name.replace("_", " "): value for name, value in changes.items()}
        assert changes.keys() <= parameters.keys()
        body = {"algorithm": self.metadata["name"], "data": data or {}, "parameters": parameters | changes}
        return self.call("POST", "", body)["id"]

    def collect(self, task):
        """The task's actions by name. Polling ends only at a progress of 100, whatever the status."""
        until(lambda: self.call("GET", f"/{task}/status")["progress"] == 100, 280)
        answer = self.call("GET", f"/{task}")
        self.call("DELETE", f"/{task}")
        if answer["status"] != "complete":
            raise AppError(answer["message"])
        assert {one["action"] for one in answer["result"]} <= set(self.metadata["cyWebActions"])
        return {one["action"]: one["data"] for one in answer["result"]}

    def run(self, data=None, **changes):
        return self.collect(self.submit(data, **changes))
