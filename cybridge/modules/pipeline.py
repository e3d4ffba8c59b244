"""SGC, from an expression matrix to numbered modules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from cybridge.errors import InputError
from cybridge.genesets import Annotations, GeneOntology, check_go
from cybridge.model import Expression, keeps_warnings
from cybridge.modules import default
from cybridge.modules.result import Modules
from cybridge.options.base import takes
from cybridge.options.keywords import ModuleKeywords
from cybridge.options.modules import ModuleOptions
from cybridge.pairs import Compute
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
    """Find modules of co-expressed genes, and the submodules within them.

    The default preset works from expression alone. It keeps each set of genes that stands out from chance and whose
    members all follow its eigengene. The paper preset is self-trained gene clustering as published: GO chooses among
    spectral clusterings, and the genes of significant terms then redraw the borders.

    Parameters
    ----------
    expression
        What `prepare` returns, a DataFrame of genes x samples, or an AnnData. The last two are taken as given.
    go
        What `load_go` returns. It guides the paper preset, and gives the genes their symbols.
    client
        A Dask client whose workers share the work on gene pairs.

    Returns
    -------
    Modules
        Each gene's module in `labels`, a `table` of modules and submodules, and a `method` for a paper.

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
    settings = ModuleOptions.parse(options)
    if go is not None:
        check_go(go)
    data = as_expression(expression, settings.preset)
    annotations = None if go is None else go.annotate(data.identity)
    with Compute.open(settings, client) as compute:
        if settings.preset == "paper":
            from cybridge.modules import paper

            _require_genes(int(paper.usable_genes(data.values.to_numpy(), settings).sum()), settings)
            guide = annotations.go_only if annotations and annotations.release else None
            modules = paper.find(data, guide, settings, compute)
        else:
            _require_genes(int(np.count_nonzero(np.ptp(data.values.to_numpy(), axis=1))), settings)
            modules = default.find(data, settings, compute)
    return completed(modules, data, annotations, settings)


def completed(modules: Modules, data: Expression, annotations: Annotations | None, settings: ModuleOptions) -> Modules:
    """Newly found modules with their eigengenes, their genes' symbols, and what they came from."""
    modules = replace(
        modules.summarised_in(data),
        identity=data.identity.renamed(annotations.identity) if annotations else data.identity,
        samples=tuple(data.values.columns),
        params=settings.scientific() | modules.params,
        source=data.source,
    )
    note(modules.summary())
    return modules


def affinity(expression: Expression, modules: Modules, genes: Sequence[str]) -> np.ndarray:
    """The affinity, from 0 to 1, between all pairs of a few hundred `genes`, before any overlap.

    Under the default preset it is the cosine of the genes' coordinates, where that is positive.
    """
    from cybridge.modules import dense

    params, values = modules.params, expression.values
    if params.get("preset") == "paper":
        points = dense.points_of(values[list(modules.samples)].to_numpy(), params["calibrate"], params["damping"])
        points = points[values.index.get_indexer(genes)]
        return np.exp(-dense.squared_distances(points, points) / modules.fitted["gamma"])
    points = modules.embedding.loc[list(genes)].to_numpy(float)
    return (points @ points.T).clip(0, 1)


def _require_genes(genes: int, settings: ModuleOptions) -> None:
    if genes < LEAST_GENES:
        raise InputError(
            f"Modules need at least {LEAST_GENES} genes that vary between the samples, and there are {genes}. "
            "Give more genes, and check that they are the rows of the matrix."
        )
    if settings.k and 2 * settings.k > genes:
        raise InputError(f"{genes:,} genes cannot fill {settings.k} clusters. Choose a k of at most {genes // 2}.")
