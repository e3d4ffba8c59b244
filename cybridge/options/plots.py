"""Options for drawing a figure."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from cybridge.options.base import Options, option, options
from cybridge.options.cytoscape import with_genes_listed

FORMATS = ("pdf", "svg", "png")


@options
class PlotOptions(Options):
    topic = "figures"

    module: int | str | None = option(None, "The module to draw, such as 3, or submodule, such as 3.a.")
    by: tuple[str, ...] = option(
        (), "One or two columns of the sample sheet to arrange the samples by. Default: the clearest trait."
    )
    gene: tuple[str | Path, ...] | None = option(
        None, "In the network, draw these genes with their neighbours: ids, symbols, or a file that lists them."
    )
    style: str | None = option(None, "The style of a network view, as for Cytoscape. Default: its usual style.")

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        return super().parse(with_genes_listed(values))
