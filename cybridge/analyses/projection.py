"""A study's modules in another cohort."""

from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd

from cybridge.analyses.cohort_results import Preservation
from cybridge.analyses.pipeline import File, Go, Pipeline, Table
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.genesets import check_go
from cybridge.genesets.matching import require_shared, rows_in
from cybridge.model import Expression, Genes, keeps_warnings
from cybridge.modules import Modules
from cybridge.modules.assembly import placed_in
from cybridge.modules.preservation import preservation
from cybridge.options.base import takes
from cybridge.options.follow_up import ProjectOptions
from cybridge.options.keywords import ProjectKeywords
from cybridge.pairs import Compute
from cybridge.progress import warn
from cybridge.wording import count, listed

FEWEST_GENES = 2  # of a module, for it to have an eigengene in the other cohort


@takes(ProjectOptions)
@keeps_warnings
def project(
    study: Study,
    matrix: Any,
    go: Go = None,
    *,
    samples: Table | None = None,
    probe_map: File | None = None,
    **options: Unpack[ProjectKeywords],
) -> Study:
    """Carry a study's modules to another cohort: their eigengenes, their traits, and how well each is preserved.

    Parameters
    ----------
    study
        A study with modules, as `analyze` or `load` returns it.
    matrix
        The other cohort, as a file, a DataFrame of genes x samples, an AnnData, or what `prepare` returns.
    go
        What `load_go` returns, to match ids of different kinds where no symbols link them.
    samples
        The other cohort's sample sheet.
    probe_map
        A file of the other cohort's probes and their genes.

    Returns
    -------
    Study
        Of the other cohort, with the modules under their ids and names, and their `preservation`.

    References
    ----------
    Langfelder et al. 2011, Is my network module preserved and reproducible? doi:10.1371/journal.pcbi.1001057

    Examples
    --------
    >>> matrix = cb.read_expression(example.MATRIX)
    >>> first = cb.analyze(matrix.iloc[:, :120], top=600)
    >>> cb.project(first, matrix.iloc[:, 120:]).preservation.table.verdict[0]
    'strong'
    """
    settings = ProjectOptions.parse(options)
    if not (isinstance(study, Study) and study.expression and study.modules and len(study.modules.table)):
        raise InputError("There are no modules to project. Give a whole result that has some, such as one of 'run'.")
    if go is not None:
        check_go(go)
    run = Pipeline.start("project", settings, matrix, samples, probe_map)
    modules, found_in = study.modules, study.expression
    with run.stages.timed("match", "Matching the genes"):
        places = shared_rows(replace(found_in, identity=study.identity), run.expression, go, f"'{study.title}'")
        run.expression = _with_symbols(run.expression, study.identity, places)
        _warn_of_shared_samples(found_in, run.expression, places)
    members = {one: rows[places[rows] >= 0] for one, rows in modules.rows.items()}
    with run.stages.timed("preservation", "Testing preservation"), Compute.open(settings) as compute:
        shared = np.flatnonzero(places >= 0)
        shared = shared[study.identity.ids[shared].argsort()]  # So that no draw depends on the order of rows.
        order = pd.Index(shared)
        figures = preservation(
            {one: np.sort(order.get_indexer(rows)) for one, rows in members.items()},
            found_in.values[list(modules.samples)].to_numpy()[shared],
            run.expression.values.to_numpy()[places[shared]],
            settings.permutations,
            np.random.default_rng(settings.seed),
            compute,
        )
    run.add_modules(_carried(modules, members, places, run.expression, study.title))
    described = modules.table[["name", "size"]].assign(matched=[len(rows) for rows in members.values()]).join(figures)
    preserved = Preservation(
        table=described.loc[modules.module_table.index.astype(str)].set_axis(modules.module_table.index).reset_index(),
        submodule_table=described.loc[modules.submodule_table.index].rename_axis("submodule").reset_index(),
        found_in=study.title,
        shared_genes=len(shared),
        params={"permutations": settings.permutations},
    )
    title = settings.title or f"{study.title} in {run.study.title}"
    run.study = replace(run.study, preservation=preserved, title=title)
    return run.finish(study.id, places.tolist())


def projected_study(result: Study, **inputs: Any) -> Study:
    """`project` of a saved result."""
    return project(result, **inputs)


def shared_rows(first: Expression, second: Expression, go: Go, first_name: str) -> np.ndarray:
    """For each gene of `first` its row in `second`, or a negative number. Of a gene's probes, the brightest count."""
    ours, theirs = (np.lexsort((one.values.index, -one.values.mean(axis=1).round(9))) for one in (first, second))
    found = rows_in(first.identity.take(ours), second.identity.take(theirs), go, once=True)
    require_shared(found, first.identity, second.identity, first_name, second.source.get("name", "the other matrix"))
    return np.where(found >= 0, theirs[found], found)[np.argsort(ours)]


def _with_symbols(expression: Expression, known: Genes, places: np.ndarray) -> Expression:
    """Genes without a symbol of their own get that of the gene that they were matched to."""
    own = expression.identity
    lent = Genes.of(own.ids[places[places >= 0]], known.symbols[places >= 0])
    return replace(expression, values=expression.values.copy(deep=False), identity=own.renamed(lent).renamed(own))


def _warn_of_shared_samples(found_in: Expression, other: Expression, places: np.ndarray) -> None:
    """Two cohorts often number their samples alike, so a name counts only if the values agree too."""
    names, rows = found_in.values.columns.intersection(other.values.columns), np.flatnonzero(places >= 0)
    here, there = (
        one.values[names].iloc[at].reset_index(drop=True) for one, at in ((found_in, rows), (other, places[rows]))
    )
    here, there = (one.sub(one.mean(axis=1), axis=0) for one in (here, there))
    if len(names) > 1 and len(same := names[here.corrwith(there) > 0.9]):
        warn(
            f"{count(len(same), 'sample')} of this cohort served to find the modules ({listed(same)}), so their "
            "preservation here is no independent evidence."
        )


def _carried(
    modules: Modules, members: dict[str, np.ndarray], places: np.ndarray, expression: Expression, title: str
) -> Modules:
    """The modules as sets of the other cohort's genes. Their eigengenes rise with the same genes as before."""
    sets = {one: places[rows] for one, rows in members.items() if len(rows) >= FEWEST_GENES}
    if not sets:
        raise InputError(f"The other cohort has too few of the genes in the modules of '{title}'.")
    signs = np.ones(len(expression.values))
    opposed = places[(modules.gene_columns().reindex(columns=["membership"])["membership"] < 0).to_numpy()]
    signs[opposed[opposed >= 0]] = -1
    naming = modules.table.loc[list(sets), ["name", "name_term", "name_p_adjusted"]]
    named = None if modules.given_names is None else modules.given_names[modules.given_names.index.isin(sets)]
    return placed_in(
        expression,
        sets,
        signs,
        naming=naming.set_axis(["name", "term", "p_adjusted"], axis=1),
        given_names=named,
        method=f"The modules and their names are those of '{title}'. Each was reduced to its genes in this cohort.",
    )
