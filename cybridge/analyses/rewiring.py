"""A network for each of two conditions, merged, with a test of each edge's and hub's change."""

import dataclasses
from typing import Any

import numpy as np
import pandas as pd

from cybridge.analyses.contrast import Contrast, sides
from cybridge.model import Expression
from cybridge.network import Network, engnet, select_edges
from cybridge.network.pruning import degrees
from cybridge.network.ranks import centred_ranks
from cybridge.options.network import NetworkOptions
from cybridge.options.study import CompareOptions
from cybridge.pairs import Compute, standardise
from cybridge.progress import about, task, tentatively, warn
from cybridge.stats import selection_test

Selected = tuple[np.ndarray, np.ndarray, np.ndarray]  # Each edge's two rows, and whether each gene is a hub.
CHOSEN_FROM_DATA = ("spearman", "kendall", "nmi", "beta", "shortlist", "local_scaling")
CELLS_AT_ONCE = 1 << 20
LOOKS = (9, 14, 19, 29, 49, 99, 199, 499)  # The numbers of permutations after which the test may give up.


@dataclasses.dataclass(frozen=True)
class Change:
    """What one labelling of the samples selects, and how much that differs between its two groups."""

    pairs: np.ndarray
    spearman: np.ndarray
    degree: np.ndarray
    hub: np.ndarray

    @classmethod
    def measure(cls, values: np.ndarray, second: np.ndarray, selected: list[Selected]) -> "Change":
        count = len(values)
        pairs = np.union1d(*(_pair_keys(source, target, count) for source, target, _ in selected))
        return cls(
            pairs,
            np.array([_spearman(values[:, side], *np.divmod(pairs, count)) for side in (~second, second)]),
            np.array([degrees(source, target, count) for source, target, _ in selected]),
            np.array([hub for *_, hub in selected]),
        )

    @property
    def of_edges(self) -> np.ndarray:
        a, b = np.arctanh(self.spearman.clip(-0.999, 0.999))
        return np.abs(b - a).round(9)

    @property
    def of_hubs(self) -> np.ndarray:
        a, b = self.degree[:, self.hub.any(axis=0)]
        return np.abs(b - a) / np.sqrt(a + b)


