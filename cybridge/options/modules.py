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

    k: int | None = option(None, "Number of modules. Default: chosen from the data.", ge=2, le=200)
    overlap: Literal["tom", "dom", "none"] = option(
        "tom",
        "With the 'paper' preset: topological overlap (tom), overlap that also counts paths of three steps (dom), or "
        "none.",
    )
    self_training: bool = option(
        True, "With the 'paper' preset: let the genes of significant GO terms redraw the modules' borders."
    )
    resolution: float | None = option(
        None,
        "A higher value gives more and smaller modules, and a lower one fewer and larger. Default: 1.",
        ge=0.01,
        le=100,
    )
    min_module_size: int | None = option(None, "Fewest genes in a module or submodule. Default: 5.", ge=2)
    calibrate: bool = option(False, "With the 'paper' preset: first pass each gene's values through a logistic curve.")
    gap: Literal["additive", "relative", "second-order"] | None = option(
        None,
        "With the 'paper' preset: the kind of eigenvalue gap that sets the number of modules. Default: the one whose "
        "clusters are best enriched in GO.",
    )
    classifier: Literal["knn", "logistic"] | None = option(
        None, "With the 'paper' preset: self-train by nearest neighbours or by logistic regression. Default: knn."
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
