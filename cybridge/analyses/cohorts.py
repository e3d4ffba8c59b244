"""The modules that hold in every one of several cohorts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from cybridge.analyses.cohort_results import Consensus
from cybridge.analyses.gene_sets import Factors
from cybridge.analyses.pipeline import File, Go, Pipeline, Table
from cybridge.analyses.projection import shared_rows
from cybridge.analyses.stages import Stages
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.files import file_name, short_name
from cybridge.genesets import GeneSetFiles
from cybridge.model import Expression, keeps_warnings
from cybridge.modules import Modules
from cybridge.modules.cohorts import Cohort
from cybridge.modules.default import find, on_the_floor
from cybridge.modules.eigengenes import first_components
from cybridge.modules.pipeline import LEAST_GENES, completed
from cybridge.options.base import takes
from cybridge.options.keywords import ModuleStudyKeywords
from cybridge.options.modules import ModuleOptions
from cybridge.options.study import ModuleStudyOptions
from cybridge.pairs import Compute, standardise
from cybridge.preparation.joining import COHORT, joined
from cybridge.progress import about, note
from cybridge.reading.ids import numbered
from cybridge.wording import listed

MOST_COHORTS = 50


@takes(ModuleStudyOptions)
@keeps_warnings
def consensus(
    matrices: Sequence[Any] | Mapping[str, Any],
    go: Go = None,
    *,
    samples: Table | Sequence[Table | None] | None = None,
    probe_map: File | Sequence[File | None] | None = None,
    gene_sets: GeneSetFiles = None,
    regulators: Factors = None,
    **options: Unpack[ModuleStudyKeywords],
) -> Study:
    """Find the modules that hold in every one of several cohorts, and relate them to each cohort's traits.

    Parameters
    ----------
    matrices
        A list, or a dict by the cohorts' names, of files, DataFrames, AnnData or what `prepare` returns.
    go
        What `load_go` returns. It gives the terms, and matches ids of different kinds.
    samples
        One sample sheet for all the cohorts, or one for each.
    probe_map
        One file of probes and their genes for all the cohorts, or one for each.
    gene_sets
        Collections to test beside GO or without it.
    regulators
        Transcription factors to rank for each module.

    Returns
    -------
    Study
        Of all the samples and the genes that the cohorts share, under the first one's ids. Its `consensus` has each
        module's figures in each cohort.

    References
    ----------
    Langfelder and Horvath 2007, Eigengene networks for studying the relationships between co-expression modules.
    doi:10.1186/1752-0509-1-54, for the idea. docs/cohorts.md has the method.

    Examples
    --------
    >>> matrix = cb.read_expression(example.MATRIX)
    >>> study = cb.consensus({"first": matrix.iloc[:, :120], "second": matrix.iloc[:, 120:]}, top=400)
    >>> int(study.genes.module[["IFIT1", "IFIT3", "MX1"]].nunique())
    1
    """
    settings = ModuleStudyOptions.parse(options)
    if settings.preset != "default":
        raise InputError("Consensus modules are found under the default preset only. Leave out `preset`.")
    named, stages = _named(matrices), Stages(threads=settings.threads)
    cohorts = {}
    for name, sheet, probes in zip(named, *_one_each(named, samples=samples, probe_map=probe_map), strict=True):
        note(f"Cohort {name}:")
        try:
            with about(name):
                cohorts[name] = Pipeline.start("consensus", settings, named[name], sheet, probes, stages).expression
        except InputError as error:
            raise type(error)(f"{name}: {error}") from None
    with stages.timed("match", "Matching the genes"), Compute.open(settings) as compute:
        rows = _shared(cohorts, go, compute)
        expression = joined(cohorts, rows)
    title = settings.title or f"Consensus of {listed(cohorts, 3)}"
    study = Study(title=title, command="consensus", id="", source=expression.source)
    run = Pipeline(settings, stages, expression, study)
    annotations = run.add_annotations(go, gene_sets, regulators)
    sheet, chosen = expression.design.sheet, ModuleOptions(**settings.as_dict(ModuleOptions))
    parts = [
        Cohort((sheet[COHORT] == name).to_numpy(), own.freedom, own.gene_freedom[rows[name]])
        for name, own in cohorts.items()
    ]
    with stages.timed("modules", "Finding modules"), Compute.open(settings) as compute:
        modules = completed(find(expression, chosen, compute, parts), expression, annotations, chosen)
    run.add_named_modules(modules)
    run.study = replace(run.study, consensus=_in_each(cohorts, parts, run.study.modules or modules, expression))
    return run.finish()


def _named(matrices: Any) -> dict[str, Any]:
    if not isinstance(matrices, Mapping | list | tuple) or not 2 <= len(matrices) <= MOST_COHORTS:
        raise InputError(f"A consensus takes from 2 to {MOST_COHORTS} matrices, one for each cohort.")
    if isinstance(matrices, Mapping):
        return {str(name): matrix for name, matrix in matrices.items()}
    names = [
        short_name(file_name(one)) if isinstance(one, str | Path) else f"cohort {number}"
        for number, one in enumerate(matrices, 1)
    ]
    return dict(zip(numbered(names), matrices, strict=True))


def _one_each(named: dict[str, Any], **files: Any) -> list[list[Any]]:
    lists = {name: list(given) if isinstance(given, list | tuple) else [given] for name, given in files.items()}
    for name, given in lists.items():
        if len(given) not in (1, len(named)):
            raise InputError(f"Give `{name}` one file for all {len(named)} matrices, or one for each in their order.")
    return [given * (len(named) // len(given)) for given in lists.values()]


def _shared(cohorts: dict[str, Expression], go: Go, compute: Compute) -> pd.DataFrame:
    """A row for each gene that every cohort measures above its array's background: its row in each of them."""
    (first_name, first), *others = cohorts.items()
    if len({own.source["sha256"] for own in cohorts.values()}) < len(cohorts):
        raise InputError("Two of the matrices are the same. Give each cohort once.")
    rows = pd.DataFrame({first_name: np.arange(len(first.values))})
    for name, other in others:
        with about(name):
            rows[name] = shared_rows(first, other, go, first_name)
    rows = rows[(rows >= 0).all(axis=1)]
    floor = np.any([on_the_floor(own, compute)[rows[name]] for name, own in cohorts.items()], axis=0)
    if floor.any():
        note(f"Left out {floor.sum():,} genes that follow an array's background in some cohort.")
    if np.count_nonzero(~floor) < LEAST_GENES:
        raise InputError(
            f"Only {np.count_nonzero(~floor)} genes are in all the cohorts. Leave out the cohort that shares fewest."
        )
    return rows[~floor]


def _in_each(
    cohorts: dict[str, Expression], parts: list[Cohort], modules: Modules, expression: Expression
) -> Consensus:
    members = modules.rows
    tables = []
    for name, part in zip(cohorts, parts, strict=True):
        rows = standardise(expression.values.to_numpy()[:, part.columns])
        sums = np.array([np.square(rows[own].sum(axis=0)).sum() for own in members.values()])
        size = modules.table["size"]
        figures = {"density": (sums / size - 1) / (size - 1), "explained": first_components(rows, members.values())[1]}
        tables.append(modules.table[["name"]].assign(cohort=name, **figures))
    table = pd.concat(tables)
    described = [(name, own.values.shape[1], len(own.values), own.source.get("name")) for name, own in cohorts.items()]
    top = table.loc[modules.module_table.index.astype(str)].rename_axis("module").reset_index()
    return Consensus(
        cohorts=pd.DataFrame(described, columns=["cohort", "samples", "genes", "file"]),
        table=top.astype({"module": int}),
        submodule_table=table.loc[modules.submodule_table.index].rename_axis("submodule").reset_index(),
    )
