"""The comparison of two conditions."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd

from cybridge.analyses.contrast import Contrast
from cybridge.analyses.pipeline import File, Go, Pipeline, Table
from cybridge.analyses.preservation import preservation
from cybridge.analyses.regulation import align_table, fold_changes, regulation
from cybridge.analyses.results import Comparison
from cybridge.analyses.rewiring import rewire
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.genesets import Annotations, enrich_lists
from cybridge.model import Expression, id_text, keeps_warnings
from cybridge.modules import Modules
from cybridge.modules.eigengenes import leading_components
from cybridge.options.base import takes
from cybridge.options.go import TermOptions
from cybridge.options.keywords import CompareKeywords
from cybridge.options.study import CompareOptions
from cybridge.preparation import prepare
from cybridge.progress import about, note, tentatively, warn
from cybridge.reading import read_differential


@takes(CompareOptions)
@keeps_warnings
def compare(
    matrix: Any,
    samples: Table,
    *,
    go: Go = None,
    differential: Table | None = None,
    probe_map: File | None = None,
    client: Any = None,
    **options: Unpack[CompareKeywords],
) -> Study:
    """Compare two conditions: their networks, their modules, and which genes go up or down.

    Parameters
    ----------
    matrix
        A file, a DataFrame of genes x samples, an AnnData, or what `prepare` returns.
    samples
        The sample sheet, whose column `by` holds the conditions.
    go
        What `load_go` returns. Without it there are no GO terms.
    differential
        A DESeq2, edgeR or limma table, to use in place of cybridge's own fold changes.
    probe_map
        A file of probes and their genes.
    client
        A Dask client whose workers share the work on gene pairs.

    Returns
    -------
    Study
        Its network is the merge of the conditions' networks, its modules are those of the reference condition, and its
        GO terms are those of each condition's network. `comparison` has what changed.

    References
    ----------
    Gómez-Vela et al. 2019, Ensemble and greedy approach for the reconstruction of large gene co-expression networks.
    doi:10.3390/e21121139, section 3.3, with tests added.

    Examples
    --------
    >>> study = cb.compare(example.MATRIX, example.SAMPLES, by="condition", subject="subject", top=300, permutations=19)
    >>> study.comparison.conditions, study.genes.regulation["IFI27"]
    (('asymptomatic', 'symptomatic'), 'up')
    """
    if isinstance(options.get("conditions"), list | tuple):  # A sheet's levels may be numbers, or True and False.
        options["conditions"] = [id_text(level) for level in options["conditions"]]
    settings = CompareOptions.parse(options)
    run = Pipeline("compare", settings, matrix, samples, probe_map)
    contrast = Contrast.of(run.expression.design, settings.conditions)
    _keep_compared(run, contrast)
    balance = settings.preset == "default" if settings.balance is None else settings.balance

    with run.stages.timed("regulation", "Testing genes"):
        logged = _logged(run.expression)
        changes = fold_changes(logged, contrast)
        if (adjusted := run.expression.params.get("adjust")) and changes.log2_fold_change.abs().max() < 1e-9:
            raise InputError(
                f"Adjusting for {', '.join(adjusted)} removed every difference between the conditions, since it "
                f"determines {settings.by!r}. Leave that column out of `adjust`; `subject` allows for repeated samples."
            )
        if differential is not None:
            changes = align_table(read_differential(differential, changes.index), changes, contrast.conditions)
    annotations = run.add_annotations(go)
    preserved, second_modules = _modules_of_each(run, contrast, settings, client)
    with run.stages.timed("network", "Comparing the networks"):
        network, hubs = rewire(run.expression, contrast, settings, balance, client)
    if annotations:
        _enrich_conditions(run, hubs, contrast, annotations, settings)
    comparison = Comparison(
        conditions=contrast.conditions,
        groups=contrast.groups,
        edges={name: int((network.edges.condition == name).sum()) for name in (*contrast.conditions, "shared")},
        genes=regulation(changes, settings.fdr, settings.min_fold).join(hubs).assign(module_b=second_modules.labels),
        mds=_mds(logged).assign(condition=contrast.groups),
        preservation=preserved,
        method=_describe(run.expression, contrast, settings, balance, differential is not None),
        params={"balance": balance, "conditions": contrast.conditions},
    )
    run.study = replace(run.study, network=network, comparison=comparison)
    return run.finish(differential is not None and changes, other_results=[second_modules])


def _keep_compared(run: Pipeline, contrast: Contrast) -> None:
    expression = run.expression
    if left_out := expression.values.shape[1] - len(contrast.samples):
        step = f"Left out the samples of neither condition: {left_out}."
        note(step)
        run.expression = replace(expression.take(contrast.samples), steps=(*expression.steps, step))


def _logged(expression: Expression) -> pd.DataFrame:
    """The values on a log2 scale, which fold changes need even where the networks take the matrix as given."""
    if expression.kind not in ("counts", "linear") or expression.params.get("log"):
        return expression.values
    with tentatively():
        normalize = not expression.params.get("normalize")
        logged = prepare(expression.values, preset="paper", data_kind=expression.kind, normalize=normalize, log=True)
    return logged.values.reindex_like(expression.values)


def _modules_of_each(
    run: Pipeline, contrast: Contrast, settings: CompareOptions, client: Any
) -> tuple[pd.DataFrame, Modules]:
    """Find each condition's modules, and keep the first's. Return how all are preserved, and the second's."""
    halves = [run.expression.values.loc[:, side] for side in (~contrast.second, contrast.second)]
    rng = np.random.default_rng(settings.seed)
    found, tables = [], []
    for condition, own, other in zip(contrast.conditions, halves, reversed(halves), strict=True):
        with about(condition):
            modules, _ = run.find_modules(run.expression.take(own.columns), client)
        table = preservation(modules.labels.reindex(own.index), own.to_numpy(), other.to_numpy(), rng)
        table.insert(1, "found_in", condition)
        table.insert(2, "name", table.module.map(modules.module_table["name"]).astype(object))
        found.append(modules)
        tables.append(table)
    run.add_modules(found[0])
    return pd.concat(tables, ignore_index=True), found[1]


