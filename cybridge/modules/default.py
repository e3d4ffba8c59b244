"""The default preset: SGC's steps on a nearest-neighbour graph, guided by the annotations of half of the genes."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from threadpoolctl import threadpool_limits

from cybridge.genesets import Annotations
from cybridge.modules.coordinates import Factors, guided
from cybridge.modules.graph import between, conductance, neighbour_affinity, topological_overlap
from cybridge.modules.labels import compact, k_means, spread
from cybridge.modules.partition import WALK, Cells, merge_alike, settle
from cybridge.modules.result import Found
from cybridge.modules.spectrum import embed, sparse_eigenpairs, unit_rows
from cybridge.modules.training import Training
from cybridge.options.modules import ModuleOptions
from cybridge.pairs import Compute, damp
from cybridge.progress import note, task, warn

DIMENSIONS = 48
RESOLUTIONS = (0.8, 1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0)
CANDIDATES = 2
NEARLY = 0.9  # closer scores differ by luck, and to follow them would let the seed decide
LARGEST = 0.25  # share of the genes above which a cluster is too coarse, unless it stands apart
APART = 0.03  # the conductance of a cluster that stands apart
ROUNDS = 8
TRAINING_ROUNDS = 3
FIRM = 0.5  # share of its walks that end in its module, above which a gene is never left out


@dataclass(frozen=True)
class Plan:
    """The options that this preset fills in."""

    damping: float
    neighbours: int
    min_module_size: int
    leave_out: float = 0.1
    training_share: float = 0.5

    @classmethod
    def of(cls, options: ModuleOptions, genes: int) -> "Plan":
        few = min(20, math.ceil(math.sqrt(genes)))
        usual = cls(damping=0.3, neighbours=few, min_module_size=max(few * few // 20, 3))
        plan = replace(usual, **{name: value for name in vars(usual) if (value := getattr(options, name)) is not None})
        return replace(plan, neighbours=min(plan.neighbours, genes - 1))


class Candidate(NamedTuple):
    labels: np.ndarray
    conductance: np.ndarray
    resolution: float | None  # None for k-means


def usable_genes(values: np.ndarray, options: ModuleOptions) -> np.ndarray:
    """Constant genes correlate with nothing."""
    return values.max(axis=1) > values.min(axis=1)


def find(
    values: np.ndarray, usable: np.ndarray, annotations: Annotations | None, options: ModuleOptions, compute: Compute
) -> Found:
    genes = int(usable.sum())
    plan = Plan.of(options, genes)
    compute.require(
        genes * (10 * values.shape[1] + 200 * plan.neighbours + 48 * max(DIMENSIONS, 2 * (options.k or 0))),
        f"Finding modules among {genes:,} genes",
        "Keep the most variable genes with `top`, or use a larger machine.",
    )
    training = None if annotations is None else Training.draw(annotations, usable, plan.training_share)
    if annotations is not None and plan.training_share and training is None:
        note("Too few genes are annotated for GO to guide the modules, so they come from expression alone.")
    # BLAS rounds differently on more threads, which is enough to move a cell. So only `compute` shares out work.
    with task("Weighing the factors of expression"), threadpool_limits(1):
        factors = Factors.of(damp(values if usable.all() else values[usable], 1))
        metric = None if training is None else guided(factors, training, plan.damping, options.seed)
        points, axes = factors.place(factors.damped(plan.damping) if metric is None else metric)
    graph = neighbour_affinity(points, plan.neighbours, compute)

    with task("Clustering", 4) as advance, threadpool_limits(1):
        if options.overlap == "tom":
            graph = topological_overlap(graph, compute)
        eigenvalues, embedding = _embedding(graph, options.k)
        advance()
        candidates = _candidates(graph, points, embedding, options, compute)
        table = _compare(candidates, training)
        chosen = candidates[int(table["chosen"].argmax())]
        advance()
        clusters = chosen.labels if options.k else _settled(graph, chosen, plan)
        support = np.zeros(genes) if training is None else training.support(clusters)
        advance()
        self_trained = options.self_training and bool(support.any())
        labels = _modules(graph, clusters, support * self_trained, chosen.resolution, plan)

    trained = np.isin(np.arange(genes), [] if training is None else training.rows)
    params = vars(plan) | {
        "resolution": chosen.resolution,
        "training_share": 0.0 if training is None else plan.training_share,
        "self_training": self_trained,
    }
    fitted = {"guided_metric": metric is not None}
    _diagnose(factors)
    return Found(
        labels=spread(labels, usable, -1),
        clusters=spread(clusters, usable, -1),
        remarkable=spread(support > 0, usable, False),
        trained=spread(trained, usable, False),
        embedding=spread(embedding, usable, 0),
        eigenvalues=eigenvalues,
        candidates=table,
        conductance=conductance(between(graph, clusters)),
        axes=axes,
        conditional=None,
        method=_method(params | fitted, options, len(factors.strength), int(trained.sum()), len(candidates)),
        params=params,
        fitted=fitted,
    )


def _embedding(graph: sparse.csr_array, k: int | None) -> tuple[np.ndarray, np.ndarray]:
    """The eigenvalues, and unit rows of the eigenvectors, each faded as by a short random walk."""
    count = min(max(DIMENSIONS, 2 * (k or 0)), graph.shape[0] - 1) + 1
    degree = graph.sum(axis=1)
    values, vectors = sparse_eigenpairs(graph, count)
    return values[1:], unit_rows(embed(vectors, degree) * values[1:].clip(0) ** WALK).astype(np.float32)


def _candidates(
    graph: sparse.csr_array, points: np.ndarray, embedding: np.ndarray, options: ModuleOptions, compute: Compute
) -> list[Candidate]:
    """k-means for the user's k, or else partitions at the lowest resolutions that are not too coarse."""
    if options.k:
        labels = k_means(unit_rows(embedding[:, : 2 * options.k]), options.k, options.seed)
        return [Candidate(labels, conductance(between(graph, labels)), None)]
    cells = Cells(graph, embedding, compute)
    candidates: list[Candidate] = []
    resolutions = RESOLUTIONS if options.resolution is None else (options.resolution,)
    for resolution in resolutions:
        labels = cells.consensus(resolution, options.seed)
        large = np.bincount(labels) > LARGEST * len(labels)
        too_coarse = (large & (conductance(between(graph, labels)) > APART)).any()
        if candidates or not too_coarse or resolution == resolutions[-1]:
            labels = merge_alike(labels, points)
            candidates.append(Candidate(labels, conductance(between(graph, labels)), resolution))
        if len(candidates) == CANDIDATES:
            break
    return candidates


