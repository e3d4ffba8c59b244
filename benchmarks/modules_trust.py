"""Whether the default modules can be trusted: python -m benchmarks.modules_trust. Writes two tables of docs/sgc.md."""

import itertools
import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from benchmarks.common import EXPRESSION, HUMAN, YEAST, publish, table
from cybridge import example
from cybridge.errors import CybridgeWarning
from cybridge.expression import read_matrix
from cybridge.genesets import Annotations
from cybridge.go import load_go
from cybridge.modules import Modules, enrich_modules, sgc
from cybridge.preparation import prepare

SETS = {
    "Spellman": (EXPRESSION / "spellman_engnet_5521.csv.gz", YEAST),
    "Gasch": (EXPRESSION / "gasch_stress.tsv.gz", YEAST),
    "ALL": (EXPRESSION / "all_leukemia.tsv.gz", HUMAN),
    "Pickrell": (EXPRESSION / "pickrell_counts.tsv.gz", HUMAN),
    "Osteosarcoma": (EXPRESSION / "osteosarcoma_counts.csv.gz", HUMAN),
    "Influenza": (example.MATRIX, {"ontology": example.ONTOLOGY, "annotations": example.ANNOTATIONS}),
}
SEEDS = 4
SHUFFLED_SETS = ("Spellman", "Influenza")
SHUFFLES = 40


def studies(names: tuple[str, ...]) -> Iterator[tuple[str, pd.DataFrame, Annotations]]:
    for name in names:
        path, go = SETS[name]
        values = prepare(read_matrix(path)).values
        yield name, values, load_go(**go).annotate(values.index)


def agreement(first: Modules, second: Modules) -> float:
    """The adjusted Rand index, with the genes in no module as one more group."""
    return adjusted_rand_score(first.labels.fillna(0), second.labels[first.labels.index].fillna(0))


def terms(modules: Modules, annotations: Annotations) -> int:
    return enrich_modules(modules, annotations).significant["term"].nunique()


def stability() -> Iterator[list[object]]:
    for name, values, annotations in studies(tuple(SETS)):
        runs = [sgc(values, annotations, seed=seed) for seed in range(SEEDS)]
        indices = [agreement(*pair) for pair in itertools.combinations(runs, 2)]
        reordered = agreement(runs[0], sgc(values.sample(frac=1, random_state=0), annotations))
        found = [terms(modules, annotations) for modules in (runs[0], sgc(values))]
        yield [
            name,
            runs[0].labels.nunique(),
            *(f"{x:.2f}" for x in (np.mean(indices), min(indices), reordered)),
            *found,
        ]


def false_alarms() -> Iterator[list[object]]:
    for name, values, annotations in studies(SHUFFLED_SETS):
        alarms = 0
        for seed in range(SHUFFLES):
            shuffled = values.set_axis(np.random.default_rng(seed).permutation(values.index)).loc[values.index]
            alarms += terms(sgc(shuffled, annotations, seed=seed), annotations) > 0
        yield [name, SHUFFLES, alarms]


if __name__ == "__main__":
    warnings.simplefilter("ignore", CybridgeWarning)
    header = ["Set", "Modules", "Seeds, mean", "Seeds, worst", "Rows reordered", "Terms confirmed", "Terms without GO"]
    publish("sgc.md", "stability", table(header, stability()))
    publish("sgc.md", "false alarms", table(["Set", "Shuffles", "Runs with any significant term"], false_alarms()))
