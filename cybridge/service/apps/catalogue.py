"""The four apps: what each tells Cytoscape about itself, and how its parameters are read."""

from dataclasses import dataclass
from typing import Any, Literal

from cybridge.errors import InputError
from cybridge.genesets import MODEL_ORGANISMS
from cybridge.options.base import Options, option, options
from cybridge.service.fields import when_set
from cybridge.service.offered import JOB_OPTIONS
from cybridge.version import __version__
from cybridge.wording import respell

AUTO = "auto"
EACH_MODULE = "Each module"
_LABELS = {"nmi": "NMI", "k": "Number of modules"}
_ENGNET = "EnGNet: Entropy 2019, 21:1139. doi:10.3390/e21121139"
_SGC = "SGC: BMC Bioinformatics 2024, 25:230. doi:10.1186/s12859-024-05848-w"


@options
class GeneColumn(Options):
    gene_column: str = option("name", "Node column that holds the gene ids.")


@options
class MatrixSource(GeneColumn):
    sample_columns: tuple[str, ...] = option(
        (), "Node columns that are samples, with commas between; * matches any text. All numeric ones if empty."
    )
    uploaded_matrix: str = option("", "File name or id of a matrix uploaded to cybridge, to use in place of columns.")


@options
class ModuleChoices(MatrixSource):
    colour_by_module: bool = option(True, "Fill each node with its module's colour.")
    open_the_overview: bool = option(False, "Also open a network with a node for each module.")


@options
class ListSource(GeneColumn):
    genes: Literal["The selection", "Each module"] = option(
        "The selection", "Test the selected nodes (all, if none is selected) as one list, or module by module."
    )
    module_column: str = option("", "Node column that holds the modules. That of 'Find modules' if empty.")


@options
class OpenChoices(Options):
    analysis: str = option("", "Title or id of a finished analysis. The latest if empty.")
    open_the_report: bool = option(False, "Also open the report in a browser tab.")


@dataclass(frozen=True)
class App:
    """`choices` are the app's own parameters, and `options` name those that it takes from its `analysis`."""

    title: str
    description: str
    citation: str
    scope: Literal["all", "dynamic"] | None
    actions: tuple[str, ...]
    choices: type[Options]
    analysis: str
    options: tuple[str, ...] = ()

    def fields(self) -> dict[str, dict[str, Any]]:
        """The JSON schema of each parameter, by its option's name."""
        offered = JOB_OPTIONS[self.analysis].json_schema()["properties"] if self.options else {}
        return self.choices.json_schema()["properties"] | {name: offered[name] for name in self.options}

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
            "parameters": [_parameter(name, field) for name, field in self.fields().items()],
        }

    def read(self, parameters: Any) -> tuple[dict[str, Any], list[str]]:
        """The parameters that are set, by their options' names, and the labels that this app does not have."""
        if not isinstance(parameters, dict):
            raise InputError("'parameters' must be an object, with a value for each parameter's name.")
        fields, values = self.fields(), {}
        labels = {_label(name): name for name in fields}
        for label in parameters.keys() & labels.keys():
            name, value = labels[label], parameters[label]
            value = value.strip() if isinstance(value, str) else value
            if value in (None, "") or (value == AUTO and fields[name]["default"] is None):
                continue
            if when_set(fields[name])["type"] == "array" and isinstance(value, str):
                value = [part.strip() for part in value.split(",") if part.strip()]
            values[name] = value
        return values, [label for label in parameters if label not in labels]


def _label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def in_dialog_words(message: str) -> str:
    """The message with each option called what Cytoscape's dialogs call it."""
    return respell(message, lambda name, value: f"'{_label(name)}'" if value is None else f"'{_label(name)}: {value}'")


def _parameter(name: str, field: dict[str, Any]) -> dict[str, Any]:
    """Every default is text. Choices are radio buttons with a `value`, since Web shows no other default."""
    kind, default = when_set(field), field["default"]
    text = AUTO if default is None else ", ".join(default) if isinstance(default, list) else str(default)
    description = field["description"].replace("if left out", f"if '{AUTO}'" if default is None else "if empty")
    parameter = {"displayName": _label(name), "description": description, "type": "text", "defaultValue": text}
    if kind["type"] == "boolean" and default is not None:
        return parameter | {"type": "checkBox", "defaultValue": text.lower()}
    if name == "organism":  # All species would make a dialog of buttons far taller than the screen.
        kind = kind | {"enum": list(MODEL_ORGANISMS)}
    if choices := ["true", "false"] if kind["type"] == "boolean" else kind.get("enum"):
        return parameter | {"type": "radio", "valueList": [AUTO] * (default is None) + choices, "value": text}
    if name == "gene_column":
        return parameter | {"type": "nodeColumn"}
    if kind["type"] not in ("number", "integer"):
        return parameter
    if default is None:
        pattern, advice = rf"^({AUTO}|[0-9]*\.?[0-9]*)$", f"A number, or {AUTO}."
        return parameter | {"validationType": "string", "validationRegex": pattern, "validationHelp": advice}
    limits = {
        ours: kind[theirs] for theirs, ours in (("minimum", "minValue"), ("maximum", "maxValue")) if theirs in kind
    }
    return parameter | {"validationType": "number" if kind["type"] == "number" else "digits", **limits}


_MATRIX = ("transpose", "sheet", "preset", "top", "seed")

APPS = {
    "network": App(
        "Infer network",
        "An EnGNet co-expression network, from the open network's numeric node columns or an uploaded matrix.",
        _ENGNET,
        "all",
        ("addNetworks",),
        MatrixSource,
        "network",
        ("threshold", "spearman", "kendall", "nmi", "beta", "hub_degree", *_MATRIX),
    ),
    "modules": App(
        "Find modules",
        "Modules of co-expressed genes, named by their GO terms, as columns in a copy of the open network.",
        _SGC,
        "all",
        ("addNetworks",),
        ModuleChoices,
        "modules",
        ("organism", "pathways", "k", *_MATRIX),
    ),
    "enrich": App(
        "GO enrichment",
        "The GO terms and pathways of the selected genes, or of each module, as a network of terms and a report.",
        "",
        "dynamic",
        ("addNetworks", "openURL"),
        ListSource,
        "enrich",
        ("organism", "pathways", "ontologies", "term_cutoff", "correction", "kappa"),
    ),
    "open": App(
        "Open an analysis",
        "The networks of an analysis that has finished in cybridge: genes, modules and GO terms.",
        "",
        None,
        ("addNetworks", "openURL"),
        OpenChoices,
        "open",
    ),
}
