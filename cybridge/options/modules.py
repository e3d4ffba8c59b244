"""Options of the modules."""

from typing import Literal

from cybridge.options.base import ComputeOptions, option, options
from cybridge.options.network import DampingOptions

ONLY_UNDER = {
    "paper": ("calibrate", "gap", "classifier"),
    "default": ("resolution", "min_module_size"),
}


@options
class ModuleOptions(DampingOptions, ComputeOptions):
    topic = "modules"

    k: int | None = option(None, "Number of modules. The data decide if left out.", ge=2, le=200)
    overlap: Literal["tom", "dom", "none"] = option(
        "tom", "'paper' preset: add shared neighbours to the affinity (tom), also paths of three steps (dom), or none."
    )
    self_training: bool = option(True, "'paper' preset: let the genes of significant GO terms redraw the borders.")
    resolution: float | None = option(None, "Higher gives more and smaller modules; 1 if left out.", ge=0.01, le=100)
    min_module_size: int | None = option(None, "Fewest genes in a module or submodule. 5 if left out.", ge=2)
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
                raise ValueError(f"The options `k` and `{name}` both set the number of modules. Give only one.")
