"""The paper preset: SGC as the authors' R package SGCP computes it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.genesets import Annotations
from cybridge.go import conditional_test
from cybridge.model import Expression
from cybridge.modules import dense
from cybridge.modules.labels import k_means, spread
from cybridge.modules.result import Modules
from cybridge.modules.semilabels import classify, remarkable_genes
from cybridge.modules.spectrum import direct_eigenpairs, embed, krylov_eigenpairs, unit_rows
from cybridge.options.modules import ModuleOptions
from cybridge.pairs import Compute
from cybridge.progress import task, warn

GAP_EIGENVALUES = 102
FLOAT32_GAP = 1e-5  # eigenvalues nearer to 1 than this are blurred by rounding
LOPSIDED = 0.95
USE_DEFAULT = "The default preset copes with such data."


class Candidate(NamedTuple):
    source: str
    embedding: np.ndarray
    labels: np.ndarray
    conductance: np.ndarray


def usable_genes(values: np.ndarray, options: ModuleOptions) -> np.ndarray:
    """A gene of zeros has no direction, nor has a constant one once it is centred."""
    centred = options.calibrate or (options.damping or 1) < 1
    return values.max(axis=1) > values.min(axis=1) if centred else np.count_nonzero(values, axis=1) > 0


def find(data: Expression, annotations: Annotations | None, options: ModuleOptions, compute: Compute) -> Modules:
    values = data.values.to_numpy()
    usable = usable_genes(values, options)
    genes, damping = int(usable.sum()), options.damping or 1.0
    wanted = max(GAP_EIGENVALUES + 1, 2 * (options.k or 0))
    compute.require(
        dense.memory_needed(genes, values.shape[1], options.overlap, wanted),
        f"The paper preset's genes x genes matrix for {genes:,} genes",
        "Keep the most variable genes with `top`, or use the default preset, which needs no such matrix.",
    )
    overlap = dense.Overlap(dense.points_of(values, options.calibrate, damping)[usable], options.overlap, compute)
    kept = spread(overlap.kept, usable, False)
    if kept.sum() < 2 * (options.k or 3):
        raise InputError(f"The paper's affinity holds only {kept.sum()} of the genes together. {USE_DEFAULT}")

    with task("Clustering"):
        eigenvalues, points, converged = _spectrum(overlap, wanted, options.seed)
        ks = {"given": options.k} if options.k else gap_candidates(eigenvalues[:GAP_EIGENVALUES])
        ks = {options.gap: ks[options.gap]} if options.gap else ks
        if 2 * max(ks.values()) > points.shape[1] >= wanted:
            _, points, converged = _spectrum(overlap, 2 * max(ks.values()), options.seed)
        candidates = []
        for k in dict.fromkeys(ks.values()):
            embedding = unit_rows(points[:, : 2 * k])
            labels = k_means(embedding, k, options.seed)
            source = ", ".join(name for name in ks if ks[name] == k)
            candidates.append(Candidate(source, embedding, spread(labels, kept, -1), overlap.conductance(labels)))
    gamma = overlap.gamma
    del overlap

    with task("Self-training"):
        table = _compare(candidates, annotations)
        chosen = candidates[int(table["chosen"].argmax())]
        embedding, labels = spread(chosen.embedding, kept, 0), chosen.labels
        _diagnose(kept, converged, labels)
        conditional, cutoff, remarkable = None, None, np.zeros(len(kept), bool)
        if annotations is not None:
            conditional = _test_all(annotations, labels, "clusters")
            cutoff, remarkable = remarkable_genes(conditional, annotations.genes)
            if options.self_training and cutoff is None:
                warn("Fewer than two clusters have significant GO terms, so none was self-trained.")
            elif options.self_training:
                labels = classify(embedding, labels, remarkable, options.classifier or "knn")
                conditional = pd.concat([conditional, _test_all(annotations, labels, "modules")], ignore_index=True)

    params = {
        "damping": damping,
        "classifier": options.classifier or "knn",
        "self_training": options.self_training and cutoff is not None,
    }
    ids, number = data.identity.ids, _numbers(chosen, labels)

    def series(own: np.ndarray, name: str) -> pd.Series:
        return pd.Series(number[own], ids, "Int64", name).mask(own < 0)

    return Modules(
        identity=data.identity,
        labels=series(labels, "module"),
        clusters=series(chosen.labels, "cluster"),
        remarkable=pd.Series(remarkable, ids, name="remarkable"),
        trained=pd.Series(False if annotations is None else annotations.annotated, ids, name="trained"),
        embedding=pd.DataFrame(embedding, ids).rename(columns=lambda at: f"y{at + 1}"),
        eigenvalues=eigenvalues,
        candidates=table,
        graph_conductance=pd.Series(
            chosen.conductance, pd.Index(number, name="cluster"), name="conductance"
        ).sort_index(),
        conditional=None if conditional is None else conditional.assign(module=number[conditional["module"]]),
        method=_method(options, chosen, len(candidates) > 1, annotations is not None, bool(params["self_training"])),
        params=params,
        fitted={"gamma": gamma, "semi_label_cutoff": cutoff},
    )


def _numbers(chosen: Candidate, labels: np.ndarray) -> np.ndarray:
    """Each cluster's number, by the size of its module. Clusters that became no module get the numbers after those."""
    sizes = [np.bincount(own + 1, minlength=len(chosen.conductance) + 1)[1:] for own in (chosen.labels, labels)]
    return np.lexsort([-size for size in sizes]).argsort() + 1


