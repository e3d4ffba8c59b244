"""A full disk, many requests that wait, and many connections that say nothing."""

import contextlib
import http.client
import io
import json
import socket
import sqlite3
import threading
import zipfile
from types import SimpleNamespace

import psutil
import pytest

from cybridge.service import pool
from cybridge.service.connections import MAX_CONNECTIONS
from cybridge.service.refusals import BusyError, DiskFullError
from tests.service.running import until
from tests.service.test_storage import opened

needs_limits = pytest.mark.skipif(not psutil.LINUX, reason="a full disk is simulated by Linux's limits")


@contextlib.contextmanager
def full_disk(*processes):
    """No file of these processes can take another byte, however much is deleted."""
    limits = {process: process.rlimit(psutil.RLIMIT_FSIZE) for process in processes}
    try:
        for process, (_, hard) in limits.items():
            process.rlimit(psutil.RLIMIT_FSIZE, (0, hard))
        yield
    finally:
        for process, limit in limits.items():
            process.rlimit(psutil.RLIMIT_FSIZE, limit)


@needs_limits
def test_on_a_full_disk_jobs_end_and_results_can_be_fetched_and_deleted(service, mirror, uploaded, finished, data):
    upload = service.upload(data.sheet)
    with mirror.holding(service) as running:
        queued = service.start("network", matrix=uploaded["matrix"], top=30)
        with full_disk(psutil.Process(service.process.pid), *service.workers()):
            mirror.release()
            service.finish(running, "failed")
            assert "disk is full" in service.finish(queued, "failed")["message"]
            for size in (10, 2_000_000):  # the server keeps a small body in memory
                refusal = service.ask("POST", "/uploads", 507, files={"file": ("a.tsv", b"0" * size)})
                assert "disk is full" in refusal["message"]
            service.ask("POST", "/analyses/network", 507, json={"matrix": uploaded["matrix"]})
            assert zipfile.ZipFile(io.BytesIO(service.session.get(finished["zip"]).content)).testzip() is None

            service.ask("DELETE", f"/jobs/{queued['id']}", 204)
            service.ask("DELETE", f"/uploads/{upload}", 204)
            assert service.ask("GET", "/jobs")[0]["id"] == running["id"]
            assert not list(service.folder.glob(f"*/{queued['id']}")) + list(service.folder.glob(f"*/{upload}"))
            assert not list((service.folder / ".cybridge-scratch").iterdir())
    service.ask("DELETE", f"/uploads/{service.upload(data.sheet)}", 204)
    service.ask("GET", f"/jobs/{queued['id']}", 404)


@needs_limits
def test_what_changed_while_the_disk_was_full_is_written_once_there_is_room(tmp_path):
    row = {"name": "a.tsv", "size": 1, "created": 0}
    with opened(tmp_path) as folder:
        for id in "ab":
            folder.database.insert("uploads", row | {"id": id})
        with full_disk(psutil.Process()):
            folder.database.run("DELETE FROM uploads WHERE id = 'a'")
            with pytest.raises(DiskFullError):
                folder.database.insert("uploads", row | {"id": "c"})
        folder.database.insert("uploads", row | {"id": "d"})
    with contextlib.closing(sqlite3.connect(tmp_path / "cybridge.sqlite")) as connection:
        assert connection.execute("SELECT id FROM uploads ORDER BY id").fetchall() == [("b",), ("d",)]


@needs_limits
def test_a_data_folder_opens_on_a_full_disk(tmp_path):
    with opened(tmp_path) as folder:
        folder.secret("chosen")
    with full_disk(psutil.Process()), opened(tmp_path) as folder:
        assert folder.secret("chosen") == "chosen"


def asking(service, path):
    connection = http.client.HTTPConnection(service.root.removeprefix("http://"), timeout=120)
    connection.request("GET", service.api.removeprefix(service.root) + path)
    return connection


def test_waits_block_nobody_end_with_their_clients_and_never_return_early(service, mirror, uploaded):
    threads = psutil.Process(service.process.pid).num_threads
    with mirror.holding(service) as job, contextlib.ExitStack() as stack:
        waits = [
            stack.enter_context(contextlib.closing(asking(service, f"/jobs/{job['id']}?wait=600"))) for _ in range(80)
        ]
        until(lambda: threads() > 80)
        assert service.ask("GET", f"/uploads/{uploaded['matrix']}/reading")["genes"] == 300
        for connection in waits[40:]:
            connection.close()
        until(lambda: threads() < 60)
        mirror.release()
        assert {json.load(connection.getresponse())["status"] for connection in waits[:40]} == {"failed"}


def test_a_wait_past_the_limit_is_refused_and_a_call_is_dropped_when_its_sender_goes(monkeypatch):
    begun, ended, calls = threading.Event(), threading.Event(), []

    def call(function, *_):
        calls.append(function)
        begun.set()
        ended.wait()

    monkeypatch.setattr(pool, "MAX_WAITS", 0)
    monkeypatch.setattr(pool, "GLANCE", 0)
    monkeypatch.setattr(pool, "Worker", lambda _: SimpleNamespace(revive=int, close=ended.set, call=call))
    jobs = SimpleNamespace(recover=int, settle=int, expired=list)
    with contextlib.closing(pool.Pool(jobs, 0, None, None, None)) as workers:
        with pytest.raises(BusyError, match="Too many"):
            workers.wait(None, 600, gone=lambda: False)
        threading.Thread(target=workers.ask, args=("first", [], lambda: False)).start()
        begun.wait()
        with pytest.raises(BusyError, match="given up"):
            workers.ask("second", [], gone=lambda: True)
    assert calls == ["first"]


def test_idle_connections_without_the_secret_give_way(service, mirror):
    host, port = service.root.removeprefix("http://").split(":")
    with mirror.holding(service) as job, contextlib.ExitStack() as stack:
        wait = stack.enter_context(contextlib.closing(asking(service, f"/jobs/{job['id']}?wait=600")))
        idle = [stack.enter_context(socket.create_connection((host, port), 120)) for _ in range(MAX_CONNECTIONS + 50)]
        for half_said in idle[-200:]:
            half_said.sendall(b"GET / HTTP/1.1\r\nHost: ")
        assert stack.enter_context(contextlib.closing(asking(service, "/jobs"))).getresponse().status == 200
        assert idle[0].recv(1) == b""
        mirror.release()
        assert json.load(wait.getresponse())["status"] == "failed"
