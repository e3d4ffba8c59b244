"""Options for drawing a figure."""

from cybridge.options.base import Options, option, options

FORMATS = ("pdf", "svg", "png")


@options
class PlotOptions(Options):
    topic = "figures"

    module: int | str | None = option(None, "The module to draw, such as 3, or submodule, such as 3.a.")
    by: tuple[str, ...] = option(
        (), "One or two columns of the sample sheet to arrange the samples by. The clearest trait if left out."
    )
    gene: tuple[str, ...] = option((), "In the network, draw these genes, given by id or symbol, and their neighbours.")
    style: str | None = option(None, "The style of a network view, as for Cytoscape. The view's own if left out.")
