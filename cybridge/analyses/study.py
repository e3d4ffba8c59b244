"""A whole analysis, as data."""

import functools
import hashlib
from dataclasses import field, replace
from typing import Any

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.genesets import Annotations, Enrichment
from cybridge.model import Expression
from cybridge.model.result import Result, result
from cybridge.modules import Modules
from cybridge.modules.eigengenes import Eigengenes
from cybridge.modules.traits import Traits
from cybridge.network import Network

HUBS_PER_MODULE = 5


@result
class Comparison(Result):
    """What differs between two conditions. Columns that end in `_a` belong to the first, the reference.

    `edges` counts the edges that belong to each condition, and the shared ones.
    """

    conditions: tuple[str, str]
    groups: pd.Series
    edges: dict[str, int]
    genes: pd.DataFrame
    mds: pd.DataFrame
    preservation: pd.DataFrame
    method: str

    def summary(self) -> str:
        (a, b), sizes = self.conditions, self.groups.value_counts()
        genes, hubs = self.genes.regulation.value_counts(), self.genes.hub_change.value_counts()
        return (
            f"{b} ({sizes[b]} samples) against {a} ({sizes[a]}): {genes.get('up', 0):,} genes up and "
            f"{genes.get('down', 0):,} down, {hubs.get('gained', 0):,} hubs gained and {hubs.get('lost', 0):,} lost. "
            f"{self.edges[a]:,} edges belong to {a} and {self.edges[b]:,} to {b}; "
            f"{self.edges['shared']:,} show no clear difference."
        )

    def _preview(self) -> pd.DataFrame:
        return self.preservation


@result
class Evaluation(Result):
    """A network's topology, its agreement with a reference at each beta, and the quality figures of modules."""

    topology: dict[str, Any] = field(default_factory=dict)
    reference: dict[str, Any] | None = None
    beta: pd.DataFrame | None = None
    modules: dict[str, Any] | None = None

    def figures(self) -> dict[str, Any]:
        """Every single figure, by name."""
        figures = {**(self.reference or {}), **self.topology, **(self.modules or {})}
        return {name: value for name, value in figures.items() if value is None or np.isscalar(value)}

    def summary(self) -> str:
        judged = {"topology": self.topology, "precision and recall": self.reference, "module quality": self.modules}
        return f"Figures for {', '.join(name for name, figures in judged.items() if figures)}."

    def as_text(self) -> str:
        """A line for each figure, and the sweep of beta."""
        shown = {name: f"{value:.4g}" if isinstance(value, float) else value for name, value in self.figures().items()}
        lines = [f"{name.replace('_', ' '):<28}{'undefined' if text is None else text}" for name, text in shown.items()]
        if self.beta is not None:
            lines += ["", self.beta.to_string(index=False, float_format="{:.4g}".format, na_rep="")]
        return "\n".join(lines)

    def _preview(self) -> pd.DataFrame:
        return pd.DataFrame([self.figures()], dtype=object).T.set_axis(["value"], axis=1)


