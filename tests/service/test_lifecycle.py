"""An upgrade, cancelling, a kill, a restart and a crash, on a service of its own."""

import os
import re
import stat

import pytest

from tests.service.cytoscape_web import AppError, CytoscapeWeb, HierarchyViewer
from tests.service.running import gone, until
from tests.service.test_apps import network_of
from tests.service.test_storage import VERSION_1, write
from tests.store.test_format_1 import unpack

FLAGS = ["--workers", "1", "--task-minutes", "0.001"]
OLD = {"id": "0123456789abcdef"}


def folder_of_the_first_release(tmp_path):
    folder = tmp_path / "data"
    for part in (folder, folder / "jobs", folder / "jobs" / OLD["id"]):
        part.mkdir(mode=0o700)
    (unpack(tmp_path / "old") / "run").rename(folder / "jobs" / OLD["id"] / "result")
    (folder / "cybridge.sqlite").touch(mode=0o600)
    write(folder, VERSION_1.read_text())
    return folder


def test_a_services_life(serve, mirror, data, tmp_path):
    folder = folder_of_the_first_release(tmp_path)
    saved = folder / "jobs" / OLD["id"] / "result"  # as good as any made on the command line
    with serve(folder, saved, *FLAGS) as first:
        link = re.search(r"hierarchy of .*: (\S+)", first.announcement)[1]
        assert HierarchyViewer.following(first, link).click("1")
        for address in (first.job(OLD)["files"]["edges.tsv"], f"{first.api}/jobs/{OLD['id']}/files/edges.tsv"):
            assert first.session.get(address).text.startswith("source")

        held, workers = mirror.hold(first), first.workers()
        web = CytoscapeWeb(first, "network")
        abandoned = web.submit(network_of(data.values.head(20)))
        waiting = first.ask("POST", f"/jobs/{OLD['id']}/evaluate", 202)
        assert first.ask("GET", f"/uploads/{first.upload(data.matrix)}/reading")["genes"] == 300  # not behind the queue
        until(lambda: not (folder / "jobs" / abandoned).exists())
        with pytest.raises(AppError, match="no job"):
            web.call("GET", f"/{abandoned}/status")

        assert first.ask("POST", f"/jobs/{held['id']}/cancel")["status"] == "cancelled"
        assert [gone(process) for process in workers].count(True) == 1
        done = first.finish(waiting)
        assert done["evaluation"]["topology"]["edges"] > 50
        content = first.session.get(done["files"]["edges.tsv"]).content

        held = mirror.hold(first)
        waiting = first.ask("POST", "/analyses/network", 202, files={"matrix": ("empty.tsv", "")})
        children = first.children()
        first.process.kill()
        until(lambda: all(map(gone, children)), 30)
        mirror.release()

    with serve(folder, saved, *FLAGS) as second:
        assert link.replace(first.root, second.root) in second.announcement  # It was not added twice.
        assert second.apps == first.apps.replace(first.root, second.root)
        assert str(second.job(done)) == str(done).replace(first.root, second.root)
        assert second.session.get(second.job(done)["files"]["edges.tsv"]).content == content
        until(lambda: mirror.held)
        assert second.job(held)["status"] == "running"
        (downloading,) = [process for process in second.workers() if process.net_connections()]
        downloading.kill()
        mirror.release()
        assert "ended suddenly" in second.finish(held, "failed")["message"]
        assert [path.name for path in (folder / "jobs" / held["id"]).iterdir()] == ["inputs"]
        assert "empty.tsv" in second.finish(waiting, "failed")["message"]  # so the next worker has read it
        children = second.children()
    until(lambda: all(map(gone, children)), 30)
    if os.name == "posix":
        assert second.process.returncode == 0
        assert not [path for path in (folder, *folder.iterdir()) if stat.S_IMODE(path.stat().st_mode) & 0o077]
