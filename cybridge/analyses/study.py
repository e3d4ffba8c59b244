"""A whole analysis, as data."""

import functools
from dataclasses import field, replace
from typing import Any, ClassVar

import pandas as pd

from cybridge.analyses.cohort_results import Consensus, Preservation
from cybridge.analyses.results import Comparison, Evaluation, Revisions
from cybridge.errors import InputError
from cybridge.genesets import Annotations, Enrichment
from cybridge.model import Expression, Genes, Layout, fingerprint
from cybridge.model.result import Result, result
from cybridge.modules import Modules
from cybridge.modules.eigengenes import Eigengenes
from cybridge.modules.regulators import Regulators
from cybridge.modules.traits import Traits
from cybridge.network import Network

PARTS: dict[str, Any] = {
    "expression": Expression,
    "annotations": Annotations,
    "network": Network,
    "modules": Modules,
    "consensus": Consensus,
    "preservation": Preservation,
    "enrichment": Enrichment,
    "regulators": Regulators,
    "comparison": Comparison,
    "traits": Traits,
    "evaluation": Evaluation,
    "revisions": Revisions,
}
# Every table of genes has these columns, empty if need be.
_GENE_COLUMNS = {
    "module": "Int64",
    "cluster": "Int64",
    "remarkable": "boolean",
    "degree": "Int64",
    "hub": "boolean",
    "membership": "float64",
    "module_hub": "bool",
    "submodule": "object",
    "background": "boolean",
}


@result
class Study(Result):
    """The results of one command. Parts that the command does not make are None.

    Attributes
    ----------
    id
        The same whenever the same command runs on the same inputs with the same options.
    seconds
        The time that each stage took.
    """

    layout: ClassVar[Layout] = {**Result.layout, "title": str, "command": str, "id": str, "seconds": dict, **PARTS}

    title: str
    command: str
    id: str
    seconds: dict[str, float] = field(default_factory=dict)
    expression: Expression | None = None
    annotations: Annotations | None = None
    network: Network | None = None
    modules: Modules | None = None
    enrichment: Enrichment | None = None
    regulators: Regulators | None = None
    comparison: Comparison | None = None
    traits: Traits | None = None
    evaluation: Evaluation | None = None
    preservation: Preservation | None = None
    consensus: Consensus | None = None
    revisions: Revisions | None = None

    @property
    def parts(self) -> dict[str, Result]:
        """The results that it holds."""
        return {name: part for name in PARTS if (part := getattr(self, name))}

    @property
    def samples(self) -> pd.DataFrame | None:
        """The sample sheet, with a row for each sample analysed."""
        return self.expression.design.sheet if self.expression and self.expression.design.has_sheet else None

    @property
    def eigengenes(self) -> Eigengenes | None:
        return self.modules.eigengenes if self.modules else None

    @functools.cached_property
    def identity(self) -> Genes:
        """The genes analysed, with the annotations' symbols, and the input's own where those have none."""
        first = self.expression or self.network or self.modules or self.annotations or self.enrichment
        genes = first.identity if first else Genes.of([])
        return genes.renamed(self.annotations.identity) if self.annotations else genes

    @functools.cached_property
    def genes(self) -> pd.DataFrame:
        """A row for every gene analysed, with all that is known of it."""
        known = [self.identity.symbols.astype(object), *(part.gene_columns() for part in self.parts.values())]
        table = pd.concat([one.reindex(self.identity.ids) for one in known], axis=1)
        table = table.reindex(columns=dict.fromkeys(["symbol", *_GENE_COLUMNS, *table.columns]))
        return table.assign(module_hub=table["module_hub"].notna()).astype(_GENE_COLUMNS)

    @property
    def module_table(self) -> pd.DataFrame:
        """A row for each module: its size, name, hubs, variance explained and stability."""
        return self.modules.module_table if self.modules else pd.DataFrame(columns=["size", "name", "hubs"])

    @property
    def submodule_table(self) -> pd.DataFrame:
        """The same for each submodule, with its parent."""
        return (
            self.modules.submodule_table if self.modules else pd.DataFrame(columns=["parent", "size", "name", "hubs"])
        )

    def with_evaluation(self, evaluation: Evaluation) -> "Study":
        """This study with `evaluation` in its tables, report and views."""
        return replace(self, evaluation=evaluation, warnings=tuple(dict.fromkeys(self.warnings + evaluation.warnings)))

    def settings(self) -> dict[str, Any]:
        """`params`, and what each part used beyond them. Where parts chose differently, each choice has its name."""
        settings = dict(self.params)
        for name, part in self.parts.items():
            for option, value in part.params.items():
                if settings.setdefault(option, value) != value:
                    settings[f"{name}_{option}"] = value
        return settings

    def findings(self) -> list[str]:
        """A sentence or two on each result."""
        return [part.summary() for part in self.parts.values() if part.heading]

    def summary(self) -> str:
        return " ".join([f"{self.title}.", *self.findings()])

    def key_figures(self) -> dict[str, str]:
        return {caption: text for part in self.parts.values() for caption, text in part.key_figures().items()}

    def facts(self) -> dict[str, Any]:
        return {name: fact for part in self.parts.values() for name, fact in part.facts().items()}

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = {"genes.tsv": self.genes.reset_index()}
        return tables | {name: table for part in self.parts.values() for name, table in part.tables().items()}

    def _preview(self) -> pd.DataFrame | None:
        return self.module_table if self.modules else None


def as_study(part: Result) -> Study:
    """A study as it is, or a network, modules or an enrichment as a study of that alone."""
    if isinstance(part, Study):
        return part
    for name, command in (("network", "network"), ("modules", "modules"), ("enrichment", "enrich")):
        if isinstance(part, PARTS[name]):
            identity = fingerprint(command, part.source, part.params, part.gene_columns(), part.summary())
            shared: dict[str, Any] = {
                "params": part.params,
                "warnings": part.warnings,
                "source": part.source,
                name: part,
            }
            return Study(title=part.heading, command=command, id=identity, **shared)
    raise InputError(f"Pass a study, a network, modules or an enrichment, not {type(part).__name__}.")
