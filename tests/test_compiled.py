import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from cybridge import __version__, compiled
from cybridge.cache import cache_folder

FILES = {
    "limits.py": "STEP = 1\n",
    "inner.py": """\
from cybridge.compiled import kernel
from toy.limits import STEP

@kernel
def step(x):
    return x + STEP
""",
    "outer.py": """\
from cybridge.compiled import kernel
from toy.inner import step

@kernel
def double(x):
    return 2 * step(x)
""",
}


@pytest.fixture
def run(tmp_path):
    """Call a kernel in a new process. Gives its answer, and whether it came from the cache."""
    (tmp_path / "toy").mkdir()
    for name, text in FILES.items():
        (tmp_path / "toy" / name).write_text(text)
    env = os.environ | {
        "CYBRIDGE_CACHE": str(tmp_path / "cache"),
        "PYTHONPATH": str(Path(compiled.__file__).parents[1]),
    }

    def run(first="pass"):
        script = f"{first}; from toy.outer import double; print(double(10), len(double.stats.cache_hits))"
        done = subprocess.run([sys.executable, "-Bc", script], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.stderr == ""
        return tuple(map(int, done.stdout.split()))

    assert run() == (22, False)
    return run


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_an_edit_to_inlined_code_or_a_constant_compiles_again(run, tmp_path):
    assert run() == (22, True)
    edit(tmp_path / "toy" / "inner.py", "+", "-")
    assert run() == (18, False)
    edit(tmp_path / "toy" / "limits.py", "1", "2")
    assert run() == (16, False)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_truncated_entry_is_made_again(run, tmp_path, suffix):
    for path in (tmp_path / "cache").rglob(f"*.{suffix}"):
        os.truncate(path, path.stat().st_size // 2)
    assert run() == (22, False)
    assert run() == (22, True)


def test_a_full_disk_costs_only_the_compiling_and_revives_no_older_code(run, tmp_path):
    edit(tmp_path / "toy" / "outer.py", "2 *", "30 *")
    room_for_the_index_alone = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))"
    assert run(room_for_the_index_alone) == (330, False)
    assert run() == (330, False)


@pytest.mark.parametrize("name", ["pairs.neighbours", "network.screen", "network.kendall", "network.nmi"])
def test_the_real_kernels_watch_the_bit_operations(name, monkeypatch, tmp_path):
    __import__(name := f"cybridge.{name}")
    before, lanes = compiled._source_hash(name), sys.modules["cybridge.pairs.lanes"]
    (tmp_path / "lanes.py").write_text(Path(lanes.__file__).read_text() + "# edited")
    monkeypatch.setattr(lanes, "__file__", str(tmp_path / "lanes.py"))
    assert compiled._source_hash(name) != before


def test_with_nowhere_to_write_a_kernel_still_runs(monkeypatch, tmp_path):
    def full(*args, **kwargs):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("CYBRIDGE_CACHE", str(tmp_path))
    monkeypatch.setattr(os, "mkdir", full)
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    assert cache_folder("full") == tmp_path / "full"
    assert compiled.kernel(lambda x: x + 1)(1) == 2


def test_the_second_process_of_a_first_run_compiles_all_that_the_run_needs(tmp_path):
    def compiled_after(*words):
        variables = os.environ | {"CYBRIDGE_CACHE": str(tmp_path)}
        subprocess.run([sys.executable, "-m", *words], env=variables, capture_output=True, check=True)
        return set(tmp_path.rglob("*.nbc"))

    ahead = compiled_after("cybridge.cli.head_start", done := tmp_path / "kernels" / __version__)
    assert done.exists()
    assert compiled_after("cybridge", "demo", "--top", "400", "-o", tmp_path / "demo", "--no-push") == ahead
