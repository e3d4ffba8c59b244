"""Options of the SGC modules."""

from typing import Literal

from cybridge.options.base import ComputeOptions, option, options
from cybridge.options.network import DampingOptions

ONLY_UNDER = {
    "paper": ("calibrate", "gap", "classifier"),
    "default": ("neighbours", "resolution", "min_module_size", "leave_out", "training_share"),
}


@options
class ModuleOptions(DampingOptions, ComputeOptions):
    topic = "modules"

    k: int | None = option(None, "Number of clusters. Chosen from the data and GO if left out.", ge=2, le=200)
    overlap: Literal["tom", "dom", "none"] = option(
        "tom", "Add shared neighbours to the affinity (tom), also paths of three steps (dom; 'paper' preset), or none."
    )
    self_training: bool = option(True, "Let the genes of significant GO terms redraw the clusters' borders.")
    neighbours: int | None = option(
        None, "Neighbours of each gene in the affinity graph. 20 if left out, or fewer for few genes.", ge=2, le=200
    )
    resolution: float | None = option(
        None, "Higher gives more and smaller modules; about 1 is usual. Chosen with GO if left out.", ge=0.01, le=100
    )
    min_module_size: int | None = option(
        None, "Smaller clusters join their neighbours. 20 if left out, or fewer for few genes.", ge=2
    )
    leave_out: float | None = option(
        None, "Share of the genes, at most, that fit too loosely to be in a module. 0.1 if left out.", ge=0, le=0.9
    )
    training_share: float | None = option(
        None,
        "Share of the annotated genes whose GO terms guide the modules; the rest confirm their enrichment. "
        "0.5 if left out, and 0 finds modules without GO.",
        ge=0,
        le=0.9,
    )
    calibrate: bool = option(False, "'paper' preset: first pass each gene through a logistic curve.")
    gap: Literal["additive", "relative", "second-order"] | None = option(
        None, "'paper' preset: the eigenvalue gap that sets k. GO chooses among the three if left out."
    )
    classifier: Literal["knn", "logistic"] | None = option(
        None, "'paper' preset: self-train by nearest neighbours (if left out) or logistic regression."
    )

    def check(self) -> None:
        other = "paper" if self.preset == "default" else "default"
        for name in ONLY_UNDER[other]:
            if getattr(self, name) is not getattr(ModuleOptions, name):
                raise ValueError(f"The option `{name}` belongs to the {other!r} preset. Choose that, or leave it out.")
        if self.overlap == "dom" and self.preset == "default":
            raise ValueError("The overlap 'dom' belongs to the 'paper' preset. Choose that, or leave it out.")
        for name in ("gap", "resolution"):
            if self.k is not None and getattr(self, name) is not None:
                raise ValueError(f"The options `k` and `{name}` both set the number of clusters. Give only one.")
