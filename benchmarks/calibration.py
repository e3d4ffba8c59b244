"""The false alarms and the power of the tests of traits and conditions, for docs/validation.md."""

import dataclasses
import sys

import numpy as np
import pandas as pd
from scipy import special, stats

import cybridge as cb
from benchmarks.common import EXPRESSION, publish, table
from cybridge import example
from cybridge.analyses.contrast import Contrast
from cybridge.analyses.module_changes import module_changes
from cybridge.analyses.rewiring import rewire
from cybridge.options.study import CompareOptions
from cybridge.reading import read_samples
from cybridge.stats import adjust
from cybridge.stats.least_squares import Model
from cybridge.stats.linear import linear_test
from cybridge.stats.moderation import moderate

PAGE = "validation.md"
LEUKAEMIA = EXPRESSION / "all_leukemia.tsv.gz"
# The samples in the smaller group (or none, for a log-normal trait), all samples, and the planted change in SDs.
DESIGNS = [(6, 12, 2), (3, 24, 3), (1, 128, 5), (3, 128, 3), (6, 128, 2), (32, 128, 0.8), (0, 128, 0.4)]


def _p_values(values: np.ndarray, trait: np.ndarray) -> list[np.ndarray]:
    """By the plain t-test, by limma's, and by ours."""
    ones, level = np.ones((len(trait), 1)), values.mean(axis=1)
    fit = Model.of(trait[:, None], ones).fit(values)
    plain = fit.unexplained / fit.freedom, fit.freedom
    theirs = [
        special.fdtrc(1, freedom, fit.explained / variance) for variance, freedom in (plain, moderate(*plain, level))
    ]
    return [*theirs, linear_test(values, trait[:, None], ones, level).p]


def alarms(runs: int = 100) -> None:
    matrix = cb.prepare(cb.read_expression(LEUKAEMIA)).values.sample(2000, random_state=0).to_numpy()
    rng, rows = np.random.default_rng(0), []
    for small, samples, change in DESIGNS:
        false, found = [], []
        for run in range(runs):
            values = matrix[:, rng.permutation(matrix.shape[1])[:samples]]
            trait = 1.0 * (np.arange(samples) < small) if small else stats.zscore(rng.lognormal(0, 1.5, samples))
            false.append([adjust(p).min() < 0.05 for p in _p_values(values, trait)])
            if run % 5 == 0:
                values[:100] += change * matrix[:100].std(axis=1, keepdims=True) * trait
                found.append([np.mean(adjust(p)[:100] < 0.05) for p in _p_values(values, trait)])
        cells = [f"{a:.0%} / {b:.0%}" for a, b in zip(np.mean(false, axis=0), np.mean(found, axis=0), strict=True)]
        rows.append([f"{small} against {samples - small}" if small else "A log-normal trait", change, *cells])
    publish(PAGE, "alarms", table(["Design", "Planted change, in SD", "t-test", "limma", "cybridge"], rows))


