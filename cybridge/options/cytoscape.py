"""Options for choosing a view and sending it to Cytoscape."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Self

from cybridge.options.base import Options, option, options

DEFAULT_URL = "http://127.0.0.1:1234/v1"
StyleName = Literal["modules", "hubs", "evidence", "regulation", "conditions", "groups", "pies", "overview"]


def name_or_file(text: str) -> str | Path:
    """What a user typed on their own computer: a path if there is such a file or it ends like one, else a name."""
    path = os.path.expanduser(text)  # noqa: PTH111 (Path's own methods raise on a text that can be no path)
    there = os.path.exists(path) and not Path(path).is_dir()  # noqa: PTH110
    return Path(path) if there or text.lower().endswith((".txt", ".csv", ".tsv", ".xlsx")) else text


def with_genes_listed(values: Mapping[str, Any]) -> Mapping[str, Any]:
    """A lone text for `gene` may name a file of genes. Texts in a list never do, and the service passes only lists."""
    if (genes := values.get("gene")) is None:
        return values
    if isinstance(genes, str):
        genes = [name_or_file(genes)]
    elif not isinstance(genes, Iterable):
        genes = [genes]
    return {**values, "gene": [one if isinstance(one, Path) else str(one) for one in genes]}


@options
class ViewOptions(Options):
    topic = "Cytoscape"

    view: Literal["network", "terms", "terms-with-genes", "modules"] | None = option(
        None,
        "What to draw: the gene network, the terms with or without their genes, or the modules. Default: the gene "
        "network. If that is too large to read, a push sends the modules instead.",
    )
    module: int | str | None = option(None, "Show the genes of one module, such as 3, or submodule, such as 3.a.")
    gene: tuple[str | Path, ...] | None = option(
        None, "Show these genes, with their neighbours and modules: ids, symbols, or a file that lists them."
    )
    style: StyleName | None = option(None, "What the colours and sizes show. Default: the usual style of the view.")

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        return super().parse(with_genes_listed(values))

    def check(self) -> None:
        if self.gene == ():
            raise ValueError("The option `gene` lists no genes.")
        if sum(choice is not None for choice in (self.view, self.module, self.gene)) > 1:
            raise ValueError("Give only one of view, module and gene.")


@options
class AddressOptions(Options):
    topic = "Cytoscape"

    cytoscape_url: str | None = option(
        None, f"Cytoscape's address. Default: $CYBRIDGE_CYTOSCAPE_URL, or else {DEFAULT_URL}."
    )


@options
class ConnectionOptions(AddressOptions):
    topic = "Cytoscape"

    jupyter_bridge: bool = option(
        False,
        "Reach the Cytoscape on your desktop from a notebook on a server. The network then passes through the public "
        "Jupyter-Bridge.",
    )


@options
class SendOptions(ConnectionOptions):
    topic = "Cytoscape"

    replace: bool = option(False, "Delete the copy of this view that was sent to Cytoscape earlier.")


@options
class AttachOptions(ConnectionOptions, ViewOptions):
    pass


@options
class PushOptions(SendOptions, ViewOptions):
    pass
