import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cybridge.errors import ResultError
from cybridge.files import checksum, new_file
from cybridge.store import check_destination
from cybridge.store.folder import EARLIER, READY, draft_for, opened
from cybridge.store.manifest import MANIFEST

OLD = {"genes.tsv": "old", "edges.tsv": "old", "lists/1.txt": "old"}
NEW = {"genes.tsv": "new", "modules.tsv": "new", "arrays/a": "new"}


def write(folder, files, **more_listed):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    listed = {name: checksum(folder / name) for name in files} | more_listed
    (folder / MANIFEST).write_text(json.dumps({"format_version": 1, "cybridge_version": "0.1.0", "files": listed}))


def put(folder, files, then=lambda: None, check=None):
    with draft_for(folder, check) as draft:
        write(draft, files)
        then()


def snapshot(folder):
    return {path: (path.lstat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in folder.rglob("*")}


def read(folder):
    before = snapshot(folder)
    with opened(folder) as result:
        files = {name: result.path(name).read_text() for name in result.manifest["files"]}
    assert snapshot(folder) == before
    return files


def content(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "manifest.json"]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_new_result_replaces_the_old_and_leaves_the_users_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    put(tmp_path, OLD)
    (tmp_path / "lists" / "mine.txt").write_text("mine")
    put(tmp_path, NEW)
    assert content(tmp_path) == NEW | {"notes.txt": "mine", "lists/mine.txt": "mine"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("modules.tsv", "modules.tsv is not cybridge's"),
        ("arrays", "arrays is not cybridge's"),
        ("edges.tsv", "edges.tsv was changed after"),
        ("manifest.json", "not cybridge's"),
    ],
)
def test_the_users_work_is_never_overwritten_or_removed(tmp_path, name, message):
    put(tmp_path, OLD)
    (tmp_path / name).write_text("mine")
    before = content(tmp_path)
    with pytest.raises(ResultError, match=message):
        put(tmp_path, NEW)
    assert content(tmp_path) == before
    assert (tmp_path / name).read_text() == "mine"


def test_a_bad_destination_is_found_before_the_work_and_a_good_one_is_not_touched(tmp_path):
    check_destination(tmp_path / "a" / "b")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "genes.tsv").write_text("mine")
    with pytest.raises(ResultError, match="not cybridge's"):
        check_destination(tmp_path)
    with pytest.raises(ResultError, match="is a file"):
        check_destination(tmp_path / "genes.tsv" / "out")


