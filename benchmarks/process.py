"""Timing whole processes, and giving each peer an environment of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.common import ROOT

CYBRIDGE = Path(sys.executable).with_name("cybridge")
# These pin OpenBLAS to an older processor's kernels, which would slow cybridge and its peers alike.
PINS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


@dataclass(frozen=True)
class Run:
    """`answer` is the JSON on the process's last line of output, if there is any."""

    wall: float
    megabytes: int
    answer: Any

    def seconds(self, key: str = "seconds") -> float:
        """The time that the process took by its own account, or else all of it."""
        return self.answer[key] if self.answer else self.wall


def environment(**added: str) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in PINS} | added


def run(*words: object, repeats: int = 1, **variables: str) -> Run:
    """The quickest of `repeats` runs of a command, with its peak resident memory."""
    return min(
        (_once(list(map(str, words)), environment(**variables)) for _ in range(repeats)), key=lambda one: one.wall
    )


def _once(words: list[str], variables: dict[str, str]) -> Run:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=errors, env=variables, cwd=ROOT)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{' '.join(words)} failed:\n{errors.read()[-3000:]}")
        last = ["", *output.read().splitlines()][-1]
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(wall, round(usage.ru_maxrss * unit / 1e6), json.loads(last) if last.startswith("{") else None)


def ours(case: str, *words: object) -> Run:
    """Run a function of benchmarks/cases.py in a process of its own."""
    return run(sys.executable, "-m", "benchmarks.cases", case, *words)


def installed(name: str, *requirements: str) -> Path:
    """The programs of a virtual environment with `requirements`, which is made on first use."""
    folder = ROOT / "benchmarks" / ".peers" / name
    if not (folder / "ready").exists():
        venv.create(folder, with_pip=True, clear=True)
        run(folder / "bin" / "python", "-m", "pip", "install", *requirements)
        (folder / "ready").touch()
    return folder / "bin"


def peer(requirement: str, *words: object) -> Run:
    """Run a peer's script in an environment of its own."""
    script = ROOT / "benchmarks" / "peers" / f"time_{requirement.split('==')[0]}.py"
    return run(installed(requirement, requirement, "pandas") / "python", script, *words)
