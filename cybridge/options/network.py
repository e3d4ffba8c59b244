"""Options of the EnGNet network, and the damping that it shares with the modules."""

from typing import Literal

from cybridge.errors import InputError
from cybridge.options.base import ComputeOptions, PresetOptions, option, options


@options
class DampingOptions(PresetOptions):
    topic = "network"

    damping: float | None = option(
        None,
        "Weakens dominant factors, such as batch or cell mix, before edges and modules are sought. Lower values damp "
        "more, and 1 turns it off. Default: 0.4 to 1 for the network, by the size of the matrix, and 0.3 for the "
        "modules; 1 with the 'paper' preset.",
        gt=0,
        le=1,
    )


@options
class NetworkOptions(DampingOptions, ComputeOptions):
    topic = "network"

    threshold: float | None = option(
        None,
        "One threshold for Spearman, Kendall, NMI and beta. Default: each is chosen from the data; 0.7 with the "
        "'paper' preset.",
        ge=0,
        le=1,
    )
    spearman: float | None = option(
        None,
        "Threshold for the absolute Spearman correlation. An edge must exceed two of the three thresholds.",
        ge=0,
        le=1,
    )
    kendall: float | None = option(None, "Threshold for the absolute Kendall correlation (tau-b).", ge=0, le=1)
    nmi: float | None = option(None, "Threshold for the normalised mutual information.", ge=0, le=1)
    beta: float | None = option(
        None,
        "After pruning, an EnGNet hub gets back its edges that weigh more than this. It is not WGCNA's power.",
        ge=0,
        le=1,
    )
    shortlist: float | None = option(
        None,
        "To save time with thresholds of your own, consider only pairs whose absolute Spearman exceeds this. Default:"
        " all pairs.",
        ge=0,
        lt=1,
    )
    local_scaling: float | None = option(
        None,
        "Asks more of genes with many close neighbours, so that a few large cliques do not take all the edges. 0 "
        "turns it off. Default: 0.9, or 0 if you give a threshold.",
        ge=0,
        le=1,
    )
    hub_degree: int | None = option(
        None,
        "A gene is an EnGNet hub if it has more than this many edges in the spanning forest, the network's backbone. "
        "Default: the mean.",
        ge=0,
    )
    keep_ensemble: bool = option(False, "Also save the network as it was before pruning.")
    bins: Literal["frequency", "floor"] | None = option(
        None,
        "How values are binned for NMI: in equally filled bins, or by rounding down. Default: frequency; floor with "
        "the 'paper' preset.",
    )
    method: Literal["engnet", "ensemble", "spearman", "kendall", "nmi"] = option(
        "engnet",
        "EnGNet, or a simpler method to compare it with: the vote without pruning (ensemble), or one measure alone.",
    )

    @property
    def leaves_thresholds_open(self) -> bool:
        return self.preset == "default" and {self.threshold, self.spearman, self.kendall, self.nmi} == {None}

    def check(self) -> None:
        if self.bins == "floor" and self.damping not in (None, 1):
            raise InputError("Floor bins need values in their own unit, which damping loses. Leave out one of the two.")
        if self.shortlist is not None and self.leaves_thresholds_open:
            raise InputError("The option `shortlist` goes with thresholds of your own. Give them too, or leave it out.")
