"""Each feature through Python, the command line and HTTP."""

import json
import sys
import time
from pathlib import Path

from benchmarks.common import (
    BIOGRID,
    HUMAN,
    PERFORMANCE,
    PICKRELL,
    REACTOME,
    ROOT,
    flags,
    publish,
    table,
)
from benchmarks.process import CYBRIDGE, ours, run
from benchmarks.serving import fetch, job, service

EXAMPLE = {
    "matrix": ROOT / "cybridge/example/influenza.tsv.gz",
    "samples": ROOT / "cybridge/example/influenza_samples.tsv",
}
LARGE = ("200000x100", "20000x2000", "5000x20000", "20000x2000-sparse", "20000x200-batch")
TENFOLD = "20000x1000"
STAGES = ("read", "prepare", "annotate", "modules", "enrichment", "network", "tables", "layout", "report")
AFTERWARDS = ("load", "export", "evaluate")


def sizes(scratch: Path) -> None:
    inputs = {"Example": EXAMPLE["matrix"], "Pickrell": PICKRELL} | {name: scratch / f"{name}.tsv" for name in LARGE}
    by_stage, by_interface, peaks = [], [], []
    for name, path in inputs.items():
        if not path.exists():
            ours("write", name, path)
        timed = ours("stages", path).answer
        command = run(CYBRIDGE, "run", path, "-o", scratch / name, "--no-push", *flags(HUMAN))
        by_stage.append([name, *(round(timed[stage], 2) for stage in STAGES + AFTERWARDS)])
        by_interface.append([name, timed["edges"], timed["whole"], command.wall])
        peaks.append(command.megabytes)
        print(by_stage[-1], file=sys.stderr)
    with service("--workers", "1", *flags(HUMAN)) as api:
        job(f"{api}/analyses/run", {"matrix": EXAMPLE["matrix"]}, {})
        for row, path, peak in zip(by_interface, inputs.values(), peaks, strict=True):
            row += [job(f"{api}/analyses/run", {"matrix": path}, {})[0], peak]
    header = ["Input", "Edges", "Python (s)", "Command (s)", "HTTP (s)", "Peak MB"]
    publish(PERFORMANCE, "interfaces", table(header, by_interface))
    publish(PERFORMANCE, "stages", table(["Input", *STAGES, *AFTERWARDS], by_stage))


def commands(scratch: Path) -> None:
    large = {"matrix": scratch / "large.tsv", "samples": scratch / "large_samples.tsv"}
    ours("write", TENFOLD, large["matrix"])
    ours("sheet", large["matrix"], large["samples"])
    with service("--workers", "1", *flags(HUMAN)) as api:
        job(f"{api}/analyses/run", EXAMPLE, {})
        small = _every_command(api, scratch / "example", EXAMPLE, {"subject": "subject"})
        tenfold = _every_command(api, scratch / "tenfold", large, {})
    header = [f"{size}: {way}" for size in ("Example", "Tenfold") for way in ("Python", "command", "HTTP")]
    publish(PERFORMANCE, "commands", table(["Work", *header], ([one, *small[one], *tenfold[one]] for one in small)))


def _every_command(api: str, folder: Path, study: dict[str, Path], design: dict[str, str]) -> dict[str, list[float]]:
    """For each kind of work, its seconds through each interface."""
    folder.mkdir()
    times: dict[str, list[float]] = {}
    result, matrix, second = folder / "result", study["matrix"], folder / "second.tsv"
    ours("noisier", matrix, second)

    def measure(work: str, name: str, files: dict, options: dict, of: str | None = None, output: str = "") -> str:
        """`of` is the address of the job that made `result`, for the commands that go on from it."""
        given = {"result": result} | files if of else files
        unnamed = [given[key] for key in ("result", "matrix", "matrices", "lists") if key in given]
        named = {key: path for key, path in given.items() if path not in unnamed}
        go = {} if name in ("network", "project", "revise") else HUMAN
        words = [word for one in unnamed for word in (one if isinstance(one, list) else [one])]
        target = folder / (output or str(len(times)))
        command = run(CYBRIDGE, name, *words, "-o", target, "--no-push", *flags(named | options | go))
        python = ours("analysis", name, json.dumps(given, default=str), json.dumps(options))
        http, address = job(f"{of}/{name}" if of else f"{api}/analyses/{name}", files, options)
        times[work] = [python.seconds(), command.wall, http]
        print(work, times[work], file=sys.stderr)
        return address

    first = measure("`run` with traits and Reactome", "run", study | {"gene_sets": [REACTOME]}, design, output="result")
    (listed := folder / "list.txt").write_text(
        "\n".join((result / "modules.gmt").read_text().split("\n")[0].split("\t")[2:])
    )
    measure("`network`", "network", {"matrix": matrix}, {})
    measure("`modules`", "modules", {"matrix": matrix}, {})
    measure("`run --modules`", "run", {"matrix": matrix, "modules": result / "modules.gmt"}, {})
    measure("`enrich`, one module's genes", "enrich", {"lists": [listed]}, {})
    measure("`compare`", "compare", study, design | {"by": "condition"})
    measure("`consensus`", "consensus", {"matrices": [matrix, second]}, {})
    measure("`project`", "project", {"matrix": second}, {}, first)
    measure("`revise --rename`", "revise", {}, {"rename": "1=mine"}, first)
    measure("`revise --resolution`", "revise", {}, {"resolution": 2}, first)
    measure("`evaluate`", "evaluate", {"reference": BIOGRID}, {}, first)
    command = run(CYBRIDGE, "plot", result, "module", "--module", 1, "-o", folder / "module.pdf")
    figures, start = fetch(first).json()["figures"], time.perf_counter()
    fetch(f"{figures}/module.pdf?module=1")
    http = time.perf_counter() - start
    return times | {"`plot`, a module's page": [ours("plot", result).seconds(), command.wall, http]}
