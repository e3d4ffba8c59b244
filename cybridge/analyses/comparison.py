"""The comparison of two conditions."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd

from cybridge.analyses.contrast import Contrast
from cybridge.analyses.module_changes import module_changes, permutations_of_modules
from cybridge.analyses.pipeline import File, Go, Pipeline, Table
from cybridge.analyses.regulation import align_table, fold_changes, regulation
from cybridge.analyses.results import Comparison
from cybridge.analyses.rewiring import rewire
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.genesets import Annotations, GeneSetFiles, enrich_lists
from cybridge.model import Expression, id_text, keeps_warnings
from cybridge.modules import Modules
from cybridge.modules.eigengenes import leading_components
from cybridge.modules.preservation import preservation
from cybridge.options.base import takes
from cybridge.options.go import TermOptions
from cybridge.options.keywords import CompareKeywords
from cybridge.options.study import CompareOptions
from cybridge.pairs import Compute
from cybridge.preparation import prepare
from cybridge.progress import about, note, tentatively, warn
from cybridge.reading import read_differential

RANDOM_SETS = 50  # for the preservation of each condition's modules
JOINT = "J"  # before the id of a module that was found in both conditions together


@takes(CompareOptions)
@keeps_warnings
def compare(
    matrix: Any,
    samples: Table | None = None,
    *,
    go: Go = None,
    gene_sets: GeneSetFiles = None,
    differential: Table | None = None,
    probe_map: File | None = None,
    client: Any = None,
    **options: Unpack[CompareKeywords],
) -> Study:
    """Compare two conditions: which modules change, which genes go up or down, and how their networks differ.

    Parameters
    ----------
    matrix
        A file, a DataFrame of genes x samples, an AnnData, or what `prepare` returns.
    samples
        The sample sheet, whose column `by` holds the conditions. For single cells, their `obs` if left out.
    go
        What `load_go` returns. Without it there are no GO terms.
    gene_sets
        Collections to test beside GO or without it: GMT files, tables, dicts of lists, "reactome" or "wikipathways".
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
        GO terms are those of each condition's network. `comparison` has what changed, led by `module_changes`
        and `coupling`, which are about the modules of both conditions together.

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
    run = Pipeline.start("compare", settings, matrix, samples, probe_map)
    contrast = Contrast.of(run.expression.design, settings.conditions)
    _keep_compared(run, contrast)
    balance = settings.preset == "default" if settings.balance is None else settings.balance

    with run.stages.timed("regulation", "Testing genes"):
        measured, adjusted = _measured(run.expression), _adjusted(run.expression, contrast)
        changes = fold_changes(measured, contrast)
        if differential is not None:
            changes = align_table(read_differential(differential, changes.index), changes, contrast.conditions)
    annotations = run.add_annotations(go, gene_sets)
    joint, by_module, coupling = _joint_modules(run, adjusted, measured, contrast, settings, client)
    preserved, second_modules = _modules_of_each(run, adjusted, contrast, settings, client)
    with run.stages.timed("network", "Comparing the networks"):
        network, hubs = rewire(adjusted, contrast, settings, balance, client)
    if annotations:
        _enrich_conditions(run, hubs, contrast, annotations, settings)
    genes = regulation(changes, settings.fdr, settings.min_fold).join(hubs)
    comparison = Comparison(
        conditions=contrast.conditions,
        groups=contrast.groups,
        edges={name: int((network.edges.condition == name).sum()) for name in (*contrast.conditions, "shared")},
        genes=genes.assign(module_b=second_modules.labels, joint_module=_smallest_holder(joint)),
        module_changes=by_module,
        coupling=coupling,
        mds=_mds(measured, contrast).assign(condition=contrast.groups),
        preservation=preserved,
        method=_describe(contrast, settings, balance, differential is not None),
        params={"balance": balance, "conditions": contrast.conditions, "permutations": settings.rounds},
    )
    run.study = replace(run.study, network=network, comparison=comparison)
    return run.finish(differential is not None and changes, other_results=[second_modules, joint])


def _keep_compared(run: Pipeline, contrast: Contrast) -> None:
    expression = run.expression
    if left_out := expression.values.shape[1] - len(contrast.samples):
        step = f"Left out the samples of neither condition: {left_out}."
        note(step)
        run.expression = replace(expression.take(contrast.samples), steps=(*expression.steps, step))


def _measured(expression: Expression) -> pd.DataFrame:
    """The observed log2 values. Fold changes need counts normalised, even where the networks take them as given."""
    if expression.kind != "counts" or expression.params.get("normalize") or expression.params.get("log"):
        return expression.measured()
    with tentatively():
        logged = prepare(expression.values, preset="paper", data_kind="counts", normalize=True, log=True)
    return logged.values.reindex_like(expression.values).mask(expression.measured().isna())


def _adjusted(expression: Expression, contrast: Contrast) -> Expression:
    """With the covariates fitted beside the condition, which a matrix that was prepared beforehand did not know."""
    values = expression.values
    return replace(expression, values=pd.DataFrame(contrast.adjusted(values.to_numpy()), values.index, values.columns))


