"""The tables of a `Network`."""

from itertools import compress

import numpy as np
import pandas as pd

from cybridge.network.measures import MEASURES, Pairs
from cybridge.network.thresholds import Voted
from cybridge.network.vote import VoteThresholds

# An edge is in the spanning forest, was given back to a hub, or, in a baseline, was simply not pruned.
KINDS = pd.Index(["tree", "hub", "unpruned"])
_VOTERS = pd.Series([tuple(compress(MEASURES, (code & 1, code & 2, code & 4))) for code in range(8)]).to_numpy()


def edge_table(
    pairs: Pairs, names: pd.Index, rule: VoteThresholds, plain: np.ndarray, kind: np.ndarray | None
) -> pd.DataFrame:
    """`plain` is the undamped Spearman, and `kind` indexes `KINDS`."""
    spearman, kendall, nmi = (votes.view(np.int8) for votes in rule.votes(pairs))
    columns = {
        "source": names.take(pairs.first).array,
        "target": names.take(pairs.second).array,
        "weight": pairs.weight(),
        "spearman": pairs.spearman,
        "kendall": pairs.kendall,
        "nmi": pairs.nmi,
        "plain_spearman": plain,
        "votes": (spearman + kendall + nmi).astype(np.int64),
        **({} if kind is None else {"kind": KINDS.take(kind).array}),
        "voters": pd.Series(_VOTERS.take(spearman + 2 * kendall + 4 * nmi), dtype=object),
    }
    return pd.DataFrame(columns)


def sweep_table(voted: Voted) -> pd.DataFrame:
    rows = [
        (one.rule.spearman, one.rule.kendall, one.rule.nmi, one.genes, one.edges, one.chance_share, one is voted.chosen)
        for one in voted.sweep
    ]
    return pd.DataFrame(rows, columns=[*MEASURES, "genes", "edges", "chance_share", "chosen"])
