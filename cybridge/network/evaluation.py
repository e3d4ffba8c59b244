"""The EnGNet paper's way to judge a network: by its agreement with a reference."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.network.pruning import degrees, span
from cybridge.network.result import Network

Canonical = Callable[[Sequence[str]], pd.Series]


def score_edges(network: Network, reference: pd.DataFrame, canonical: Canonical | None = None) -> dict[str, Any]:
    """Precision and recall against the `source` and `target` columns of `reference`.

    Only pairs of `shared_genes`, which were analysed and are in the reference, are counted. `chance` is the precision
    of as many random pairs of them, `chance_recall` their recall, and `fold` is precision over chance. `canonical`
    maps ids of different kinds to one key per gene.
    """
    return _Reference(network, reference, canonical).score(*_ends(network, network.edges))


def sweep_beta(
    network: Network,
    reference: pd.DataFrame | None = None,
    canonical: Canonical | None = None,
    betas: Sequence[float] | None = None,
) -> pd.DataFrame:
    """A row for each beta: genes and edges of the final network, and with a reference its precision and recall.

    A beta below the network's own needs the edges that were pruned, so it needs `keep_ensemble`.
    """
    own = network.thresholds["beta"]
    pruned = network.ensemble is None and network.params["method"] == "engnet"
    edges = network.edges if network.ensemble is None else network.ensemble
    weight = edges["weight"].to_numpy()
    if betas is None:
        lowest = own if pruned else weight.min(initial=own) - 0.1
        betas = sorted({own, *(step / 10 for step in range(11) if step / 10 > lowest)})
    elif pruned and min(betas, default=own) < own:
        raise InputError(
            f"A beta below this network's {own} needs its pruned edges. Run it again with `keep_ensemble=True`."
        )
    first, second = _ends(network, edges)
    forest = span(first, second, len(network.genes), network.params["hub_degree"])
    judge = None if reference is None else _Reference(network, reference, canonical)
    rows = []
    for beta in betas:
        kept = forest.kept(weight, beta)
        genes = np.count_nonzero(degrees(first[kept], second[kept], len(network.genes)))
        scores = judge.score(first[kept], second[kept]) if judge else {}
        figures = {name: scores[name] for name in ("precision", "recall", "chance") if judge}
        rows.append({"beta": beta, "genes": genes, "edges": kept.sum(), **figures, "chosen": beta == own})
    return pd.DataFrame(rows)


def _ends(network: Network, edges: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    return network.genes.index.get_indexer(edges["source"]), network.genes.index.get_indexer(edges["target"])


class _Reference:
    """A reference cut down to the genes that it shares with a network."""

    def __init__(self, network: Network, reference: pd.DataFrame, canonical: Canonical | None) -> None:
        ends, names = pd.factorize(pd.concat([reference["source"], reference["target"]]).astype(str))
        ours, theirs = _keys(network.genes.index, canonical), _keys(names, canonical)
        self.shared = ours.intersection(theirs).unique()
        self.numbers = self.shared.get_indexer(ours)
        self.true = self._distinct(*self.shared.get_indexer(theirs)[ends].reshape(2, -1))
        if not len(self.true):
            raise InputError(
                f"No edge of the reference joins two genes of the network. The network's ids look like "
                f"{', '.join(network.genes.index[:3])}, and the reference's like {', '.join(names[:3])}. Check the "
                "organism, or give it or its GO files, so that ids of different kinds can be matched."
            )

    def _distinct(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """One number for each pair of two different shared genes, whichever way round and however often it is given."""
        low, high = np.minimum(first, second), np.maximum(first, second)
        return pd.unique((low * len(self.shared) + high)[(low >= 0) & (low < high)])

    def score(self, first: np.ndarray, second: np.ndarray) -> dict[str, Any]:
        judged = self._distinct(self.numbers[first], self.numbers[second])
        found = int(pd.Index(judged).isin(self.true).sum())
        possible = len(self.shared) * (len(self.shared) - 1) / 2
        chance = len(self.true) / possible
        return {
            "precision": found / len(judged) if len(judged) else None,
            "recall": found / len(self.true),
            "chance": chance,
            "chance_recall": len(judged) / possible,
            "fold": found / len(judged) / chance if len(judged) else None,
            "shared_genes": len(self.shared),
            "judged_edges": len(judged),
            "reference_edges": len(self.true),
            "found_edges": found,
        }


def _keys(ids: pd.Index, canonical: Canonical | None) -> pd.Index:
    """An id that `canonical` does not know is its own key."""
    own = ids.to_numpy(dtype=object)
    if canonical is None:
        return pd.Index(own, dtype=object)
    known = canonical(list(own))
    return pd.Index(
        np.where(known.isna(), own, "\0" + known.astype(str).to_numpy(dtype=object, na_value="")), dtype=object
    )
