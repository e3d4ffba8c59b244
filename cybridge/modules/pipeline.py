"""SGC, from an expression matrix to numbered modules."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.genesets import Annotations, GeneOntology, check_go
from cybridge.model import Expression, Genes, keeps_warnings
from cybridge.modules.result import Found, Modules
from cybridge.options.base import takes
from cybridge.options.keywords import ModuleKeywords
from cybridge.options.modules import ModuleOptions
from cybridge.pairs import Compute, damp
from cybridge.preparation import as_expression
from cybridge.progress import note

LEAST_GENES = 10


@takes(ModuleOptions)
@keeps_warnings
def sgc(
    expression: Any,
    go: GeneOntology | Annotations | None = None,
    *,
    client: Any = None,
    **options: Unpack[ModuleKeywords],
) -> Modules:
    """Find modules of co-expressed genes by self-trained gene clustering.

    An affinity between genes, with their topological overlap, gives a spectral embedding. GO chooses among clusterings
    of that, and the genes of significant terms then redraw the borders.

    Parameters
    ----------
    expression
        What `prepare` returns, a DataFrame of genes x samples, or an AnnData. The last two are taken as given.
    go
        What `load_go` returns. Without it, the modules come from expression alone.
    client
        A Dask client whose workers share the work on gene pairs.

    Returns
    -------
    Modules
        Each gene's module in `labels`, and a `method` for a paper.

    References
    ----------
    Aghaieabiane and Koutis 2024, SGCP: a spectral self-learning method for clustering genes in co-expression networks.
    doi:10.1186/s12859-024-05848-w

    Examples
    --------
    >>> expression = cb.prepare(cb.read_expression(example.MATRIX), top=300)
    >>> labels = cb.sgc(expression).labels
    >>> int(labels[["IFIT1", "IFIT3", "MX1"]].nunique())
    1
    """
    from cybridge.modules import default, paper

    settings = ModuleOptions.parse(options)
    if go is not None:
        check_go(go)
    data = as_expression(expression, settings.preset)
    values = data.values.to_numpy()
    preset = paper if settings.preset == "paper" else default
    usable = preset.usable_genes(values, settings)
    _require_genes(int(usable.sum()), settings)
    annotations = None if go is None else go.annotate(data.identity)
    with Compute.open(settings, client) as compute:
        found = preset.find(values, usable, annotations, settings, compute)
    identity = data.identity.renamed(annotations.identity) if annotations else data.identity
    modules = _numbered(found._replace(params=settings.scientific() | found.params), data, identity)
    note(modules.summary())
    return modules


def affinity(expression: Any, modules: Modules, genes: Sequence[str]) -> np.ndarray:
    """The affinity, from 0 to 1, between all pairs of a few hundred `genes`, before any overlap.

    Under the default preset it is the cosine of the genes' coordinates, where that is positive.
    """
    from cybridge.modules import dense
    from cybridge.modules.spectrum import unit_rows

    params = modules.params
    values = as_expression(expression, params["preset"]).values
    if params["preset"] == "paper":
        points = dense.points_of(values[modules.axes.index].to_numpy(), params["calibrate"], params["damping"])
        points = points[values.index.get_indexer(genes)]
        return np.exp(-dense.squared_distances(points, points) / modules.fitted["gamma"])
    points = unit_rows(damp(values.loc[list(genes), modules.axes.index].to_numpy(), 1) @ modules.axes.to_numpy())
    return (points @ points.T).clip(0, 1)


def _require_genes(genes: int, settings: ModuleOptions) -> None:
    if genes < LEAST_GENES:
        raise InputError(
            f"Modules need at least {LEAST_GENES} genes that vary between the samples, and there are {genes}. "
            "Give more genes, and check that they are the rows of the matrix."
        )
    if settings.k and 2 * settings.k > genes:
        raise InputError(f"{genes:,} genes cannot fill {settings.k} clusters. Choose a k of at most {genes // 2}.")


def _numbered(found: Found, data: Expression, identity: Genes) -> Modules:
    """Name the genes, and number the modules by size. Clusters that became no module get the numbers after those."""
    genes, count = data.values.index.rename("gene"), len(found.conductance)
    sizes = [np.bincount(labels + 1, minlength=count + 1)[1:] for labels in (found.clusters, found.labels)]
    number = np.lexsort([-size for size in sizes]).argsort() + 1

    def series(labels: np.ndarray, name: str) -> pd.Series:
        return pd.Series(number[labels], genes, "Int64", name).mask(labels < 0)

    conditional = found.conditional
    return Modules(
        identity=identity,
        labels=series(found.labels, "module"),
        clusters=series(found.clusters, "cluster"),
        remarkable=pd.Series(found.remarkable, genes, name="remarkable"),
        trained=pd.Series(found.trained, genes, name="trained"),
        embedding=pd.DataFrame(found.embedding, genes, _columns("y", found.embedding)),
        eigenvalues=found.eigenvalues,
        candidates=found.candidates,
        conductance=pd.Series(found.conductance, pd.Index(number, name="cluster"), name="conductance").sort_index(),
        axes=pd.DataFrame(found.axes, data.values.columns, _columns("axis", found.axes)),
        conditional=None if conditional is None else conditional.assign(module=number[conditional["module"]]),
        method=found.method,
        params=found.params,
        fitted=found.fitted,
        source=data.source,
    )


def _columns(prefix: str, matrix: np.ndarray) -> list[str]:
    return [f"{prefix}{column + 1}" for column in range(matrix.shape[1])]
