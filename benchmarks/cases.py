"""cybridge's side of each benchmark. `python -m benchmarks.cases NAME ARGUMENT...` prints its figures as JSON."""

import json
import os
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_info, threadpool_limits

import cybridge as cb
from benchmarks.cohorts import wgcnas_mouse_modules
from benchmarks.common import BIOGRID, HUMAN
from benchmarks.inputs import by_name
from cybridge.analyses import module_study, perform
from cybridge.genesets import GeneOntology
from cybridge.report import write_figure
from cybridge.store import write_matrix

Figures = dict[str, Any]


def once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best(work: Callable[[], object], budget: float = 5) -> float:
    """The quickest of 2 to 15 calls, as many as fit in about `budget` seconds."""
    times = [once(work), once(work)]
    while sum(times) < budget and len(times) < 15:
        times.append(once(work))
    return min(times)


def machine() -> Figures:
    blas = next(pool for pool in threadpool_info() if pool["user_api"] == "blas")
    return {"blas": f"{blas['internal_api']} {blas['version']} ({blas.get('architecture')} kernels)"}


def write(name: str, path: str, prepared: str = "") -> Figures:
    values = cb.prepare(by_name(name)).values if prepared else by_name(name)
    write_matrix(values, path)
    return {"genes": len(values)}


def noisier(source: str, path: str) -> Figures:
    """A second cohort: the same matrix with noise, under other sample names."""
    values = cb.read_expression(source)
    noise = np.random.default_rng(0).normal(size=values.shape) * values.std(axis=1).to_numpy()[:, None] / 2
    write_matrix((values + noise).round(3).add_prefix("second_"), path)
    return {}


def sheet(source: str, path: str) -> Figures:
    """Two conditions and an age, drawn at random."""
    samples, rng = cb.read_expression(source).columns, np.random.default_rng(0)
    columns = {"condition": rng.choice(["a", "b"], len(samples)), "age": rng.integers(20, 80, len(samples))}
    pd.DataFrame(columns, samples).to_csv(path, sep="\t", index_label="sample")
    return {}


def products(name: str) -> Figures:
    """The float32 upper triangle of rows times rows, and nothing else: in tiles of the best size, a thread each."""
    rows = np.ascontiguousarray(by_name(name), np.float32)

    def all_tiles(side: int) -> None:
        def band(start: int) -> None:
            out = np.empty(side * side, np.float32)
            for other in range(start, len(rows), side):
                left, right = rows[start : start + side], rows[other : other + side]
                np.matmul(left, right.T, out=out[: len(left) * len(right)].reshape(len(left), len(right)))

        with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(band, range(0, len(rows), side)))

    return {"seconds": min(best(lambda side=side: all_tiles(side), 2) for side in (256, 512, 1024, 2048))}


def engnet(name: str, preset: str) -> Figures:
    values = by_name(name)
    return {"seconds": best(lambda: cb.engnet(values, threshold=0.7, preset=preset))}


def sgc(name: str, preset: str) -> Figures:
    expression, go = cb.prepare(by_name(name), preset=preset), cb.load_go(**HUMAN)
    return {"seconds": best(lambda: cb.sgc(expression, go, preset=preset))}


def projection(first: str, second: str, modules_path: str, permutations: str) -> Figures:
    """WGCNA's modules of the first cohort, which are also written for WGCNA, in the second."""
    modules = wgcnas_mouse_modules()
    Path(modules_path).write_text("".join("\t".join([name, "", *genes]) + "\n" for name, genes in modules.items()))
    found, other = module_study(cb.prepare(by_name(first)), modules=modules), cb.prepare(by_name(second))
    return {"seconds": best(lambda: cb.project(found, other, permutations=int(permutations)))}


def enrichment(lists_path: str) -> Figures:
    """Thirty modules of the leukaemia data as lists, which are also written for goatools. Grouping is included."""
    labels = cb.sgc(cb.prepare(by_name("all_leukemia.tsv.gz")), k=30).labels.dropna()
    lists = {str(module): list(genes) for module, genes in labels.groupby(labels).groups.items()}
    Path(lists_path).write_text(json.dumps(lists))
    files = {name: HUMAN[name] for name in ("ontology", "annotations")}
    go = cb.load_go(**files)
    annotations = go.annotate(labels.index)
    return {
        "seconds": best(lambda: cb.enrich(lists, go, background=labels.index)),
        "parse": best(lambda: cb.load_go(**files)),
        "list": float(
            np.mean([best(lambda genes=genes: cb.enrich(genes, annotations), 0) for genes in lists.values()])
        ),
    }


@contextmanager
def warmed() -> Iterator[tuple[GeneOntology, Path]]:
    """Human GO and a scratch folder, in a process that has already run the demo, as a notebook soon has."""
    with tempfile.TemporaryDirectory() as scratch:
        cb.save(cb.demo(), Path(scratch, "demo"))
        yield cb.load_go(**HUMAN), Path(scratch, "result")


def stages(path: str) -> Figures:
    with warmed() as (go, folder):
        start = time.perf_counter()
        cb.save(study := cb.analyze(path, go), folder)
        whole = time.perf_counter() - start
        return json.loads((folder / "manifest.json").read_bytes())["seconds"] | {
            "whole": whole,
            "edges": len(study.network.edges),
            "load": once(lambda: cb.load(folder)),
            "export": once(lambda: cb.export(study, folder / "network.graphml")),
            "evaluate": once(lambda: cb.evaluate(study, BIOGRID, go=go)),
        }


def analysis(name: str, inputs: str, options: str) -> Figures:
    with warmed() as (go, folder):
        given = json.loads(inputs)
        if "result" in given:
            given["result"] = cb.load(given["result"])
        own = None if name in ("project", "revise") else go
        return {"seconds": once(lambda: cb.save(perform(name, given, own, json.loads(options)), folder))}


def plot(result: str) -> Figures:
    with warmed() as (_, folder):
        study = cb.load(result)
        return {"seconds": once(lambda: write_figure(study, "module", folder.with_suffix(".pdf"), module="1"))}


def growth(name: str) -> Figures:
    cb.demo()
    expression = cb.prepare(by_name(name))
    return {"network": once(lambda: cb.engnet(expression)), "modules": once(lambda: cb.sgc(expression))}


def cluster(name: str) -> Figures:
    """Threads beside a local Dask cluster with a worker process for each core."""
    from distributed import Client

    expression = cb.prepare(by_name(name))
    with Client(n_workers=os.cpu_count(), threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        return {
            function.__name__: [best(lambda f=function, c=own: f(expression, client=c), 0) for own in (None, client)]
            for function in (cb.engnet, cb.sgc)
        }


if __name__ == "__main__":
    warnings.simplefilter("ignore", cb.CybridgeWarning)
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
