"""Cancelling, crashes, a kill and a restart, on a service of its own with tight limits and a proxy's address."""

import os
import stat
import time

import pytest
import requests

from tests.service.running import AppError, CytoscapeWeb, gone, until
from tests.service.test_apps import network_of
from tests.service.test_storage import VERSION_1, write
from tests.store.test_format_1 import unpack

PUBLIC = "https://lab.test/cybridge"
FLAGS = [
    "--workers",
    "1",
    "--max-queue",
    "1",
    "--task-minutes",
    "0.04",
    "--link-minutes",
    "0.02",
    "--public-url",
    PUBLIC,
]


def start_endless(service, uploaded):
    job = service.start("compare", **uploaded, by="condition", permutations=100_000)
    until(lambda: service.job(job)["notes"])
    return job


def test_a_services_life(serve, data, tmp_path):
    folder = tmp_path / "data"
    with serve(folder, *FLAGS) as first:
        uploaded = {"matrix": first.upload(data.matrix), "samples": first.upload(data.sheet)}
        small = {"matrix": uploaded["matrix"], "top": 40, "threshold": 0.6}
        done = first.finish(first.start("network", **small))
        content = first.session.get(f"{first.api}/jobs/{done['id']}/files/edges.tsv").content
        behind_the_proxy(first, done)
        assert (
            "organism" in first.ask("POST", "/analyses/enrich", 400, json={"lists": [uploaded["samples"]]})["message"]
        )

        endless, workers = start_endless(first, uploaded), first.workers()
        abandoned_tasks_expire(first, data)
        waiting = first.start("network", **small)
        full = first.session.post(f"{first.api}/analyses/network", json=small)
        assert (full.status_code, "queue is full" in full.json()["message"]) == (429, True)
        assert first.ask("GET", f"/uploads/{uploaded['matrix']}/reading")["genes"] == 300  # not behind the queue
        assert first.ask("POST", f"/jobs/{endless['id']}/cancel")["status"] == "cancelled"
        assert [gone(process) for process in workers].count(True) == 1
        first.finish(waiting)

        endless = start_endless(first, uploaded)
        waiting = first.start("network", **small)
        children = first.children()
        first.process.kill()
        until(lambda: all(map(gone, children)), 30)

    with serve(folder, *FLAGS) as second:
        assert second.secret == first.secret
        assert second.session.get(f"{second.api}/jobs/{done['id']}/files/edges.tsv").content == content
        assert second.job(done) == done
        until(lambda: second.job(endless)["notes"])
        assert second.job(endless)["status"] == "running"
        max(second.workers(), key=lambda process: process.memory_info().rss).kill()
        assert "ended suddenly" in second.finish(endless, "failed")["message"]
        assert [path.name for path in (folder / "jobs" / endless["id"]).iterdir()] == ["inputs"]
        second.finish(waiting)
        children = second.children()
    until(lambda: all(map(gone, children)), 30)
    if os.name == "posix":
        assert second.process.returncode == 0
        assert not [path for path in (folder, *folder.iterdir()) if stat.S_IMODE(path.stat().st_mode) & 0o077]


def behind_the_proxy(service, job):
    assert job["url"] == f"{PUBLIC}/k/{service.secret}/api/v1/jobs/{job['id']}"
    proxied = {"Host": "lab.test", "Origin": "https://lab.test"}
    link = service.ask("POST", f"/jobs/{job['id']}/links", 201, headers=proxied)["url"].replace(PUBLIC, service.root)
    assert "expired" in until(lambda: service.session.get(link).text.partition('"message"')[2], 30)


def abandoned_tasks_expire(service, data):
    web = CytoscapeWeb(service, "network")
    task = web.submit(network_of(data.values.head(20)))
    for _ in range(20):  # asked about, it outlasts its 2.4 seconds
        assert web.call("GET", f"/{task}/status")["status"] == "submitted"
        time.sleep(0.2)
    until(lambda: not (service.folder / "jobs" / task).exists(), 30)
    with pytest.raises(AppError, match="no job"):
        web.call("GET", f"/{task}/status")


def test_a_job_of_the_first_release_is_listed_evaluated_and_downloaded(serve, tmp_path):
    old, job = unpack(tmp_path / "old"), "0123456789abcdef"
    (tmp_path / "data" / "jobs" / job).mkdir(parents=True)
    (old / "run").rename(tmp_path / "data" / "jobs" / job / "result")
    write(tmp_path / "data", VERSION_1.read_text())
    with serve(tmp_path / "data", "--workers", "1") as service:
        assert requests.get(f"{service.api}/jobs/{job}/files/edges.tsv", timeout=30).text.startswith("source")
        started = requests.post(f"{service.api}/jobs/{job}/evaluate", json={}, timeout=30).json()
        ended = requests.get(started["url"], {"wait": 120}, timeout=130).json()
    assert ended["status"] == "complete", ended["message"]
    assert ended["evaluation"]["topology"]["edges"] > 50
