"""Options for choosing a view and sending it to Cytoscape."""

from typing import Literal

from cybridge.options.base import Options, option, options

DEFAULT_URL = "http://127.0.0.1:1234/v1"


@options
class ViewOptions(Options):
    topic = "Cytoscape"

    view: Literal["network", "terms", "terms-with-genes", "modules"] | None = option(
        None,
        "What to draw: the gene network (the default, if there is one), GO terms with or without genes, or modules.",
    )
    module: int | str | None = option(None, "Show the genes of one module, such as 3, or submodule, such as 3.a.")
    gene: str | None = option(None, "Show this gene, given by id or symbol, and its neighbours.")
    style: Literal["modules", "hubs", "evidence", "regulation", "conditions", "groups", "pies", "overview"] | None = (
        option(None, "The style to draw in. The view's own if left out.")
    )

    def check(self) -> None:
        if sum(choice is not None for choice in (self.view, self.module, self.gene)) > 1:
            raise ValueError("Give only one of view, module and gene.")


@options
class AddressOptions(Options):
    topic = "Cytoscape"

    cytoscape_url: str | None = option(
        None, f"Where Cytoscape listens. $CYBRIDGE_CYTOSCAPE_URL or {DEFAULT_URL} if left out."
    )


@options
class ConnectionOptions(AddressOptions):
    topic = "Cytoscape"

    jupyter_bridge: bool = option(
        False, "From a notebook on a server, reach your desktop through the public Jupyter-Bridge, which sees the data."
    )


@options
class SendOptions(ConnectionOptions):
    topic = "Cytoscape"

    replace: bool = option(False, "Swap this study's last push of the same view for the new one.")


@options
class AttachOptions(ConnectionOptions, ViewOptions):
    pass


@options
class PushOptions(SendOptions, ViewOptions):
    pass