def _enrich_conditions(
    run: Pipeline, hubs: pd.DataFrame, contrast: Contrast, annotations: Annotations, settings: CompareOptions
) -> None:
    degrees = (hubs.degree_a, hubs.degree_b)
    lists = {name: list(hubs.index[degree > 0]) for name, degree in zip(contrast.conditions, degrees, strict=True)}
    with run.stages.timed("enrichment", "Testing GO terms"):
        try:
            run.study = replace(run.study, enrichment=enrich_lists(lists, annotations, **settings.as_dict(TermOptions)))
        except InputError:
            warn("Neither network has an annotated gene, so there are no GO terms to compare.")


def _mds(values: pd.DataFrame) -> pd.DataFrame:
    """Classical scaling of the samples' Euclidean distances, which is their first two principal components."""
    rows = values.to_numpy(float)
    axes = leading_components(rows - rows.mean(axis=1, keepdims=True), 2)
    axes *= np.sign(axes[[0, 1], np.abs(axes).argmax(axis=1)])[:, None]
    return pd.DataFrame(axes.T, values.columns.rename("sample"), ["x", "y"])


def _describe(expression: Expression, contrast: Contrast, settings: CompareOptions, balance: bool, theirs: bool) -> str:
    (a, b), sizes = contrast.conditions, np.bincount(contrast.second)
    drawn = (
        f", each from {sizes.min()} samples (a random draw in the larger group)" if balance and np.ptp(sizes) else ""
    )
    by_subject = f", by {expression.design.subject}," if expression.design.subject else ""
    on_means = (
        f" on each {expression.design.subject}'s means, paired where possible" if expression.design.subject else ""
    )
    folds = "came from the table supplied" if theirs else f"were tested by Welch's t-test{on_means}"
    return (
        f"Networks of {a} and {b} were inferred at the same thresholds{drawn}, and merged. Changes in each edge's "
        f"plain Spearman correlation over all samples, and in each hub's degree, were tested by permuting the labels"
        f"{by_subject} {settings.permutations} times and selecting the networks again. An edge belongs to a condition "
        f"if only that network has it, its false discovery rate is at most {settings.fdr}, and its correlation changes "
        f"by {settings.min_change} or more; all others are called shared. Fold changes ({b} over {a}) {folds}. Modules "
        "were found in each condition, and scored in the other against random gene sets of their size."
    )