def _planted(size: int, runs: int = 10) -> list[list[object]]:
    """Of 20 modules of 50 genes, the first rises, the second weakens, and the third and fourth couple."""
    found = []
    for seed in range(runs):
        rng, ill = np.random.default_rng(seed), np.arange(2 * size) >= size
        factors = rng.normal(size=(20, 2 * size))
        factors[0] += 1.2 * ill
        factors[1] *= 1 - 0.6 * ill
        factors[3] = np.where(ill, 0.85 * factors[2] + 0.53 * factors[3], factors[3])
        values = rng.normal(8, 1, (2000, 2 * size))
        values[:1000] += np.repeat(factors, 50, axis=0)
        study = cb.compare(pd.DataFrame(values), pd.DataFrame({"ill": ill}), by="ill")
        modules, edges = study.comparison.module_changes.set_index("module"), study.network.edges
        origin = modules.genes.map(lambda genes: stats.mode(np.array(genes, int) // 50).mode)
        pairs = study.comparison.changed_pairs
        linked = edges.loc[edges.condition != "shared", ["source", "target"]].astype(int).to_numpy() // 50
        by_edges = {tuple(sorted(pair)) for pair in linked}
        calls = [
            (set(origin[modules.level != "unchanged"]), 0),
            (set(origin[modules.coexpression != "unchanged"]), 1),
            ({tuple(sorted(pair)) for pair in zip(origin[pairs.module], origin[pairs.partner], strict=True)}, (2, 3)),
        ]
        found.append([(true in called, len(called - {true})) for called, true in calls])
        found[-1].append(((1, 1) in by_edges, (2, 3) in by_edges))
    *by_module, (weakened, coupled) = np.sum(found, axis=0)
    changes = [
        "A module rises by 1.2 SD",
        "A module's correlation falls from 0.5 to 0.14",
        "Two modules' correlation rises from 0 to 0.85",
    ]
    return [
        [change, size, f"{hits} of {runs}", int(others), by_edge]
        for change, (hits, others), by_edge in zip(
            changes, by_module, ["-", f"{weakened} of {runs}", f"{coupled} of {runs}"], strict=True
        )
    ]


def planted() -> None:
    header = [
        "Planted",
        "Samples a group",
        "Found by the module tests",
        "Other calls, in all runs",
        "Found by any edge",
    ]
    publish(PAGE, "planted", table(header, _planted(30) + _planted(60)))


def _shuffled(study: cb.Study, shuffles: int, edge_shuffles: int) -> list[str]:
    """How many shuffles of the labels give any call. The joint modules do not depend on the labels."""
    expression, rng = study.expression, np.random.default_rng(1)
    real, values = Contrast.of(expression.design), expression.values.to_numpy()
    members = {}
    for module, genes in study.comparison.module_changes[["module", "genes"]].itertuples(index=False):
        rows = expression.values.index.get_indexer(genes)
        members[module] = rows, np.where(np.corrcoef(values[rows])[0] < 0, -1, 1)
    by_module, by_edge = np.zeros(3, int), np.zeros(2, int)
    for seed in range(shuffles):
        contrast, settings = dataclasses.replace(real, second=real.permuted(rng)), CompareOptions(seed=seed)
        modules, pairs = module_changes(values, values, members, contrast, settings, seed)
        by_module += [(calls != "unchanged").any() for calls in (modules.level, modules.coexpression, pairs.coupling)]
        if seed < edge_shuffles:
            network, hubs = rewire(expression, contrast, settings, True, None)
            by_edge += [(network.edges.p_adjusted <= 0.05).any(), hubs.degree_change.notna().any()]
    return [f"{one} of {shuffles}" for one in by_module] + [f"{one} of {edge_shuffles}" for one in by_edge]


def conditions(shuffles: int = 40, edge_shuffles: int = 10) -> None:
    found, by_chance = [], []
    for name, matrix, sheet, by in (
        ("Influenza", example.MATRIX, example.SAMPLES, "condition"),
        ("Leukaemia", LEUKAEMIA, EXPRESSION / "all_leukemia_samples.tsv", "lineage"),
        ("Osteosarcoma", EXPRESSION / "osteosarcoma_counts.csv.gz", EXPRESSION / "osteosarcoma_samples.csv", "type"),
    ):
        values = cb.read_expression(matrix)
        samples = read_samples(sheet, list(values.columns))
        if name == "Osteosarcoma":
            samples["patient"] = samples.index.str[:-1]
        study = cb.compare(values, samples, by=by)
        comparison, (a, b) = study.comparison, study.comparison.conditions
        modules, genes = comparison.module_changes, comparison.genes

        def counted(calls: pd.Series, *kinds: str) -> str:
            return " / ".join(f"{calls.eq(kind).sum():,}" for kind in kinds)

        found.append(
            [
                f"{name}: {b} against {a}",
                len(modules),
                counted(modules.level, "up", "down"),
                counted(modules.coexpression, "gained", "lost"),
                len(comparison.changed_pairs),
                counted(genes.regulation, "up", "down"),
                f"{counted(study.network.edges.condition, b, a)} of {len(study.network.edges):,}",
                counted(genes.degree_change, "more", "fewer"),
            ]
        )
        by_chance.append([name, *_shuffled(study, shuffles, edge_shuffles)])
        print(found[-1], by_chance[-1], file=sys.stderr)
    header = ["Study", "Modules and submodules", "Up / down", "Co-expression gained / lost", "Pairs changed"]
    header += ["Genes up / down", "Edges gained / lost", "EnGNet hubs with more / fewer links"]
    publish(PAGE, "conditions", table(header, found))
    header = ["Shuffles with any call", "Level", "Co-expression", "Coupling", "Edges", "EnGNet hubs"]
    publish(PAGE, "shuffled", table(header, by_chance))
