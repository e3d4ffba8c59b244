import errno
import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cybridge.analyses import Study
from cybridge.errors import ResultError
from cybridge.files import new_file
from cybridge.store import check_destination
from cybridge.store.folder import draft_for, settled
from cybridge.store.manifest import write_manifest

OLD = {"genes.tsv": "old", "edges.tsv": "old", "lists/1.txt": "old"}
NEW = {"genes.tsv": "new", "modules.tsv": "new", "arrays/a": "new"}


def put(folder, files, then=lambda: None):
    with draft_for(folder) as draft:
        for name, text in files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(text)
        then()
        write_manifest(Study(title="t", command="run", id="1"), draft, {})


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


def test_a_replacement_cut_short_at_any_step_is_completed(tmp_path, monkeypatch):
    replace = Path.replace
    for allowed in range(len(NEW) + 1):
        folder, calls = tmp_path / str(allowed), itertools.count()
        put(folder, OLD)

        def dying(self, target, calls=calls, allowed=allowed):
            if next(calls) >= allowed:
                raise SystemExit
            return replace(self, target)

        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(Path, "replace", dying)
            put(folder, NEW)
        with settled(folder):
            assert content(folder) == NEW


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
