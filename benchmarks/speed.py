"""Write the tables of docs/performance.md: `python -m benchmarks.speed [SECTION...]`.

It needs a POSIX system, Chromium, and R with WGCNA (Debian: r-cran-wgcna and libopenblas0-pthread). This process only
starts others and waits, so that each has the machine to itself and its own peak memory.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.common import LEUKAEMIA, PERFORMANCE, ROOT, publish, table
from benchmarks.interfaces import commands, sizes
from benchmarks.process import environment, ours
from benchmarks.targets import limits, peers, starting


def growth(scratch: Path) -> None:
    rows = []
    for name in (
        "12500x100",
        "25000x100",
        "50000x100",
        "100000x100",
        "12500x400",
        "12500x1600",
        "60000x200",
    ):
        one = ours("growth", name)
        rows.append([name, one.answer["network"], one.answer["modules"], one.megabytes])
    publish(PERFORMANCE, "growth", table(["Genes x samples", "`engnet` (s)", "`sgc` (s)", "Peak MB"], rows))


def dask(scratch: Path) -> None:
    rows = [
        [f"`{function}`", name, threads, cluster, cluster - threads]
        for name, given in (("Leukaemia", LEUKAEMIA), ("50000x100", "50000x100"))
        for function, (threads, cluster) in ours("cluster", given).answer.items()
    ]
    publish(PERFORMANCE, "dask", table(["Work", "Input", "Threads (s)", "Local cluster (s)", "Overhead (s)"], rows))


def load(scratch: Path) -> None:
    words = [sys.executable, "-m", "benchmarks.service_load"]
    said = subprocess.run(words, env=environment(), cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False).stdout
    publish(PERFORMANCE, "load", "\n".join(f"- {line}" for line in said.splitlines()))


if __name__ == "__main__":
    # A child's peak memory is at least its parent's, so the large uploads come after all that report memory.
    sections = {one.__name__: one for one in (peers, limits, starting, growth, sizes, commands, dask, load)}
    for chosen in sorted(sys.argv[1:] or sections, key=list(sections).index):
        with tempfile.TemporaryDirectory() as folder:
            sections[chosen](Path(folder))
