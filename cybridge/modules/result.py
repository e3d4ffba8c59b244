"""Modules, and the submodules within them."""

from collections import defaultdict
from dataclasses import field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from cybridge.model import Expression, Genes, Layout
from cybridge.model.result import Result, result
from cybridge.modules.eigengenes import Eigengenes, eigengenes
from cybridge.options.base import ComputeOptions
from cybridge.pairs import Compute, nearest_neighbours
from cybridge.wording import count, plural

HUBS = 5
GENES_IN_NAME = 3
NEIGHBOURS = 10
_DESCRIBING = ["size", "name", "hubs", "explained", "stability", "name_term", "name_p_adjusted"]


def lineage(module: int | str) -> list[str]:
    """The ids from a module down to one of its submodules: 3, 3.a, 3.a.b."""
    steps = str(module).split(".")
    return [".".join(steps[:depth]) for depth in range(1, len(steps) + 1)]


@result
class Modules(Result):
    """Gene modules, their submodules, and the steps that led to them. Each Series of genes has all the genes analysed.

    Attributes
    ----------
    labels
        Each gene's module. 1 is the largest, and NA is none.
    submodules
        The smallest submodule that holds each gene, such as "3.a.b".
    evidence
        By id, the best supported submodules first: how far each stands out (`support`), and its `stability`.
    background
        The genes that were set aside as array background.
    eigengenes
        Each module's and submodule's profile, and how closely the genes follow it.
    naming
        By id, the `name` that GO or the genome gave, with the `term` behind it and its `p_adjusted`.
    given_names, given_labels
        By id, the name that the user chose, and the label that another program gave, such as a colour.
    clusters, remarkable, trained
        Each gene's cluster before self-training (the paper's pSGC), the genes that led the self-training, and those
        whose annotations SGC saw. The default preset does not self-train, and sees none.
    embedding, eigenvalues
        The genes' coordinates in rows of unit length, and the strength of each axis.
    candidates
        The clusterings that were compared.
    conditional
        Under the paper preset, the conditional GO tests of each `stage`, "clusters" and "modules".
    samples
        Those in which the modules were found.
    method, fitted
        What was done, in words for a methods section, and figures that the data gave, such as the paper's gamma.
    """

    heading: ClassVar[str] = "Modules"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "identity": Genes,
        **dict.fromkeys(("labels", "submodules", "background", "clusters", "remarkable", "trained"), pd.Series),
        **dict.fromkeys(("evidence", "naming", "embedding", "candidates", "conditional"), pd.DataFrame),
        **dict.fromkeys(("given_names", "given_labels"), pd.Series),
        "eigengenes": Eigengenes,
        "eigenvalues": np.ndarray,
        "graph_conductance": pd.Series,
        "samples": tuple,
        "method": str,
        "fitted": dict,
    }

    identity: Genes
    labels: pd.Series
    submodules: pd.Series | None = None
    evidence: pd.DataFrame | None = None
    background: pd.Series | None = None
    eigengenes: Eigengenes | None = None
    naming: pd.DataFrame | None = None
    given_names: pd.Series | None = None
    given_labels: pd.Series | None = None
    clusters: pd.Series
    remarkable: pd.Series
    trained: pd.Series
    embedding: pd.DataFrame
    eigenvalues: np.ndarray
    candidates: pd.DataFrame
    graph_conductance: pd.Series | None = None
    conditional: pd.DataFrame | None = None
    samples: tuple[str, ...] = ()
    method: str
    fitted: dict[str, Any] = field(default_factory=dict)

    @property
    def imported(self) -> bool:
        """Whether another program found them."""
        return bool(self.fitted.get("imported"))

    def members(self) -> dict[Any, pd.Index]:
        """The genes of each module, by its number, and then of each submodule, the best supported first."""
        genes = self.labels.index
        return {one if "." in one else int(one): genes[rows] for one, rows in self.rows.items()}

    @cached_property
    def rows(self) -> dict[str, np.ndarray]:
        """As `members`, but by ids as text, and with the genes' places among all those analysed."""
        nested = defaultdict(list)
        if self.submodules is not None:
            for smallest, rows in self.submodules.groupby(self.submodules).indices.items():
                for submodule in lineage(smallest)[1:]:
                    nested[submodule].append(rows)
        ranked = [] if self.evidence is None else [one for one in self.evidence.index if one in nested]
        modules = {str(one): rows for one, rows in sorted(self.labels.groupby(self.labels).indices.items())}
        return modules | {one: np.sort(np.concatenate(nested[one])) for one in ranked}

    def summarised_in(self, expression: Expression, signs: np.ndarray | None = None) -> Self:
        """The same modules, with their eigengenes in `expression`."""
        places = expression.values.index.get_indexer(self.labels.index)
        nested = {one: places[rows] for one, rows in self.rows.items() if "." in one}
        return replace(self, eigengenes=eigengenes(expression.values, self.labels, nested, signs))

    @cached_property
    def ranked_genes(self) -> dict[str, pd.Series]:
        """By id, the membership of its own genes, those that follow it most closely first."""
        genes = self.labels.index.rename("gene")
        return {one: pd.Series(kme, genes[rows], name="kme") for one, (rows, kme) in self.ranked_rows.items()}

    @cached_property
    def ranked_rows(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """As `ranked_genes`: the genes' places among all those analysed, and their membership."""
        if not self.eigengenes:
            return {one: (rows, np.full(len(rows), np.nan)) for one, rows in self.rows.items()}
        own, genes = self.eigengenes.own_membership(self.labels), self.labels.index
        owners, rows = pd.Index(self.rows).get_indexer(own["id"]), genes.get_indexer(own["gene"])
        kme = own["kme"].to_numpy()
        order = np.lexsort((genes.argsort().argsort()[rows], -np.abs(kme).round(9), owners))
        parts = np.split(order, np.cumsum([len(rows) for rows in self.rows.values()]))
        return {one: (rows[part], kme[part]) for one, part in zip(self.rows, parts, strict=False)}

    def top_genes(self, module: int | str, most: int) -> str:
        """The genes that follow a module best, for its name. Those that have a symbol say more, and come first."""
        first = sorted(self._leading[str(module)], key=lambda gene: gene not in self._symbols)
        return ", ".join(list(dict.fromkeys(self._symbols.get(gene, gene) for gene in first))[:most])

    @cached_property
    def _leading(self) -> dict[str, list[str]]:
        genes = self.labels.index.to_numpy(object)
        return {one: genes[rows[: 2 * HUBS]].tolist() for one, (rows, _) in self.ranked_rows.items()}

    @cached_property
    def _symbols(self) -> dict[str, str]:
        return self.identity.symbols.dropna().to_dict()

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each module and submodule, by its id as text. One that has no other name is named by its hubs."""
        ranked, symbols = self.rows, self._symbols
        hub_ids = [tuple(genes[: HUBS if self.eigengenes else 0]) for genes in self._leading.values()]
        table = pd.DataFrame(index=pd.Index(list(ranked), dtype=object, name="id"))
        table["module"] = np.array([lineage(one)[0] for one in ranked], int)
        table["parent"] = pd.Series([one.rpartition(".")[0] or None for one in ranked], table.index, object)
        table["size"] = np.array([len(genes) for genes in ranked.values()], int)
        table["hub_ids"] = pd.Series(hub_ids, table.index, object)
        table["hubs"] = pd.Series([tuple(map(symbols.get, genes, genes)) for genes in hub_ids], table.index, object)
        naming = pd.DataFrame(self.naming).reindex(index=table.index, columns=["name", "term", "p_adjusted"])
        by_hubs = [self.top_genes(one, GENES_IN_NAME) if self.eigengenes else None for one in ranked]
        table["name"] = (
            naming["name"].astype(object).where(naming["name"].notna(), pd.Series(by_hubs, table.index, object))
        )
        table["name_term"], table["name_p_adjusted"] = naming["term"].astype(object), naming["p_adjusted"]
        if self.given_labels is not None:
            table["name"] = (self.given_labels + ": " + table["name"]).reindex(table.index).fillna(table["name"])
        if self.given_names is not None:
            table.loc[self.given_names.index, "name"] = self.given_names
            table.loc[self.given_names.index, ["name_term", "name_p_adjusted"]] = np.nan
        table["explained"] = self.eigengenes.every_explained() if self.eigengenes else np.nan
        table["stability"] = np.nan if self.evidence is None else self.evidence["stability"]
        return table

    @cached_property
    def titles(self) -> dict[str, str | None]:
        """By id, the name with the top genes beside it, unless it has them or is made of genes itself."""
        titles, labels = {}, set(self.identity.labels.tolist())
        for one, name in self.table["name"].items():
            genes = self.top_genes(one, 2) if self.eigengenes else ""
            enough = pd.isna(name) or genes in name or ("," in name and labels.issuperset(name.split(", ")))
            titles[one] = None if pd.isna(name) else name if enough else f"{name} ({genes})"
        return titles

    @cached_property
    def module_table(self) -> pd.DataFrame:
        return self.table[self.table["parent"].isna()].set_index("module")[_DESCRIBING]

    @cached_property
    def submodule_table(self) -> pd.DataFrame:
        nested = self.table.loc[self.table["parent"].notna(), ["parent", "module", *_DESCRIBING]]
        # Each before its own submodules, and 3.z before 3.aa.
        order = sorted(nested.index, key=lambda one: [(len(part), part) for part in one.split(".")])
        return nested.loc[order].rename_axis("submodule")

    @cached_property
    def conductance(self) -> pd.Series:
        """By cluster, the share of its affinity that leaves it: in the paper's graph, or else among near neighbours."""
        if self.graph_conductance is not None:
            return self.graph_conductance
        clusters = self.clusters.fillna(0).to_numpy(int)
        with Compute.open(ComputeOptions()) as compute:
            nearest, _ = nearest_neighbours(self.embedding.to_numpy(), NEIGHBOURS, compute)
        leaving = pd.Series((clusters[nearest] != clusters[:, None]).mean(axis=1), self.clusters.index)
        return leaving.groupby(self.clusters).mean().rename("conductance")

    def summary(self) -> str:
        sizes, genes = self.labels.value_counts(), len(self.labels)
        if sizes.empty:
            return f"No module stands out from chance among the {genes:,} genes."
        nested = f", with {count(len(self.rows) - len(sizes), 'submodule')}" if len(self.rows) > len(sizes) else ""
        if len(sizes) == 1:
            return f"One module holds {sizes.sum():,} of the {genes:,} genes{nested}."
        return (
            f"{len(sizes)} modules of {sizes.min():,} to {sizes.max():,} genes "
            f"hold {sizes.sum():,} of the {genes:,} genes{nested}."
        )

    def methods(self) -> str:
        method = self.method.replace("(Aghaieabiane and Koutis)", "[@sgc]")
        return f"{method} {self.eigengenes.methods()}" if self.eigengenes and len(self.table) else method

    def key_figures(self) -> dict[str, str]:
        figures = {"module": len(self.module_table), "submodule": len(self.submodule_table) or None}
        return {plural(number, noun): f"{number:,}" for noun, number in figures.items() if number is not None}

    def facts(self) -> dict[str, Any]:
        return {"modules": self.fitted}

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = {"modules.tsv": self.module_table.reset_index(), "submodules.tsv": self.submodule_table.reset_index()}
        if self.given_labels is not None:
            tables["modules.tsv"]["label"] = self.given_labels.reindex(self.module_table.index.astype(str)).to_numpy()
        return tables | (self.eigengenes.tables() if self.eigengenes else {})

    def gene_columns(self) -> pd.DataFrame:
        columns = {"module": self.labels, "cluster": self.clusters, "remarkable": self.remarkable}
        if self.eigengenes and len(self.table):
            top = self.table[self.table["parent"].isna()]
            rows, kme = map(np.concatenate, zip(*(self.ranked_rows[one] for one in top.index), strict=True))
            columns["membership"] = pd.Series(kme, self.labels.index[rows])
            columns["module_hub"] = pd.Series(True, top["hub_ids"].explode())
        return pd.DataFrame(columns | {"submodule": self.submodules, "background": self.background}, self.labels.index)