@pytest.mark.parametrize(
    ("trouble", "seen"), [(OSError(errno.ENOSPC, "No space"), ResultError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_full_disk_or_ctrl_c_leaves_things_as_they_were(tmp_path, trouble, seen):
    def fail():
        raise trouble

    put(tmp_path / "old", OLD)
    for name in ("old", "new"):
        with pytest.raises(seen):
            put(tmp_path / name, NEW, fail)
    assert content(tmp_path / "old") == OLD
    assert [path.name for path in tmp_path.iterdir()] == ["old"]


def test_a_kill_at_any_step_leaves_one_whole_result(tmp_path, monkeypatch):
    folder, copies = tmp_path / "out", []
    put(folder, OLD)

    def copying_first(change):
        def changed(*args, **kwargs):
            copies.append(tmp_path / str(len(copies)))
            shutil.copytree(folder, copies[-1], ignore=shutil.ignore_patterns(".cybridge-draft*"))
            return change(*args, **kwargs)

        return changed

    with monkeypatch.context() as patch:
        for name in ("replace", "rename", "unlink", "rmdir"):
            patch.setattr(os, name, copying_first(getattr(os, name)))
        put(folder, NEW)
    results = [read(copy) for copy in copies]
    assert [files for files, _ in itertools.groupby(results)] == [OLD, NEW]
    for copy, files in zip(copies, results, strict=True):
        check_destination(copy)
        assert content(copy) == read(copy) == files
    assert {path.name for path in folder.iterdir()} == {"genes.tsv", "modules.tsv", "arrays", MANIFEST}


@pytest.mark.parametrize("step", range(len(OLD) + len(NEW) + 2))
def test_ctrl_c_while_files_move_leaves_one_result_in_place(tmp_path, monkeypatch, step):
    put(tmp_path, OLD)
    replace, calls = Path.replace, itertools.count()

    def interrupted(self, target):
        if next(calls) == step:
            raise KeyboardInterrupt
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        put(tmp_path, NEW)
    assert content(tmp_path) == read(tmp_path) == (OLD if step <= len(OLD) else NEW)


@pytest.mark.parametrize("name", [*OLD, MANIFEST])
def test_a_file_that_is_open_elsewhere_is_named_and_the_earlier_result_stays(tmp_path, monkeypatch, name):
    put(tmp_path, OLD)
    replace = Path.replace

    def as_on_windows(self, target):
        if tmp_path / name in (self, target):
            raise PermissionError(errno.EACCES, "It is being used by another process")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(ResultError, match=f"{name} cannot be replaced"):
        put(tmp_path, NEW)
    assert content(tmp_path) == read(tmp_path) == OLD


@pytest.mark.parametrize("moved", range(len(NEW) + 1))
def test_a_move_that_release_0_1_left_unfinished_opens_whole(tmp_path, moved):
    write(tmp_path, OLD)
    write(tmp_path / READY, NEW)
    for name in list(NEW)[:moved]:
        os.renames(tmp_path / READY / name, tmp_path / name)
    assert read(tmp_path) == NEW
    check_destination(tmp_path)
    assert content(tmp_path) == NEW


def test_a_leftover_draft_never_replaces_the_users_file(tmp_path):
    write(tmp_path / READY, {"notes.txt": "theirs"})
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(ResultError, match="is not cybridge's"):
        put(tmp_path, NEW)
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("home", [".", READY, EARLIER])
@pytest.mark.parametrize(
    "name", ["../other/genes.tsv", "{other}/genes.tsv", "up/other/genes.tsv", "linked", "loop", f"{READY}/a", "", "\0"]
)
def test_no_listed_path_leads_outside(tmp_path, home, name):
    other, sent = tmp_path / "other", tmp_path / "sent"
    write(other, OLD)
    write(sent / home, NEW, **{name.format(other=other): checksum(other / "genes.tsv")})
    for link, target in {"up": tmp_path, "linked": other / "genes.tsv", "loop": "loop"}.items():
        (sent / home / link).symlink_to(target)
    before = snapshot(other)
    for use in (read, check_destination, lambda folder: put(folder, NEW)):
        with pytest.raises(ResultError, match=r"is a link|is damaged"):
            use(sent)
    assert snapshot(other) == before


@pytest.mark.parametrize(("link", "target"), [(READY, "."), (EARLIER, "."), ("arrays", "lists"), ("modules.tsv", "x")])
def test_a_link_to_another_result_is_neither_read_nor_written_through(tmp_path, link, target):
    other, sent = tmp_path / "other", tmp_path / "sent"
    write(other, OLD)
    write(sent, {"genes.tsv": "sent"})
    (sent / link).symlink_to(other / target)
    before = snapshot(other)
    assert read(sent) == {"genes.tsv": "sent"}
    with pytest.raises(ResultError, match=f"{link} is a link"):
        put(sent, NEW)
    assert snapshot(other) == before


def test_only_listed_files_of_a_real_manifest_are_given_and_the_folder_itself_may_be_a_link(tmp_path):
    write(tmp_path / "real", OLD)
    (tmp_path / "real" / "notes.txt").write_text("mine")
    (tmp_path / "link").symlink_to("real")
    put(tmp_path / "link", NEW)
    with opened(tmp_path / "link") as result:
        assert result.path("genes.tsv") == tmp_path / "real" / "genes.tsv"
        with pytest.raises(ResultError, match="lacks notes"):
            result.path("notes.txt")
    (tmp_path / MANIFEST).symlink_to(tmp_path / "real" / MANIFEST)
    with pytest.raises(ResultError, match="is a link"):
        read(tmp_path)


def test_the_callers_check_sees_the_earlier_result_and_can_keep_it(tmp_path):
    def refuse(manifest):
        assert read(tmp_path).keys() == manifest["files"].keys()
        raise ResultError("keep it")

    put(tmp_path, OLD, check=refuse)
    with pytest.raises(ResultError, match="keep it"):
        check_destination(tmp_path, refuse)
    with pytest.raises(ResultError, match="keep it"):
        put(tmp_path, NEW, check=refuse)
    assert content(tmp_path) == OLD


def test_a_kill_leaves_the_earlier_result_and_its_draft_is_cleared_later(tmp_path):
    put(tmp_path, OLD)
    script = "import os, sys; from tests.store.test_folder import *; put(Path(sys.argv[1]), NEW, lambda: os._exit(9))"
    assert subprocess.run([sys.executable, "-c", script, tmp_path], cwd=Path(__file__).parents[2]).returncode == 9
    assert content(tmp_path).items() > OLD.items()
    check_destination(tmp_path)
    assert content(tmp_path) == OLD


def test_writers_at_once_leave_one_whole_result(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: put(tmp_path / "out", files), [OLD, NEW] * 4))
    assert content(tmp_path / "out") in (OLD, NEW)


def test_a_single_file_never_replaces_other_content(tmp_path):
    def write(text):
        with new_file(tmp_path / "a.tsv") as draft:
            draft.write_text(text)

    write("one")
    write("one")
    with pytest.raises(ResultError, match="exists"):
        write("two")
    assert content(tmp_path) == {"a.tsv": "one"}
