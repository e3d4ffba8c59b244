"""Judging a study's network and modules, as the two papers do."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from cybridge.analyses.pipeline import File, Table
from cybridge.analyses.results import Evaluation
from cybridge.analyses.study import Study, as_study
from cybridge.errors import InputError
from cybridge.genesets import GeneOntology, check_go
from cybridge.model import id_text, keeps_warnings
from cybridge.model.result import Result
from cybridge.modules import module_figures
from cybridge.network import Network, engnet, score_edges, sweep_beta, topology
from cybridge.progress import task, tentatively
from cybridge.reading import read_edge_list, read_labels


@keeps_warnings
def evaluate(
    study: Result,
    reference: Table | None = None,
    *,
    labels: File | pd.Series | None = None,
    go: GeneOntology | None = None,
) -> Evaluation:
    """Measure a network's topology and its precision and recall, and the quality of modules, as the two papers do.

    Parameters
    ----------
    study
        A study, or a network or modules alone.
    reference
        A file of edges, or a DataFrame whose first two columns are their ends.
    labels
        Another tool's modules, by gene, to score in place of the study's.
    go
        What `load_go` returns, to match ids of different kinds. Without it, the reference must use the study's ids or
        symbols.

    Returns
    -------
    Evaluation
        `figures()` gives all of its single figures, and `beta` those at each value of beta.

    References
    ----------
    Gómez-Vela et al. 2019, Ensemble and greedy approach for the reconstruction of large gene co-expression networks.
    doi:10.3390/e21121139

    Aghaieabiane and Koutis 2024, SGCP: a spectral self-learning method for clustering genes in co-expression networks.
    doi:10.1186/s12859-024-05848-w

    Examples
    --------
    >>> study = cb.demo(top=300)
    >>> cb.evaluate(study, study.network.edges.head(50)).reference["recall"]
    1.0
    """
    study = as_study(study)
    if go is not None:
        check_go(go)
    if reference is not None and not study.network:
        raise InputError("This result has no network to set against a reference. Make one with 'network' or 'run'.")
    modules = _module_figures(study, labels, go)
    if not study.network:
        if modules is None:
            raise InputError("There is nothing to evaluate. That needs a network, or modules and GO annotations.")
        return Evaluation(modules=modules)
    if isinstance(reference, pd.DataFrame):
        if reference.shape[1] < 2:
            raise InputError("A reference needs two columns, which hold the genes at the ends of each edge.")
        reference = reference.iloc[:, :2].dropna().map(id_text).set_axis(["source", "target"], axis=1)
    elif reference is not None:
        reference = read_edge_list(reference, {*study.genes.index, *study.genes.symbol.dropna()})
    canonical = go.canonical if go else _by_symbol(study)
    with task("Evaluating the network"):
        scores = None if reference is None else score_edges(study.network, reference, canonical)
        prunes = study.network.params["method"] == "engnet" and not study.comparison
        beta = sweep_beta(_unpruned(study, study.network), reference, canonical) if prunes else None
        return Evaluation(topology=topology(study.network), reference=scores, beta=beta, modules=modules)


def evaluated_study(result: Study, **inputs: Any) -> Study:
    """A saved result with its evaluation."""
    return result.with_evaluation(evaluate(result, **inputs))


def _by_symbol(study: Study) -> Callable[[Sequence[str]], pd.Series]:
    symbols = study.genes.symbol.dropna().to_dict()
    return lambda ids: pd.Series([symbols.get(one, one) for one in ids], ids)


def _unpruned(study: Study, network: Network) -> Network:
    """The network with its ensemble, which a lower beta draws on. It is voted again if it was not kept."""
    if network.ensemble is not None or study.expression is None:
        return network
    options: dict[str, Any] = network.params | {"keep_ensemble": True}
    with tentatively():
        return engnet(study.expression, **options)


def _module_figures(study: Study, labels: File | pd.Series | None, go: GeneOntology | None) -> dict | None:
    if labels is None and not study.modules:
        return None
    genes = study.genes
    annotations = study.annotations if study.annotations and study.annotations.release else None
    annotations = annotations or (go.annotate(study.identity) if go and go.release else None)
    if labels is None:
        return module_figures(genes.module, annotations) if annotations else None
    if not annotations:
        raise InputError("Scoring modules needs GO. Name the organism, or give `ontology` and `annotations`.")
    theirs = labels.rename(index=id_text) if isinstance(labels, pd.Series) else read_labels(labels)
    rows = annotations.rows(theirs.index)
    if not (rows >= 0).any():
        raise InputError(f"No gene of the labels is in the study, whose ids look like {genes.index[0]!r}. Use those.")
    theirs = theirs[rows >= 0].set_axis(annotations.genes[rows[rows >= 0]])
    return module_figures(theirs[~theirs.index.duplicated()].reindex(annotations.genes), annotations)
