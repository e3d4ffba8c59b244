import contextlib
import socket
import sqlite3
from pathlib import Path

import pytest

from cybridge.errors import InputError
from cybridge.options.base import ComputeOptions
from cybridge.service import database, serve
from cybridge.service.folder import DataFolder
from cybridge.service.jobs import Job, Jobs
from cybridge.service.links import STANDING, Links
from cybridge.service.refusals import MissingError, ServiceError
from cybridge.service.uploads import Uploads
from cybridge.service.work import Operator

VERSION_1 = Path(__file__).with_name("version_1.sql")  # a store as the first release wrote it: never edit it


@contextlib.contextmanager
def opened(root):
    folder = DataFolder(root)
    with contextlib.closing(folder.database):
        yield folder


def write(root, script):
    with contextlib.closing(sqlite3.connect(root / "cybridge.sqlite")) as connection:
        connection.executescript(script)


def add(jobs):
    with jobs.draft() as draft:
        jobs.add(job := Job(id=draft.name, analysis="run", title="liver", request={"inputs": {}, "options": {}}))
    return job


@pytest.mark.parametrize("later_steps", [(), ("CREATE TABLE later (id TEXT);",)])
def test_the_first_releases_jobs_open_now_and_after_a_change_of_schema(tmp_path, monkeypatch, later_steps):
    write(tmp_path, VERSION_1.read_text() + "INSERT INTO links VALUES ('old', '0123456789abcdef', 'network.cx2', 9e9);")
    monkeypatch.setattr(database, "STEPS", database.STEPS + later_steps)
    for _ in range(2):
        with opened(tmp_path) as folder:
            (job,) = Jobs(folder, 1).analyses()
            assert (job.title, job.status, job.views) == ("liver", "complete", ["network"])
            assert job.request["options"] == {"threshold": 0.7}
            assert [upload.name for upload in Uploads(folder, 1).all()] == ["liver.tsv"]
            assert [link.file for link in Links(folder.database, "s").of(job.id)] == ["network.cx2", *STANDING]
            assert folder.database.run("PRAGMA user_version")[0][0] == len(database.STEPS)


def test_a_newer_store_is_refused_and_left_alone(tmp_path):
    write(tmp_path, f"CREATE TABLE future (id TEXT); PRAGMA user_version = {len(database.STEPS) + 1};")
    before = (tmp_path / "cybridge.sqlite").read_bytes()
    with pytest.raises(ServiceError, match=r"newer cybridge.*Upgrade"):
        DataFolder(tmp_path)
    assert (tmp_path / "cybridge.sqlite").read_bytes() == before


def test_a_damaged_store_or_a_file_for_a_folder_is_named(tmp_path):
    (tmp_path / "cybridge.sqlite").write_bytes(b"not a database" * 99)
    with pytest.raises(ServiceError, match="backup"):
        DataFolder(tmp_path)
    with pytest.raises(ServiceError, match="--data-dir"):
        DataFolder(tmp_path / "cybridge.sqlite")


def test_a_folder_has_one_service_at_a_time(service):
    with pytest.raises(ServiceError, match="Another cybridge service"):
        DataFolder(service.folder)


def test_a_busy_port_or_an_unusable_secret_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(ServiceError, match="another --port"):
        serve(tmp_path, port=taken.getsockname()[1])
    with pytest.raises(InputError, match="secret"):
        serve(tmp_path, secret="a/b")


def test_the_secret_is_made_once_and_can_be_set(tmp_path):
    with opened(tmp_path / "a") as folder, opened(tmp_path / "b") as other:
        made = folder.secret(None)
        assert len(made) >= 32
        assert folder.secret(None) == made != other.secret(None)
        assert folder.secret("chosen") == folder.secret(None) == "chosen"


def test_what_else_is_in_the_folder_stays(tmp_path):
    (tmp_path / "jobs").mkdir()
    (tmp_path / "jobs" / "0123456789abcdef").write_text("mine")
    with opened(tmp_path) as folder:
        Jobs(folder, 1).recover()
    assert (tmp_path / "jobs" / "0123456789abcdef").read_text() == "mine"


def test_jobs_run_in_order_and_one_cut_off_twice_fails(tmp_path):
    with opened(tmp_path) as folder:
        jobs = Jobs(folder, 5)
        first, second = add(jobs), add(jobs)
        for status in ("queued", "failed"):
            assert jobs.claim().id == first.id
            (jobs.folder(first) / "result").mkdir()
            jobs.recover()
            assert jobs.get(first.id).status == status
            assert not (jobs.folder(first) / "result").exists()
        assert jobs.claim().id == second.id
        assert jobs.finish(second, "cancelled", "Cancelled")
        assert not jobs.finish(second, "complete", "Too late")
        assert jobs.claim() is None


def test_a_link_ends_with_its_job_or_with_the_secret(tmp_path):
    with opened(tmp_path) as folder:
        jobs = Jobs(folder, 5)
        job, other = add(jobs), add(jobs)
        links = Links(folder.database, "first")
        token = links.add(job.id, "network.cx2", expires=job.created + 600).token
        assert Links(folder.database, "first").opening(token, "network.cx2").job == job.id
        jobs.remove(job)
        with pytest.raises(MissingError, match="expired"):
            links.opening(token, "network.cx2")
        before, after = links.of(other.id), Links(folder.database, "second").of(other.id)
        assert [link.file for link in before] == [link.file for link in after] == list(STANDING)
        assert not set(before) & set(after)


def test_messages_lose_the_servers_paths(tmp_path):
    with opened(tmp_path) as folder:
        path = folder.jobs / "0123456789abcdef" / "inputs" / "0" / "2024.tsv"
        assert folder.without_paths(f"Cannot read {path}: no.") == "Cannot read 2024.tsv: no."


def test_another_organism_replaces_the_operators_files_but_not_its_filters():
    source = {"organism": "human", "annotations": "own.gaf", "exclude_evidence": ("IEA",)}
    operator = Operator(source | {"refresh_go": True}, ComputeOptions())
    assert operator.go_keywords({}) == operator.go_keywords({"organism": "human"}) == source
    assert operator.go_keywords({"organism": "fly"}) == {"organism": "fly", "exclude_evidence": ("IEA",)}
    assert operator.go_keywords({"gene_info": "mine"}) == source | {"gene_info": "mine"}
    assert operator.go_keywords({"annotations": "fly.gaf"}) == {"annotations": "fly.gaf", "exclude_evidence": ("IEA",)}
    assert Operator({"exclude_evidence": ("IEA",)}, ComputeOptions()).go_keywords({"organism": None}) is None
