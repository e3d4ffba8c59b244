"""EnGNet from start to finish."""

import functools
from typing import Any, Unpack

import numpy as np
import pandas as pd

from cybridge.errors import InputError, LimitError
from cybridge.model import Expression, keeps_warnings
from cybridge.network import thresholds
from cybridge.network.chance import Chance, Shuffler
from cybridge.network.diagnostics import diagnose
from cybridge.network.limits import check_matrix
from cybridge.network.measures import MEASURES, Measures, Pairs, in_batches
from cybridge.network.pruning import degrees, span, strongest_first
from cybridge.network.ranks import Ranks, by_rows
from cybridge.network.result import Network
from cybridge.network.spearman import Spearman
from cybridge.network.tables import edge_table, sweep_table
from cybridge.network.vote import VoteThresholds, vote
from cybridge.options.base import takes
from cybridge.options.keywords import NetworkKeywords
from cybridge.options.network import NetworkOptions
from cybridge.pairs import Compute
from cybridge.preparation import as_expression
from cybridge.progress import task, warn

PAPER_THRESHOLD = 0.7
_LOCAL_SCALING = 0.9
_FEWEST_GENES_SCALED = 200
_STRONGEST_DAMPING = 0.4
_FEWEST_GENES_DAMPED = 200
_FEWEST_SAMPLES_DAMPED = 16


@takes(NetworkOptions)
@keeps_warnings
def engnet(expression: Any, *, client: Any = None, **options: Unpack[NetworkKeywords]) -> Network:
    """Infer a co-expression network by EnGNet.

    |Spearman|, |Kendall's tau-b| and normalised mutual information each vote for the pairs that exceed their
    threshold. Two votes make an edge, whose weight is the mean of the three. The result is the maximum spanning forest
    of those edges, plus each one that touches a hub of the forest and weighs more than beta.

    The default preset departs from the paper: it damps dominant factors, fills NMI's bins equally, asks more of
    genes that have many close neighbours, and chooses the thresholds so that few edges are due to chance.

    Parameters
    ----------
    expression
        What `prepare` returns, a DataFrame of genes x samples, or an AnnData. Counts and linear values in the last
        two are prepared first, and logs are taken as given.
    client
        A Dask client whose workers share the work on gene pairs.

    Returns
    -------
    Network
        Its `edges`, strongest first, and each gene's degree in `genes`.

    References
    ----------
    Gómez-Vela et al. 2019, Ensemble and greedy approach for the reconstruction of large gene co-expression networks.
    doi:10.3390/e21121139

    Examples
    --------
    >>> expression = cb.prepare(cb.read_expression(example.MATRIX), top=300)
    >>> network = cb.engnet(expression, preset="paper", threshold=0.8)
    >>> network.to_networkx().has_edge("IFI44", "IFI44L")
    True
    """
    chosen = NetworkOptions.parse(options)
    matrix = as_expression(expression, chosen.preset)
    with Compute.open(chosen, client) as compute:
        check_matrix(matrix.values.shape, compute)
        try:
            return _build(matrix, chosen, compute)
        except MemoryError:
            raise LimitError("The network ran out of memory. Raise the thresholds, or keep fewer genes.") from None


