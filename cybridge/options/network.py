"""Options of the EnGNet network, and the damping that it shares with the modules."""

from typing import Literal

from cybridge.errors import InputError
from cybridge.options.base import ComputeOptions, PresetOptions, option, options


@options
class DampingOptions(PresetOptions):
    topic = "network"

    damping: float | None = option(
        None,
        "Power that damps dominant factors such as batch or cell mix: lower damps more, 1 turns it off. "
        "Chosen from the data if left out; 1 under the 'paper' preset.",
        gt=0,
        le=1,
    )


@options
class NetworkOptions(DampingOptions, ComputeOptions):
    topic = "network"

    threshold: float | None = option(
        None,
        "One threshold for Spearman, Kendall, NMI and beta. Each is chosen from the data if left out; "
        "0.7 under the 'paper' preset.",
        ge=0,
        le=1,
    )
    spearman: float | None = option(None, "Spearman votes for a pair when its size exceeds this.", ge=0, le=1)
    kendall: float | None = option(None, "Kendall's tau-b votes for a pair when its size exceeds this.", ge=0, le=1)
    nmi: float | None = option(None, "Normalised mutual information votes when it exceeds this.", ge=0, le=1)
    beta: float | None = option(None, "An EnGNet hub gets back its pruned edges of more than this weight.", ge=0, le=1)
    shortlist: float | None = option(
        None,
        "Vote only on pairs whose Spearman exceeds this in size. Chosen with the thresholds if they are all left out; "
        "otherwise every pair is voted on.",
        ge=0,
        lt=1,
    )
    local_scaling: float | None = option(
        None,
        "How much more a pair must show when its genes have many close neighbours, so that a few cliques do not take "
        "all the edges: 0 holds every pair to the same thresholds. 0.9 if no threshold is given; otherwise 0.",
        ge=0,
        le=1,
    )
    hub_degree: int | None = option(
        None, "An EnGNet hub has more than this many edges in the spanning forest. The forest's mean if left out.", ge=0
    )
    keep_ensemble: bool = option(False, "Keep the voted network as it was before pruning.")
    bins: Literal["frequency", "floor"] | None = option(
        None, "Bins of NMI: equally filled ones, or floor(value), which the 'paper' preset uses."
    )
    method: Literal["engnet", "ensemble", "spearman", "kendall", "nmi"] = option(
        "engnet", "The whole method, or a baseline: the vote without pruning, or one measure alone."
    )

    @property
    def leaves_thresholds_open(self) -> bool:
        return self.preset == "default" and {self.threshold, self.spearman, self.kendall, self.nmi} == {None}

    def check(self) -> None:
        if self.bins == "floor" and self.damping not in (None, 1):
            raise InputError("Floor bins need values in their own unit, which damping loses. Leave out one of the two.")
        if self.shortlist is not None and self.leaves_thresholds_open:
            raise InputError("The option `shortlist` goes with thresholds of your own. Give them too, or leave it out.")