@result
class Study(Result):
    """The results of one command. Parts that the command does not make are None.

    `id` is the same whenever the same command runs on the same data, and `seconds` holds the time of each stage.
    """

    title: str
    command: str
    id: str
    source: dict[str, Any] = field(default_factory=dict)
    expression: Expression | None = None
    samples: pd.DataFrame | None = None
    annotations: Annotations | None = None
    network: Network | None = None
    modules: Modules | None = None
    enrichment: Enrichment | None = None
    eigengenes: Eigengenes | None = None
    traits: Traits | None = None
    comparison: Comparison | None = None
    evaluation: Evaluation | None = None
    seconds: dict[str, float] = field(default_factory=dict)

    @functools.cached_property
    def genes(self) -> pd.DataFrame:
        """A row for every gene analysed, with all that is known of it."""
        table = pd.DataFrame(index=self._gene_ids().rename("gene"))
        network, modules = self.network, self.modules

        def add(name: str, values: pd.Series | None, dtype: str) -> None:
            table[name] = pd.Series(values, table.index, dtype)

        add("symbol", self._symbols(table.index), "object")
        add("module", modules and modules.labels, "Int64")
        add("cluster", modules and modules.clusters, "Int64")
        add("remarkable", modules and modules.remarkable, "boolean")
        add("degree", network and network.genes.degree, "Int64")
        add("hub", network and network.genes.hub, "boolean")
        add("membership", self._own_membership(), "float64")
        rank = table.membership.abs().groupby(table.module).rank(method="first", ascending=False)
        table["module_hub"] = rank <= HUBS_PER_MODULE
        extra = [self.comparison.genes] if self.comparison else []
        if self.traits:
            by_trait = self.traits.significance.set_index("gene").groupby("trait", sort=False).effect
            extra += [effect.rename(f"significance_{trait}") for trait, effect in by_trait]
        return pd.concat([table, *extra], axis=1).rename_axis("gene")

    @functools.cached_property
    def module_table(self) -> pd.DataFrame:
        """A row for each module: its size, its name, and the genes that follow its eigengene most closely."""
        genes = self.genes
        table = genes.groupby("module").size().to_frame("size")
        table["name"] = self._module_names().reindex(table.index).astype(object)
        hubs = genes[genes.module_hub].sort_values("membership", key=abs, ascending=False)
        labels = hubs.symbol.where(hubs.symbol.notna(), hubs.index.to_series())
        table["hubs"] = [tuple(labels[hubs.module == module]) for module in table.index]
        return table

    def _gene_ids(self) -> pd.Index:
        if self.expression:
            return self.expression.values.index
        if self.network:
            return self.network.genes.index
        if self.modules:
            return self.modules.labels.index
        if self.annotations:
            return self.annotations.symbols.index
        return pd.Index(self.enrichment.table.genes.explode().dropna().unique() if self.enrichment else [])

    def _symbols(self, genes: pd.Index) -> pd.Series:
        """The annotations' symbols, and the input's own where those have none."""
        symbols = pd.Series(None, genes, object)
        for part in (self.annotations, self.expression):
            if part and part.symbols is not None:
                symbols = symbols.where(symbols.notna(), part.symbols.reindex(genes).astype(object))
        return symbols

    def _own_membership(self) -> pd.Series | None:
        if not (self.modules and self.eigengenes):
            return None
        labels = self.modules.labels.dropna()
        table = self.eigengenes.membership
        own = table.to_numpy()[table.index.get_indexer(labels.index), table.columns.get_indexer(labels.astype(int))]
        return pd.Series(own, labels.index)

    def _module_names(self) -> pd.Series:
        if self.comparison:
            table = self.comparison.preservation
            return table[table.found_in == self.comparison.conditions[0]].set_index("module").name
        return self.enrichment.names if self.enrichment and self.modules else pd.Series(dtype=object)

    def with_evaluation(self, evaluation: Evaluation) -> "Study":
        """This study with `evaluation` in its tables, report and views."""
        return replace(self, evaluation=evaluation)

    def findings(self) -> list[str]:
        """A sentence or two on each result."""
        parts = (self.network, self.modules, self.enrichment, self.traits, self.comparison)
        return [part.summary() for part in parts if part]

    def summary(self) -> str:
        return " ".join([f"{self.title}.", *self.findings()])

    def _preview(self) -> pd.DataFrame | None:
        return self.module_table if self.modules else None


def fingerprint(*parts: object) -> str:
    """A hash of tables, by their content, and of anything else, by its text."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, pd.DataFrame):
            digest.update(repr((part.index.tolist(), part.columns.tolist())).encode())
            digest.update(np.ascontiguousarray(part.select_dtypes("number").to_numpy(float, na_value=np.nan)).data)
        else:
            digest.update(repr(part).encode())
    return digest.hexdigest()


def as_study(part: Result) -> Study:
    """A study as it is, or a network, modules or an enrichment as a study of that alone."""
    if isinstance(part, Study):
        return part
    own: dict[str, Any]
    if isinstance(part, Network):
        title, command, own, table = "Network", "network", {"network": part}, part.edges
    elif isinstance(part, Modules):
        title, command, own, table = "Modules", "modules", {"modules": part}, part.labels.to_frame()
    elif isinstance(part, Enrichment):
        title, command, own, table = "GO terms", "enrich", {"enrichment": part}, part.table
    else:
        raise InputError(f"Pass a study, a network, modules or an enrichment, not {type(part).__name__}.")
    identity = fingerprint(command, table)
    return Study(title=title, command=command, id=identity, params=part.params, warnings=part.warnings, **own)
