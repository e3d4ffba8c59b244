"""The apps, and what each tells Cytoscape about itself."""

import functools
from dataclasses import dataclass
from typing import Any, Literal

from cybridge.options.base import Options, option, options
from cybridge.service.apps.dialog import Dialog
from cybridge.service.offered import JOB_OPTIONS
from cybridge.version import __version__

EACH_MODULE = "Each module"
NO_COLUMNS = ("none",)
_ENGNET = "EnGNet: Entropy 2019, 21:1139. doi:10.3390/e21121139"
_SGC = "SGC: BMC Bioinformatics 2024, 25:230. doi:10.1186/s12859-024-05848-w"


@options
class Upload(Options):
    uploaded_matrix: str = option("", "File name or id of a matrix that was uploaded on cybridge's page.")


@options
class GeneColumn(Options):
    gene_column: str = option("name", "Node column that holds the gene ids.")


@options
class MatrixSource(GeneColumn, Upload):
    sample_columns: tuple[str, ...] = option(
        (), "Node columns that are samples, with commas between; * matches any text. All numeric ones if empty."
    )


@options
class ModuleChoices(MatrixSource):
    colour_by_module: bool = option(True, "Fill each node with its module's colour.")
    open_the_overview: bool = option(False, "Also open a network with a node for each module.")


@options
class ListSource(GeneColumn):
    genes: Literal["The selection", "Each module"] = option(
        "The selection", "Test the selected nodes as one list, or the modules that they are in. All nodes, if none is."
    )
    module_column: str = option("", "Node column that holds the modules. That of 'Find modules' if empty.")


@options
class OpenChoices(Options):
    analysis: str = option("", "Title or id of a finished analysis. The latest if empty.")
    open_the_report: bool = option(False, "Also open the report in a browser tab.")


@dataclass(frozen=True)
class App:
    """`choices` are the app's own parameters, beside the options of its `analysis`. `controls` have a row each."""

    title: str
    description: str
    citation: str
    scope: Literal["all", "dynamic"] | None
    actions: tuple[str, ...]
    choices: type[Options]
    analysis: str
    controls: tuple[str, ...]

    @functools.cached_property
    def dialog(self) -> Dialog:
        groups = [self.choices, JOB_OPTIONS.get(self.analysis, Options)]
        fields = {name: field for group in groups for name, field in group.json_schema()["properties"].items()}
        return Dialog(fields, self.controls)

    def metadata(self) -> dict[str, Any]:
        """Cytoscape Web crashes without a menu path, and fails on an input definition that is null."""
        network = {"model": "network", "format": "cx2"} if self.scope else None
        return {
            "name": self.title,
            "version": __version__,
            "description": self.description,
            "author": "cybridge",
            "citation": self.citation,
            "cyWebActions": self.actions,
            "cyWebMenuItem": {
                "root": "Apps",
                "path": [
                    {"name": "cybridge", "gravity": 1},
                    {"name": self.title, "gravity": 1 + list(APPS.values()).index(self)},
                ],
            },
            "serviceInputDefinition": {
                "type": "network" if self.scope else "none",
                "scope": self.scope or "all",
                "inputColumns": None,
                "inputNetwork": network,
            },
            "parameters": self.dialog.parameters(),
        }


_MATRIX = ("gene_column", "sample_columns", "uploaded_matrix")

# Each only adds networks. Web would apply an update to whichever network is current when the task ends.
APPS = {
    "network": App(
        "Infer network",
        "An EnGNet co-expression network, from the open network's numeric node columns or an uploaded matrix.",
        _ENGNET,
        "all",
        ("addNetworks",),
        MatrixSource,
        "network",
        (*_MATRIX, "threshold", "top"),
    ),
    "modules": App(
        "Find modules",
        "Modules of co-expressed genes, named by their GO terms, as columns in a copy of the open network.",
        _SGC,
        "all",
        ("addNetworks",),
        ModuleChoices,
        "modules",
        (*_MATRIX, "organism", "k", "open_the_overview"),
    ),
    "enrich": App(
        "GO enrichment",
        "The GO terms and pathways of the selected genes, or of each module, as a network of terms and a report.",
        "",
        "dynamic",
        ("addNetworks", "openURL"),
        ListSource,
        "enrich",
        ("gene_column", "genes", "module_column", "organism", "term_cutoff"),
    ),
    "upload": App(
        "Analyse an upload",
        "Network, modules and GO terms of a matrix that was uploaded to cybridge. It needs no open network.",
        f"{_ENGNET} {_SGC}",
        None,
        ("addNetworks",),
        Upload,
        "run",
        ("uploaded_matrix", "organism", "threshold", "k", "top"),
    ),
    "open": App(
        "Open an analysis",
        "An analysis that has finished in cybridge: its genes, modules, GO terms and hierarchy.",
        "",
        None,
        ("addNetworks", "openURL"),
        OpenChoices,
        "open",
        ("analysis", "open_the_report"),
    ),
}
