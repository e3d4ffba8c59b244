"""The same answers from a real Dask cluster of processes on this machine."""

import os
import socket
import time

import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

from cybridge import consensus, sgc
from cybridge.errors import InputError
from cybridge.network import engnet
from cybridge.pairs import Compute, cluster, damp, nearest_neighbours, tiles
from cybridge.progress import Listener, listening
from tests.network.definitions import planted

TABLE = planted(1500, 30, modules=30)
OTHER = TABLE + np.random.default_rng(1).normal(0, 0.3, TABLE.shape)


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as workers,
        Client(workers, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(autouse=True)
def many_jobs(monkeypatch):
    monkeypatch.setattr(tiles, "_JOB_MULTIPLICATIONS", 0)
    monkeypatch.setattr(tiles, "TILE", 150)


class Killer(Listener):
    """Kills workers of the tests' cluster once a fifth of a task is done."""

    def __init__(self, client, count):
        client.wait_for_workers(2)
        self.waiting = list(client.run(os.getpid).values())[:count]

    def progress(self, task, share):
        while share and 0.2 < share < 1 and self.waiting:
            psutil.Process(self.waiting.pop()).kill()


@pytest.mark.parametrize("options", [{}, {"preset": "paper", "threshold": 0.6}])
def test_the_network_is_the_same(client, options):
    here, there = engnet(TABLE, **options), engnet(TABLE, scheduler=client.scheduler.address, **options)
    assert_frame_equal(here.edges, there.edges, check_exact=True)
    assert here.params == there.params


@pytest.mark.parametrize("find", [sgc, lambda table, **where: consensus([table, OTHER], **where).modules])
def test_the_modules_are_the_same(client, find, monkeypatch):
    here, sent, share_out = find(TABLE), [], cluster.share_out
    monkeypatch.setattr(cluster, "share_out", lambda *work: sent.append(work) or share_out(*work))
    there = find(TABLE, scheduler=client.scheduler.address)
    assert sent and len(here.table) > 10
    assert_frame_equal(here.table, there.table, check_exact=True)
    assert_frame_equal(here.gene_columns(), there.gene_columns(), check_exact=True)


def test_the_neighbours_are_the_same(client):
    rows = damp(TABLE.to_numpy(), 1)
    here, there = (nearest_neighbours(rows, 10, Compute(2, 10**9, one)) for one in (None, client))
    np.testing.assert_array_equal(here, there)


def test_each_worker_gets_the_shared_data_once(client):
    class Stamped:
        def __setstate__(self, _):
            self.stamp = os.urandom(8)

    def jobs():
        for job in range(60):
            if job == 30:  # with the workers idle, Dask's memory manager looks for copies to drop
                time.sleep(0.3)
                client.amm.run_once()
                time.sleep(0.3)
            yield job

    shared = Stamped()
    shared.stamp = b""
    seen = set(Compute(1, 10**9, client).map(lambda data, _: (os.getpid(), data.stamp), shared, jobs()))
    assert len(seen) == len(dict(seen)) == 2


@pytest.mark.parametrize("count", [1, 2])
def test_workers_killed_in_mid_run_change_nothing(client, count):
    killer = Killer(client, count)
    with listening(killer):
        there = engnet(TABLE, threshold=0.45, client=client)
    assert not killer.waiting
    assert_frame_equal(engnet(TABLE, threshold=0.45).edges, there.edges, check_exact=True)


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            engnet(TABLE, scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")