def gap_candidates(eigenvalues: np.ndarray) -> dict[str, int]:
    """k by each gap of the descending `eigenvalues` after the first."""
    distance = (1 - eigenvalues).clip(1e-15)
    ratios = distance[1:] / distance[:-1]
    gaps = {"additive": np.diff(distance), "relative": ratios, "second-order": np.diff(ratios)}
    return {name: int(gap.argmax()) + 2 for name, gap in gaps.items()}


def _spectrum(overlap: dense.Overlap, wanted: int, seed: int) -> tuple[np.ndarray, np.ndarray, bool]:
    """The eigenvalues after the first, the kept genes' embedding, and whether the solver converged."""
    matrix, kept = overlap.normalised, overlap.kept
    count = min(wanted + 1, int(kept.sum()))
    if kept.sum() <= dense.DOUBLE:
        values, vectors = direct_eigenpairs(matrix[np.ix_(kept, kept)].astype(float, copy=False), count)
        converged = True
    else:
        values, vectors, converged = krylov_eigenpairs(matrix, count, seed)
        converged = converged and values[1] < 1 - FLOAT32_GAP
        # D^(-1/2) will magnify the rounding in rows of tiny degree. One more product gives those from their neighbours.
        vectors = (matrix @ vectors)[kept].astype(float)
    return values[1:], embed(vectors, overlap.degree[kept]), converged


def _compare(candidates: list[Candidate], annotations: Annotations | None) -> pd.DataFrame:
    """GO chooses by the terms of each candidate's cluster of least conductance. Without GO that conductance does."""
    least = np.array([one.conductance.min() for one in candidates])
    scores = np.full(len(candidates), np.nan)
    if annotations is not None:
        tests = (conditional_test(annotations, one.labels == one.conductance.argmin()) for one in candidates)
        scores = np.array([-np.log10(test["p"].clip(np.finfo(float).tiny)).sum() for test in tests])
    return pd.DataFrame(
        {
            "k": [len(one.conductance) for one in candidates],
            "source": [one.source for one in candidates],
            "conductance": least,
            "score": scores,
            "chosen": np.arange(len(candidates)) == np.lexsort((least, -np.nan_to_num(scores)))[0],
        }
    )


def _test_all(annotations: Annotations, labels: np.ndarray, stage: str) -> pd.DataFrame:
    tests = {label: conditional_test(annotations, labels == label) for label in np.unique(labels[labels >= 0])}
    table = pd.concat(tests, names=["module"]).reset_index(level=0).reset_index(drop=True)
    table.insert(0, "stage", stage)
    return table


def _diagnose(kept: np.ndarray, converged: bool, labels: np.ndarray) -> None:
    if not kept.all():
        warn(f"Genes that the paper's affinity links to no large group are in no module: {(~kept).sum():,}.")
    if not converged:
        warn(f"Eigenvalues crowd near 1, so k and the embedding are only approximate. {USE_DEFAULT}")
    if (largest := np.bincount(labels[kept]).max() / kept.sum()) > LOPSIDED:
        warn(f"One cluster holds {largest:.1%} of the genes. Give `k` yourself. {USE_DEFAULT}")


def _method(options: ModuleOptions, chosen: Candidate, compared: bool, has_go: bool, self_trained: bool) -> str:
    """What was done, for a methods section."""
    genes = "calibrated " * options.calibrate + "damped " * ((options.damping or 1) < 1) + "unit-length genes"
    overlap = "no overlap" if options.overlap == "none" else f"overlap ({options.overlap.upper()})"
    gap = "" if options.k else f" (eigenvalue gap: {chosen.source})"
    choice = f", chosen by {'GO' if has_go else 'conductance'}" * compared
    classifier = "logistic regression" if options.classifier == "logistic" else "nearest neighbours"
    return (
        f"Modules were found by SGC (Aghaieabiane and Koutis): a Gaussian affinity between {genes}, {overlap}, "
        f"a spectral embedding, and k-means with k = {len(chosen.conductance)}{gap}{choice}."
    ) + f" The genes of significant GO terms then labelled the rest by {classifier}." * self_trained
