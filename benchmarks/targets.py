"""cybridge beside its peers, beside its own other work, and beside release 0.1.0. Each ratio has a target."""

import os
import platform
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.common import (
    EXPRESSION,
    GO,
    HUMAN,
    LEUKAEMIA,
    MOUSE,
    MOUSE_LIVERS,
    PERFORMANCE,
    PICKRELL,
    REACTOME,
    ROOT,
    SPELLMAN,
    figure,
    flags,
    publish,
    table,
)
from benchmarks.first_frame import first_frame
from benchmarks.process import CYBRIDGE, Run, environment, installed, ours, peer, run

PEERS = ROOT / "benchmarks" / "peers"
RELEASED = "54435fc"
PERMUTATIONS = 100


class Ratios:
    """A table of cybridge's times beside others."""

    def __init__(self) -> None:
        self.rows: list[list[str]] = []

    def add(self, work: str, mine: Run, name: str, theirs: Run, target: float | None, key: str = "seconds") -> None:
        """`target` is how many times faster cybridge should be: 1/2 stands for at most twice the other's time."""
        lead = theirs.seconds(key) / mine.seconds(key)

        def worded(ratio: float) -> str:
            return f"{figure(ratio)}x faster" if (target or lead) > 1 else f"{figure(1 / ratio)}x its time"

        def measured(one: Run) -> str:
            return f"{figure(one.seconds(key))} s" + f", {one.megabytes:,} MB" * bool(one.megabytes)

        goal = worded(target).split()[0] + " (missed)" * (lead < target) if target else "-"
        self.rows.append([work, measured(mine), name, measured(theirs), worded(lead), goal])
        print(self.rows[-1], file=sys.stderr)

    def table(self) -> str:
        return table(["Work", "cybridge", "Beside", "Its time", "Ratio", "Target"], self.rows)


def peers(scratch: Path) -> None:
    ratios = Ratios()
    for work, name, other, theirs, target in (
        ("Spellman", SPELLMAN, "pyEnGNet, scaled", peer("pyengnet==0.0.3", SPELLMAN, 300), 30_000),
        ("leukaemia", LEUKAEMIA, "CorALS", peer("corals==0.1.7", LEUKAEMIA), 20),
    ):
        for preset in ("default", "paper"):
            ratios.add(f"`engnet` at 0.7, {work}, `{preset}`", ours("engnet", name, preset), other, theirs, target)

    pickrell, mine = _prepared(PICKRELL, scratch), ours("sgc", PICKRELL, "default")
    wgcna, ica = (
        run("Rscript", PEERS / "time_wgcna.R", pickrell),
        run(sys.executable, PEERS / "time_fastica.py", pickrell),
    )
    ratios.add("Default modules, Pickrell", mine, "WGCNA", wgcna, 60)
    ratios.add("Default modules, Pickrell", mine, "FastICA", ica, None)
    ratios.add("`cybridge run`, Pickrell, file to report", _run_pickrell(scratch), "WGCNA", wgcna, 20)
    wgcna = run("Rscript", PEERS / "time_wgcna.R", _prepared(LEUKAEMIA, scratch))
    ratios.add("`sgc` with GO, leukaemia, `paper`", ours("sgc", LEUKAEMIA, "paper"), "WGCNA", wgcna, 3)

    mine = ours("projection", *MOUSE_LIVERS, modules := scratch / "modules.gmt", PERMUTATIONS)
    cohorts = [_prepared(path, scratch) for path in MOUSE_LIVERS]
    theirs = run("Rscript", PEERS / "time_preservation.R", *cohorts, modules, PERMUTATIONS)
    ratios.add("`project`, mouse livers", mine, "`modulePreservation`", theirs, 50)
    _command("run", MOUSE_LIVERS[0], "--modules", modules, "-o", scratch / "female", *flags(MOUSE))
    mine = _command("project", scratch / "female", MOUSE_LIVERS[1], "-o", scratch / "male", repeats=3)
    ratios.add("`cybridge project`, files to report", mine, "`modulePreservation`", theirs, 50)

    mine = ours("enrichment", scratch / "lists.json")
    theirs = peer("goatools==1.6.9", GO / "go-basic.obo.gz", GO / "human.gaf.gz", scratch / "lists.json")
    ratios.add("Enriching 30 modules, with set-up", mine, "goatools", theirs, 100)
    ratios.add("Enriching one list, after set-up", mine, "goatools", theirs, 50, "list")
    ratios.add("Loading GO, once cached", mine, "goatools", theirs, 10, "parse")

    processor = subprocess.getoutput("grep -m1 'model name' /proc/cpuinfo").partition(": ")[2] or platform.processor()
    machine = (
        f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}, {ours('machine').answer['blas']}"
    )
    publish(PERFORMANCE, "peers", f"{ratios.table()}\n\n{machine}.")