def rewire(
    expression: Expression, contrast: Contrast, settings: CompareOptions, balance: bool, client: Any
) -> tuple[Network, pd.DataFrame]:
    """The merged network, and each gene's degree and hub status in each condition."""
    rng = np.random.default_rng(settings.seed)
    draw = rng if balance else None
    networks = _at_common_thresholds(
        expression, dict(zip(contrast.conditions, sides(contrast.second, draw), strict=True)), settings, client
    )
    genes, values = expression.values.index, expression.values.to_numpy(float)
    selected = [
        (genes.get_indexer(one.edges.source), genes.get_indexer(one.edges.target), one.genes.hub[genes].to_numpy(bool))
        for one in networks
    ]
    real = Change.measure(values, contrast.second, selected)

    residuals = _without_shifts(values, contrast.second, scale=networks[0].params["bins"] != "floor")
    rounds = settings.rounds if len(real.pairs) else 0
    labellings = ((second, sides(second, draw)) for second in (contrast.permuted(rng) for _ in range(rounds)))
    edges_by_chance, hubs_by_chance = [], []
    with Compute.open(settings, client) as compute, task("Permuting the labels", rounds) as advance:
        shared = (residuals, networks, Compute(threads=1, memory=compute.memory // compute.threads))
        for of_edges, of_hubs in compute.map(_select_again, shared, labellings):
            edges_by_chance.append(of_edges)
            hubs_by_chance.append(of_hubs)
            advance()
            if len(edges_by_chance) in LOOKS and not (
                _may_be_significant(real.of_edges, edges_by_chance, settings)
                or _may_be_significant(real.of_hubs, hubs_by_chance, settings)
            ):
                break

    edges = _merge_edges(networks, selected, real, contrast.conditions)
    edges["p"], edges["p_adjusted"] = selection_test(real.of_edges, edges_by_chance)
    edges.insert(edges.columns.get_loc("found_in"), "condition", _owners(edges, contrast.conditions, settings))
    hubs = _hub_table(real, genes, *selection_test(real.of_hubs, hubs_by_chance), settings.fdr)
    return _merged(networks, edges, real, genes, contrast.conditions), hubs


def _may_be_significant(observed: np.ndarray, permuted: list[np.ndarray], settings: CompareOptions) -> bool:
    """Not if more labellings have already matched the real one than may do so in all the rounds.

    Giving up then is the sequential test of Besag and Clifford 1991, doi:10.1093/biomet/78.2.301.
    """
    least = selection_test(observed, permuted)[1].min(initial=np.inf)
    return bool(least * (len(permuted) + 1) <= settings.fdr * (settings.rounds + 1) + 1e-9)


def _select_again(
    shared: tuple[np.ndarray, list[Network], Compute], labelling: tuple[np.ndarray, list[np.ndarray]]
) -> tuple[np.ndarray, np.ndarray]:
    (values, networks, compute), (second, samples) = shared, labelling
    again = [select_edges(values[:, side], one, compute) for side, one in zip(samples, networks, strict=True)]
    change = Change.measure(values, second, again)
    return change.of_edges, change.of_hubs


def _at_common_thresholds(
    expression: Expression, samples: dict[str, np.ndarray], settings: CompareOptions, client: Any
) -> list[Network]:
    """Each condition's network. Where the data choose a threshold, both get the stricter of the two choices."""
    parts = [expression.take(expression.values.columns[side]) for side in samples.values()]
    options = settings.as_dict(NetworkOptions)
    with tentatively():
        networks = [engnet(part, client=client, **options) for part in parts]
        choices = [one.params for one in networks if len(one.edges)]
        if choices and networks[0].params != networks[1].params:
            for name in CHOSEN_FROM_DATA:
                options[name] = max((own[name] for own in choices), key=lambda value: value or 0)
            options["damping"] = max(one.params["damping"] for one in networks)
            networks = [engnet(part, client=client, **options) for part in parts]
    for condition, network in zip(samples, networks, strict=True):
        with about(condition):
            for text in network.warnings:
                warn(text)
    return networks


def _without_shifts(values: np.ndarray, second: np.ndarray, scale: bool) -> np.ndarray:
    """Give each gene one mean, and one spread if `scale`, in both conditions.

    Otherwise genes that merely go up or down together would be correlated in every permuted group.
    """
    residuals = np.empty_like(values)
    for side in (~second, second):
        own = values[:, side]
        if scale:
            residuals[:, side] = standardise(own) * np.sqrt(side.sum())
        else:
            residuals[:, side] = own + (values.mean(axis=1) - own.mean(axis=1))[:, None]
    return residuals


def _pair_keys(source: np.ndarray, target: np.ndarray, count: int) -> np.ndarray:
    return np.minimum(source, target).astype(np.int64) * count + np.maximum(source, target)


def _spearman(values: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    used, places = np.unique(np.stack([source, target]), return_inverse=True)
    ranks = standardise(centred_ranks(values[used]))
    blocks = np.array_split(places.reshape(2, -1), 1 + len(source) * values.shape[1] // CELLS_AT_ONCE, axis=1)
    return np.concatenate([np.einsum("ij,ij->i", ranks[one], ranks[other]) for one, other in blocks])


def _merge_edges(
    networks: list[Network], selected: list[Selected], real: Change, conditions: tuple[str, str]
) -> pd.DataFrame:
    """A row for each of `real.pairs`, with the measures of the condition in which the edge is heavier."""
    found = pd.concat(
        network.edges.assign(found_in=name).set_axis(_pair_keys(source, target, real.hub.shape[1]))
        for network, (source, target, _), name in zip(networks, selected, conditions, strict=True)
    ).sort_values("weight", ascending=False, kind="stable")
    found.loc[found.index.duplicated(keep=False), "found_in"] = "both"
    edges = found[~found.index.duplicated()].loc[real.pairs].reset_index(drop=True)
    return edges.assign(spearman_a=real.spearman[0], spearman_b=real.spearman[1])


def _owners(edges: pd.DataFrame, conditions: tuple[str, str], settings: CompareOptions) -> np.ndarray:
    """An edge belongs to a condition if only that one has it, and the other's correlation is clearly weaker."""
    a, b = edges.spearman_a, edges.spearman_b
    lead = np.where(edges.found_in == conditions[0], np.sign(a) * (a - b), np.sign(b) * (b - a))
    own = (edges.found_in != "both") & (edges.p_adjusted <= settings.fdr) & (lead >= settings.min_change)
    return np.where(own, edges.found_in, "shared")


def _hub_table(real: Change, genes: pd.Index, p: np.ndarray, adjusted: np.ndarray, fdr: float) -> pd.DataFrame:
    (degree_a, degree_b), (hub_a, hub_b) = real.degree, real.hub
    table = pd.DataFrame({"degree_a": degree_a, "degree_b": degree_b, "hub_a": hub_a, "hub_b": hub_b}, genes)
    tests = pd.DataFrame({"hub_p": p, "hub_p_adjusted": adjusted}, genes[hub_a | hub_b]).reindex(genes)
    changed = tests.hub_p_adjusted.to_numpy() <= fdr
    cases = [hub_a & hub_b, changed & hub_b & (degree_b > degree_a), changed & hub_a & (degree_a > degree_b)]
    table["hub_change"] = np.array([None, "kept", "gained", "lost"])[np.select(cases, [1, 2, 3])]
    table["degree_change"] = np.array([None, "more", "fewer"])[changed * np.sign(degree_b - degree_a)]
    return table.join(tests)


def _merged(
    networks: list[Network], edges: pd.DataFrame, real: Change, genes: pd.Index, conditions: tuple[str, str]
) -> Network:
    """Both networks as one, which takes its chance share, votes and sweep from the less certain of the two."""
    degree = degrees(*np.divmod(real.pairs, len(genes)), len(genes))
    named = list(zip(conditions, networks, strict=True))
    ensembles = [one.ensemble.assign(found_in=name) for name, one in named if one.ensemble is not None]
    return dataclasses.replace(
        max(networks, key=lambda one: one.chance_share),
        edges=edges.sort_values(["weight", "source", "target"], ascending=[False, True, True], ignore_index=True),
        genes=pd.DataFrame({"degree": degree, "hub": real.hub.any(axis=0)}, genes.rename("gene")),
        ensemble=pd.concat(ensembles, ignore_index=True) if ensembles else None,
        warnings=(),
    )
