"""The operator's settings, on the application alone: no process serves it, no job runs, and the test keeps the time."""

from types import SimpleNamespace

import pytest

from cybridge.options.base import ComputeOptions
from cybridge.options.service import ServeOptions
from cybridge.service.app import create_app
from cybridge.service.guard import Guard
from cybridge.service.jobs import Jobs
from cybridge.service.links import Links
from cybridge.service.state import Service
from cybridge.service.uploads import Uploads
from cybridge.service.work import Operator
from tests.service.test_apps import network_of
from tests.service.test_storage import opened

PUBLIC = "https://lab.test/cybridge"
API = "/k/secret/api/v1"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=2e9)
    monkeypatch.setattr("time.time", lambda: clock.now)
    return clock


@pytest.fixture
def state(tmp_path):
    options = ServeOptions(max_queue=1, public_url=PUBLIC, task_minutes=2, link_minutes=1)
    with opened(tmp_path) as folder:
        parts = Uploads(folder, 1), Jobs(folder, 1), Links(folder.database, "secret"), SimpleNamespace(wake=int)
        yield Service(options, Operator({}, ComputeOptions()), "secret", folder, *parts)


@pytest.fixture
def client(state):
    return create_app(state, Guard.of(state.secret, state.options)).test_client()


def start(client, data, analysis="network", field="matrix"):
    return client.post(f"{API}/analyses/{analysis}", data={field: data.matrix.open("rb")})


def test_a_full_queue_refuses(client, data):
    assert start(client, data).status_code == 202
    full = start(client, data)
    assert (full.status_code, full.headers["Retry-After"], "queue is full" in full.json["message"]) == (429, "5", True)


def test_without_go_of_its_own_the_service_asks_for_an_organism(client, data):
    refusal = start(client, data, "enrich", "lists")
    assert (refusal.status_code, "organism" in refusal.json["message"]) == (400, True)


def test_behind_a_proxy_a_link_has_the_public_address_and_expires(client, state, data, clock):
    shown = start(client, data).json
    assert shown["url"] == f"{PUBLIC}{API}/jobs/{shown['id']}"
    job = state.jobs.get(shown["id"])
    (state.jobs.folder(job) / "result").mkdir()
    (state.jobs.folder(job) / "result" / "network.cx2").write_text("[]")
    state.jobs.finish(job, "complete", "", outcome={"files": ["network.cx2"]})
    proxied = {"Host": "lab.test", "Origin": "https://lab.test"}
    path = client.post(f"{API}/jobs/{job.id}/links", headers=proxied).json["url"].removeprefix(PUBLIC)
    clock.now += 59
    assert client.get(path, buffered=True).json == []
    clock.now += 2
    assert "expired" in client.get(path).json["message"]


def test_a_task_lasts_as_long_as_it_is_asked_about(client, state, data, clock):
    task = client.post("/k/secret/apps/network", json={"data": network_of(data.values.head(20))}).json["id"]
    for _ in range(3):
        clock.now += 119
        assert state.jobs.expired() == []
        assert client.get(f"/k/secret/apps/network/{task}/status").json["status"] == "submitted"
    clock.now += 121
    assert [job.id for job in state.jobs.expired()] == [task]