def _joint_modules(
    run: Pipeline,
    adjusted: Expression,
    measured: pd.DataFrame,
    contrast: Contrast,
    settings: CompareOptions,
    client: Any,
) -> tuple[Modules, pd.DataFrame, pd.DataFrame]:
    """The modules of all the samples together, how each of them changes, and how their coupling does."""
    with about("Both conditions"):
        modules, _ = run.name_modules(run.find_modules(run.expression, client))
    with run.stages.timed("changes", "Testing the modules"):
        ranked = modules.ranked_rows
        members = {JOINT + one: (rows, np.where(kme < 0, -1, 1)) for one, (rows, kme) in ranked.items()}
        changes, coupling = module_changes(
            adjusted.values.to_numpy(), measured.to_numpy(float), members, contrast, settings, settings.seed
        )
    described = modules.table[["name", "size", "hubs"]].set_axis(changes.index)
    genes = measured.index.to_numpy(object)
    listed = pd.Series([tuple(genes[rows]) for rows, _ in ranked.values()], changes.index, object)
    return modules, described.join(changes).assign(genes=listed).reset_index(), coupling


def _smallest_holder(modules: Modules) -> pd.Series:
    """Each gene's smallest submodule, or else its module."""
    top = modules.labels.astype("string")
    return JOINT + (top if modules.submodules is None else modules.submodules.astype("string").fillna(top))


def _modules_of_each(
    run: Pipeline, adjusted: Expression, contrast: Contrast, settings: CompareOptions, client: Any
) -> tuple[pd.DataFrame, Modules]:
    """Find each condition's modules, and keep the first's. Return how all are preserved, and the second's."""
    halves = [adjusted.values.loc[:, side] for side in (~contrast.second, contrast.second)]
    rng = np.random.default_rng(settings.seed)
    found: list[Modules] = []
    tables = []
    for condition, own, other in zip(contrast.conditions, halves, reversed(halves), strict=True):
        with about(condition):
            modules, _ = run.name_modules(run.find_modules(adjusted.take(own.columns), client))
        if not found:
            run.add_modules(modules)
            modules = run.study.modules or modules  # Its hubs, and so some names, are now those of all the samples.
        members = {int(one): rows for one, rows in modules.rows.items() if "." not in one}
        with run.stages.timed("preservation", "Testing preservation"), Compute.open(settings) as compute:
            figures = preservation(members, own.to_numpy(), other.to_numpy(), RANDOM_SETS, rng, compute)
        table = modules.module_table[["name", "size"]].join(figures).rename_axis("module").reset_index()
        table.insert(1, "found_in", condition)
        found.append(modules)
        tables.append(table)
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


def _mds(values: pd.DataFrame, contrast: Contrast) -> pd.DataFrame:
    """Classical scaling of the samples' Euclidean distances, which is their first two principal components."""
    rows = contrast.adjusted(np.nan_to_num(values.sub(values.mean(axis=1), axis=0).to_numpy(float)))
    axes = leading_components(rows, 2)
    axes *= np.sign(axes[[0, 1], np.abs(axes).argmax(axis=1)])[:, None]
    return pd.DataFrame(axes.T, values.columns.rename("sample"), ["x", "y"])


def _describe(contrast: Contrast, settings: CompareOptions, balance: bool, theirs: bool) -> str:
    (a, b), sizes, design = contrast.conditions, np.bincount(contrast.second), contrast.design
    drawn = (
        f", each from {sizes.min()} samples (a random draw in the larger group)" if balance and np.ptp(sizes) else ""
    )
    model = "a linear model of the observed log2 values"
    model += f", fitted together with {', '.join(design.covariates)}" if design.covariates else ""
    model += f", on each {design.subject}'s means, paired where possible" if design.subject else ""
    folds = "came from the table supplied" if theirs else "had their variances moderated as in limma"
    kept = f" Permutations moved each {design.subject}'s samples together." if design.subject else ""
    kept += " They stayed within the batches." if contrast.batches.any() else ""
    return (
        f"Modules and submodules were found in {a} and {b} together, without regard to the labels. Changes in level "
        f"({b} over {a}) were tested by {model}; those of single genes {folds}. Changes in a module's mean rank "
        "correlation, and in the correlation between two modules' mean ranks, were tested by permuting the labels "
        f"{permutations_of_modules(settings)} times. Networks of {a} and {b} were inferred at the same thresholds"
        f"{drawn}, and merged. Changes in each edge's plain Spearman correlation over all samples, and in each EnGNet "
        f"hub's degree, were tested by permuting the labels up to {settings.rounds} times and selecting the networks "
        "again."
        f"{kept} The false discovery rate was {settings.fdr}. An edge belongs to a condition if only that network has "
        f"it and its correlation changes significantly, by {settings.min_change} or more; all others are called "
        "shared. Modules were also found in each condition alone, and scored in the other against random gene sets of "
        "their size."
    )