def limits(scratch: Path) -> None:
    """Work beside the least that it could take."""
    ratios, products = Ratios(), ours("products", "54616x111")
    for preset in ("default", "paper"):
        mine = ours("engnet", "54616x111", preset)
        ratios.add(f"`engnet` at 0.7, 54,616 x 111, `{preset}`", mine, "bare products", products, 1 / 1.3)
    both = ours("growth", "200000x100")
    modules, network = (Run(both.answer[key], 0, None) for key in ("modules", "network"))
    ratios.add("Default modules, 200,000 x 100", modules, "`engnet`", network, 1 / 1.3)

    given = [LEUKAEMIA, "--samples", EXPRESSION / "all_leukemia_samples.tsv", *flags(HUMAN)]
    whole = _command("run", *given, "-o", scratch / "run", repeats=3)
    compared = _command("compare", *given, "--by", "lineage", "-o", scratch / "compared", repeats=3)
    ratios.add("`cybridge compare`, leukaemia", compared, "`run`", whole, 1 / 1.5)
    whole = _run_pickrell(scratch)
    renamed = _command("revise", scratch / "pickrell", "--rename", "1=mine", "-o", scratch / "renamed", repeats=3)
    ratios.add("`cybridge revise --rename`, Pickrell", renamed, "`run`", whole, 3)

    _command("demo", "-o", scratch / "demo")
    reports = [scratch / name / "report.html" for name in ("pickrell", "demo")]
    large, demo = (Run(first_frame(report), 0, None) for report in reports)
    work = f"First frame of Pickrell's report ({reports[0].stat().st_size / 1e6:.1f} MB)"
    ratios.add(work, large, "the demo's", demo, 1 / 1.5)
    numpy = run(sys.executable, "-c", "import numpy", repeats=20)
    ratios.add("`cybridge --help`", run(CYBRIDGE, "--help", repeats=20), "`import numpy`", numpy, 1 / 3)
    publish(PERFORMANCE, "limits", ratios.table())


def starting(scratch: Path) -> None:
    """The waits before any work is done, beside those of the release."""
    released = installed(RELEASED, f"git+{ROOT.as_uri()}@{RELEASED}") / "cybridge"
    compiling, pushing = [], []
    for program, path in ((CYBRIDGE, str(ROOT)), (released, "")):
        cache, folder = tempfile.mkdtemp(dir=scratch), tempfile.mkdtemp(dir=scratch)
        variables = {"PYTHONPATH": path, "CYBRIDGE_CACHE": cache}
        demo = [program, "demo", "-o", folder, "--no-push"]
        run(*demo, **variables)
        firsts = []
        for _ in range(3):
            shutil.rmtree(Path(cache, "kernels"))
            firsts.append(run(*demo, **variables).wall)
        later = run(*demo, repeats=3, **variables)
        compiling.append(replace(later, wall=min(firsts) - later.wall, megabytes=0))
        pushing.append(Run(min(_first_request([str(program), "push", folder], variables) for _ in range(5)), 0, None))
    ratios = Ratios()
    ratios.add("Compiling, in a first `cybridge demo`", compiling[0], "0.1.0", compiling[1], 2)
    ratios.add("`cybridge push` of the demo, to its first request", pushing[0], "0.1.0", pushing[1], 2)
    publish(PERFORMANCE, "starting", ratios.table())


def _first_request(words: list[str], variables: dict[str, str]) -> float:
    """The seconds until a command connects to a socket that stands in for Cytoscape."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        words = [*words, "--cytoscape-url", f"http://127.0.0.1:{listener.getsockname()[1]}/v1"]
        start = time.perf_counter()
        with subprocess.Popen(words, env=environment(**variables), stderr=subprocess.DEVNULL) as process:
            try:
                with listener.accept()[0]:
                    return time.perf_counter() - start
            finally:
                process.kill()


def _command(*words: object, repeats: int = 1) -> Run:
    return run(CYBRIDGE, *words, "--no-push", repeats=repeats)


def _run_pickrell(scratch: Path) -> Run:
    return _command("run", PICKRELL, "-o", scratch / "pickrell", *flags(HUMAN), "--gene-sets", REACTOME, repeats=3)


def _prepared(matrix: Path, scratch: Path) -> Path:
    ours("write", matrix, path := scratch / matrix.stem, "prepared")
    return path
