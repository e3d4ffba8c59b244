"""What a user should know before trusting a network."""

from collections.abc import Iterator

import numpy as np

from cybridge.network.chance import Shuffler
from cybridge.network.shortlist import copies
from cybridge.network.thresholds import TARGET_FDR, Voted


def diagnose(voted: Voted, shuffler: Shuffler, damped: bool) -> Iterator[str]:
    chosen, measures = voted.chosen, shuffler.measures
    samples = f"{measures.samples:,} samples"
    if shuffler.respects() and (worth := round(shuffler.expression.freedom + 1)) < measures.samples:
        samples += f" (worth {worth:,} independent ones, given {' and '.join(shuffler.respects())})"
    remedy = "Add samples, keep fewer genes with `top`, or set `threshold` to see the strongest pairs anyway."
    if voted.sweep[0].rule.shortlist == 1:
        yield (
            f"There is no network: {samples} can be ranked in so few ways that each of "
            f"{measures.genes:,} genes matches many others exactly, by chance. {remedy}"
        )
    elif not chosen.edges and chosen is not voted.sweep[0]:
        yield (
            "There is no network: at every threshold, shuffling each gene's samples gives a large share of the edges "
            f"that the real data give, so chance explains them. The data hold little co-expression, or "
            f"{samples} are too few to show it among {measures.genes:,} genes. {remedy}"
        )
    elif not chosen.edges:
        undamped = " The thresholds apply to damped correlations; `damping=1` gives plain ones." if damped else ""
        yield f"No pair of genes passes the thresholds. Lower them, or let the default preset choose them.{undamped}"
    elif chosen.chance_share > TARGET_FDR:
        better = "Raise the thresholds" if chosen.rule.shortlist is None else "More samples or fewer genes would help"
        yield (
            f"About {chosen.chance_share:.0%} of the edges are expected by chance: shuffling each gene's "
            f"{samples} gives about {chosen.by_chance:,.0f} where the data give {chosen.edges:,}. "
            f"{better}."
        )
    same = copies(voted.pairs.spearman, measures.samples)
    if same.sum() > max(100, chosen.edges / 10):
        genes = np.count_nonzero(np.bincount(np.concatenate([voted.pairs.first[same], voted.pairs.second[same]])))
        yield (
            f"{genes:,} genes rank the samples exactly as another gene does. They may be copies, or barely "
            "expressed; their edges say little."
        )
