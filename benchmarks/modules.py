"""Score the default modules and edges for docs/validation.md: `python -m benchmarks.modules [SECTION...]`."""

import dataclasses
import os
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

import cybridge as cb
from benchmarks.common import EXPRESSION, HUMAN, SHARED, publish, table
from cybridge import example

PAGE = "validation.md"
PEERS = ["cybridge", "WGCNA", "WGCNA, fine", "ICA, z", "ICA, FDR"]
MATRICES = {
    "Influenza": example.MATRIX,
    "Gasch": EXPRESSION / "gasch_stress.tsv.gz",
    "Leukaemia": EXPRESSION / "all_leukemia.tsv.gz",
    "Osteosarcoma": EXPRESSION / "osteosarcoma_counts.csv.gz",
}
SHUFFLES = 40


def _score(tool: str) -> tuple[list[list[list[str]]], str]:
    """The tables that a scoring script beside the reference data prints, as rows of words, and its last line."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [sys.executable, SHARED / "tools" / f"{tool}.py"]
    text = subprocess.run(
        command, env=os.environ | {"PATH": path}, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
    print(text, file=sys.stderr)
    body, _, last = text.strip().rpartition("\n")
    return [
        [line.split() for line in block.splitlines()] for block in body.split("\n\n")
    ], f"{last[0].upper()}{last[1:]}."


def recovered() -> None:
    blocks, summary = _score("module_benchmark")
    for name, rows in zip(("recovered", "replicated"), blocks, strict=False):
        publish(
            PAGE, name, table(["Study", *PEERS], [[row[0], *(int(float(one)) for one in row[1:])] for row in rows[3:]])
        )
    publish(PAGE, "module_benchmark", summary)


def programmes() -> None:
    publish(PAGE, "known_biology", _score("known_biology")[1])


def terms() -> None:
    publish(PAGE, "module_quality", _score("module_quality")[1])


def edges() -> None:
    (rows,), summary = _score("edge_benchmark")
    header = ["Study", "Precision", "Genes", "Linked", "Spearman: precision", "Genes", "Linked"]
    publish(
        PAGE, "edge_benchmark", f"{table(header, [[row[0], *map(float, row[1:])] for row in rows[2:]])}\n\n{summary}"
    )


def stability() -> None:
    rows = []
    for name, path in MATRICES.items():
        expression = cb.prepare(cb.read_expression(path))
        modules, samples = cb.sgc(expression), expression.values.columns
        others = [
            expression.values.sample(frac=1, random_state=0).sample(frac=1, random_state=0, axis=1),
            *(expression.take(samples.delete(at)) for at in np.linspace(0, len(samples) - 1, 3, dtype=int)),
        ]
        labels = modules.labels.fillna(0)
        shuffled, *dropped = (adjusted_rand_score(labels, cb.sgc(one).labels[labels.index].fillna(0)) for one in others)
        counts = len(modules.module_table), len(modules.submodule_table)
        rows.append([name, len(samples), *counts, f"{shuffled:.2f}", f"{np.mean(dropped):.2f}"])
    publish(PAGE, "stability", table(["Study", "Samples", "Modules", "Submodules", "Reordered", "Less a sample"], rows))


def false_alarms() -> None:
    expression = cb.prepare(cb.read_expression(example.MATRIX))
    modules, annotations = cb.sgc(expression), cb.load_go(**HUMAN).annotate(expression.identity)
    alarms = 0
    for seed in range(SHUFFLES):
        rows = np.random.default_rng(seed).permutation(len(annotations.genes))
        shuffled = dataclasses.replace(
            annotations, membership=annotations.membership[rows], counted_as=np.arange(len(rows))
        )
        found = cb.enrich(modules, shuffled)
        alarms += len(found.significant) + len(found.submodule_table) > 0
    publish(PAGE, "false_alarms", f"{alarms} of {SHUFFLES} shuffles gave a term in any module or submodule.")


if __name__ == "__main__":
    warnings.simplefilter("ignore", cb.CybridgeWarning)
    sections = {one.__name__: one for one in (recovered, programmes, terms, edges, stability, false_alarms)}
    for chosen in sys.argv[1:] or sections:
        sections[chosen]()