def select_edges(values: np.ndarray, network: Network, compute: Compute) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(source rows, target rows, which rows are hubs) under `network`'s settings, on other samples of its genes.

    The rows of `values` are in the order of `network.genes`.
    """
    used = network.params
    by_id = _by_id(network.genes.index)
    values = _rows(values, by_id, compute)
    if network.damped:
        values = Ranks.of(values, compute).damped(used["damping"], compute)
    rule = VoteThresholds(used["spearman"], used["kendall"], used["nmi"], _alone(used["method"]), used["shortlist"])
    measures = Measures(values, used["bins"], compute, network.local_scaling)
    pairs = strongest_first(vote(measures, rule, compute, None))
    forest = span(pairs.first, pairs.second, len(values), used["hub_degree"])
    if used["method"] == "engnet":
        pairs = pairs.take(forest.kept(pairs.weight(), used["beta"]))
    return by_id[pairs.first], by_id[pairs.second], forest.hub[np.argsort(by_id)]


def _build(expression: Expression, options: NetworkOptions, compute: Compute) -> Network:
    table = expression.values
    if len(table) < 2:
        raise InputError("A network needs at least two genes.")
    bins, damping, scaling = _bins(options), _damping(options, *table.shape), _local_scaling(options, len(table))
    by_id = _by_id(table.index)
    with task("Ranking genes"):
        values = _rows(table.to_numpy(), by_id, compute)
        plain = None
        if damping < 1:
            ranks = Ranks.of(values, compute)
            del values
            plain, values = Spearman(ranks), ranks.damped(damping, compute)
        measures = Measures(values, bins, compute, scaling)
    shuffler = Shuffler(expression, by_id, values, measures)
    voted = _vote(shuffler, bins, options, compute)
    rule = voted.chosen.rule

    with task("Pruning"):
        pairs = strongest_first(voted.pairs)
        weight = pairs.weight()
        beta = _given(options, "beta")
        beta = thresholds.beta_for(weight) if beta is None else beta
        forest = span(pairs.first, pairs.second, len(table), options.hub_degree)
        kept = forest.kept(weight, beta) if options.method == "engnet" else np.ones(pairs.size, bool)
        final = pairs.take(kept)

    def tabulate(edges: Pairs, kind: np.ndarray | None) -> pd.DataFrame:
        undamped = edges.spearman
        if plain and edges.size:
            undamped = np.concatenate(in_batches(plain, edges.first, edges.second, measures.samples, compute))
        return edge_table(edges, table.index[by_id], rule, undamped, kind)

    place = np.argsort(by_id)
    genes = {"degree": degrees(final.first, final.second, len(table))[place], "hub": forest.hub[place]}
    limits = {name: getattr(rule, name) for name in MEASURES} | {"beta": beta}
    kind = np.where(forest.tree, 0, 1 if options.method == "engnet" else 2)[kept]
    used = {"bins": bins, "damping": damping, "local_scaling": scaling, "shortlist": rule.shortlist}
    for text in diagnose(voted, shuffler, damping < 1):
        warn(text)
    return Network(
        identity=expression.identity,
        edges=tabulate(final, kind),
        genes=pd.DataFrame(genes, index=table.index.rename("gene")),
        ensemble=tabulate(pairs, None) if options.keep_ensemble else None,
        thresholds=limits,
        chance_share=voted.chosen.chance_share,
        votes={name: int(votes.sum()) for name, votes in zip(MEASURES, rule.votes(final), strict=True)},
        damped=damping < 1,
        chance_respects=tuple(shuffler.respects()),
        sweep=sweep_table(voted),
        params=options.scientific() | limits | used,
        source=expression.source,
    )


def _vote(shuffler: Shuffler, bins: str, options: NetworkOptions, compute: Compute) -> thresholds.Voted:
    values, measures = shuffler.values, shuffler.measures
    chance = functools.partial(Chance.estimate, shuffler, bins, seed=options.seed, compute=compute)
    alone = _alone(options.method)
    given = {name: value for name in MEASURES if (value := _given(options, name)) is not None}
    if not given:
        return thresholds.vote_as_the_data_allow(measures, alone, chance, compute)
    if len(given) < len(MEASURES):
        given = thresholds.complete(given, values, measures.factors, bins, options.seed, compute)
    rule = VoteThresholds(given["spearman"], given["kendall"], given["nmi"], alone, options.shortlist)
    return thresholds.vote_as_told(measures, rule, chance, compute)


def _given(options: NetworkOptions, name: str) -> float | None:
    """A threshold as the user or the preset fixes it, or None if the data are to choose."""
    choices = (getattr(options, name), options.threshold, PAPER_THRESHOLD if options.preset == "paper" else None)
    return next((value for value in choices if value is not None), None)


def _bins(options: NetworkOptions) -> str:
    return options.bins or ("floor" if options.preset == "paper" and options.damping in (None, 1) else "frequency")


def _damping(options: NetworkOptions, genes: int, samples: int) -> float:
    if options.damping is not None:
        return options.damping
    # Among few genes the dominant factors are the co-expression itself, and with few samples the rest is noise.
    too_few = genes < max(_FEWEST_GENES_DAMPED, 2 * samples) or samples < _FEWEST_SAMPLES_DAMPED
    if options.preset == "paper" or options.bins == "floor" or too_few:
        return 1.0
    return max(_STRONGEST_DAMPING, round(3 / samples**0.5, 2))


def _local_scaling(options: NetworkOptions, genes: int) -> float:
    if options.local_scaling is not None:
        return options.local_scaling
    return _LOCAL_SCALING if options.leaves_thresholds_open and genes >= _FEWEST_GENES_SCALED else 0.0


def _alone(method: str) -> str | None:
    return method if method in MEASURES else None


def _by_id(genes: pd.Index) -> np.ndarray:
    """The work is done in this order, so that ties, samples of genes and rounding do not depend on the input's."""
    return np.asarray(genes.argsort())


def _rows(values: np.ndarray, order: np.ndarray, compute: Compute) -> np.ndarray:
    copy = np.empty(values.shape)
    by_rows(lambda rows: np.copyto(copy[rows], values[order[rows]]), values.shape, compute)
    return copy