def _compare(candidates: list[Candidate], training: Training | None) -> pd.DataFrame:
    """GO chooses the first that scores nearly the best. Without GO the first wins: it is the best separated."""
    scores = np.array([np.nan if training is None else training.score(one.labels) for one in candidates])
    return pd.DataFrame(
        {
            "k": [len(one.conductance) for one in candidates],
            "source": [f"resolution {one.resolution:g}" if one.resolution else "given" for one in candidates],
            "conductance": [one.conductance.min() for one in candidates],
            "score": scores,
            "chosen": np.arange(len(candidates)) == (scores >= NEARLY * scores.max()).argmax(),
        }
    )


def _settled(graph: sparse.csr_array, candidate: Candidate, plan: Plan) -> np.ndarray:
    """Borders drawn gene by gene instead of cell by cell, without the clusters that are too small."""
    labels = settle(graph, _without_small(candidate.labels, plan), candidate.resolution or 0, ROUNDS)[0]
    return compact(_without_small(labels, plan))


def _modules(
    graph: sparse.csr_array, clusters: np.ndarray, support: np.ndarray, resolution: float | None, plan: Plan
) -> np.ndarray:
    """Self-training, in which remarkable genes have more votes. Then the loosest genes are left out."""
    labels, fit = settle(
        graph, clusters, resolution or 1, TRAINING_ROUNDS if support.any() else 1, 1 + 3 * support**0.5
    )
    if not support.any():
        labels = clusters
    labels = np.where(fit < min(FIRM, np.quantile(fit, plan.leave_out)), -1, labels)
    if resolution is not None:
        return _without_small(labels, plan)
    # The user asked for k modules, so a cluster that would vanish keeps its genes.
    return labels if len(np.setdiff1d(clusters, labels)) == 0 else clusters


def _without_small(labels: np.ndarray, plan: Plan) -> np.ndarray:
    sizes = np.bincount(labels + 1)
    return np.where(sizes[labels + 1] >= min(plan.min_module_size, sizes[1:].max()), labels, -1)


def _diagnose(factors: Factors) -> None:
    if factors.strength[0] ** 2 <= 1.1 * factors.noise:
        warn(
            "The genes are hardly more co-expressed than noise would be, so these modules are arbitrary. "
            "More samples, or samples that differ more, would help."
        )


def _method(params: dict[str, Any], options: ModuleOptions, factors: int, trained: int, candidates: int) -> str:
    """What was done, for a methods section."""
    sentences = [
        "Modules were found by a sparse variant of SGC (Aghaieabiane and Koutis).",
        f"Standardised genes were placed on {factors} principal factors, damped by the power {params['damping']:g}"
        + (", and stretched along the directions that separate GO terms." if params["guided_metric"] else "."),
        f"Their {params['neighbours']}-nearest-neighbour graph"
        + (", weighted by topological overlap," if options.overlap == "tom" else "")
        + " was embedded spectrally and partitioned by "
        + (f"k-means with k = {options.k}" if options.k else f"Leiden at resolution {params['resolution']:g}")
        + (f", which GO chose among {candidates}." if trained and candidates > 1 else "."),
        "Genes in significant GO terms then redrew the borders (self-training)." if params["self_training"] else "",
        f"Only the annotations of {trained:,} genes were used, and the rest kept back to confirm enrichment."
        if trained
        else "GO played no part.",
    ]
    return " ".join(filter(None, sentences))
