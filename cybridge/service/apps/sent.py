"""The nodes that Cytoscape sends with a task, as a matrix or as gene lists."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pydantic import BaseModel, Field, ValidationError

from cybridge.errors import InputError

# Network attributes by which a later task finds what an earlier one knew.
JOB = "cybridge_job"
STUDY = "cybridge_study"
PREFIX = "cybridge_column_prefix"
MODULE_COLUMNS = {"module": "integer", "module_name": "string", "module_colour": "string", "membership": "double"}

_NUMERIC = ("double", "integer", "long")
# Numbers that Cytoscape, its NetworkAnalyzer, its common apps and differential tests put in a node table.
_NOT_SAMPLES = re.compile(
    r"suid|id|x|y|z|degree(\.layout)?|(in|out)degree|edgecount|\w+centrality|\w+coefficient|radiality|stress|selfloops"
    r"|eccentricity|averageshortestpathlength|neighborhoodconnectivity|numberof\w+edges|partnerofmulti\w+|kme|module"
    r"|\w*cluster|(stringdb|compartment|tissue|mcode|hcx)::.*|log2?_?f(old_?)?c(hange)?|basemean|lfcse|fdr"
    r"|(adj\.)?[pq][._-]?(val(ue)?|adj(usted)?)?",
    re.IGNORECASE,
)


class _Declared(BaseModel):
    type: str = Field("string", alias="d")
    alias: str | None = Field(None, alias="a")
    default: Any = Field(None, alias="v")


class _Node(BaseModel):
    id: int
    v: dict[str, Any] | None = None


class _Aspects(BaseModel):
    attributeDeclarations: list[dict[str, dict[str, _Declared]]] = []
    networkAttributes: list[dict[str, Any]] = []
    nodes: list[_Node] = []


class _Column(BaseModel):
    id: str
    type: str


class _Table(BaseModel):
    columns: list[_Column]
    rows: dict[int, dict[str, Any]]


@dataclass(frozen=True)
class Sent:
    """`nodes` is indexed by node id and holds the cells as sent, and `types` has the CX2 type of each column."""

    attributes: dict[str, Any]
    nodes: pd.DataFrame
    types: dict[str, str]

    @classmethod
    def read(cls, data: Any) -> "Sent":
        """From a CX2 document, whose edges are ignored (a selection's may lack their ends), or from a node table."""
        try:
            if isinstance(data, list):
                return cls._from_cx2(_Aspects.model_validate(aspects_of(data)))
            table = _Table.model_validate(data or {"columns": [], "rows": {}})
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"]))
            raise InputError(
                f"'data' is neither a CX2 network nor a table of nodes: see {where or 'its type'}."
            ) from None
        types = {column.id: column.type for column in table.columns}
        return cls({}, pd.DataFrame(list(table.rows.values()), list(table.rows), list(types), dtype=object), types)

    @classmethod
    def _from_cx2(cls, aspects: _Aspects) -> "Sent":
        declared = {name: one for part in aspects.attributeDeclarations for name, one in part.get("nodes", {}).items()}
        cells = {
            name: [(node.v or {}).get(one.alias or name, one.default) for node in aspects.nodes]
            for name, one in declared.items()
        }
        attributes = {name: value for part in aspects.networkAttributes for name, value in part.items()}
        nodes = pd.DataFrame(cells, [node.id for node in aspects.nodes], dtype=object)
        if not nodes.index.is_unique:
            raise InputError("'data' is not valid CX2: two nodes have the same id.")
        return cls(attributes, nodes, {name: one.type for name, one in declared.items()})

    @property
    def name(self) -> str:
        return str(self.attributes.get("name") or "network")

    @property
    def prefix(self) -> str:
        """What the names of the module columns start with, so that they replace none but those of an earlier task."""
        if self.attributes.get(PREFIX) in ("", "cybridge_"):
            return self.attributes[PREFIX]
        taken = {name.lower() for name in self.types} & MODULE_COLUMNS.keys()
        return "cybridge_" if taken else ""

    def column(self, name: str, parameter: str) -> pd.Series:
        """A column as text, for the nodes that have a value in it."""
        if self.nodes.index.empty:
            raise InputError("No nodes were sent. Open a network of genes, or select some.")
        if name not in self.types:
            raise InputError(
                f"The nodes have no column {name!r}. Set '{parameter}' to one of: {', '.join(list(self.types)[:20])}."
            )
        cells = self.nodes[name].dropna().map(str)
        return cells[cells != ""]

    def genes(self, column: str) -> pd.Series:
        genes = self.column(column, "Gene column")
        if STUDY in self.attributes and "gene" not in self.types and column == "name":
            raise InputError("These nodes are modules or GO terms. Open the network of genes, and run the app there.")
        if genes.empty:
            raise InputError(f"The node column {column!r} is empty. Set 'Gene column' to the one with the gene ids.")
        return genes

    def sample_columns(self, gene_column: str, patterns: Sequence[str]) -> list[str]:
        """The numeric columns that match `patterns`, or else those that look like samples."""
        numeric = [name for name, kind in self.types.items() if kind in _NUMERIC and name != gene_column]
        for pattern in patterns:
            if not any(_matches(name, pattern) for name in numeric):
                raise InputError(f"No numeric node column matches {pattern!r}. Check 'Sample columns'.")
        if patterns:
            return [name for name in numeric if any(_matches(name, pattern) for pattern in patterns)]
        ours = {self.prefix + name for name in MODULE_COLUMNS}
        return [name for name in numeric if name not in ours and not _NOT_SAMPLES.fullmatch(name)]

    def matrix(self, gene_column: str, patterns: Sequence[str]) -> pd.DataFrame:
        """Genes x samples."""
        genes, samples = self.genes(gene_column), self.sample_columns(gene_column, patterns)
        values = self.nodes.loc[genes.index, samples].set_axis(pd.Index(genes, name="gene")).dropna(how="all")
        if values.empty:
            raise InputError(
                "The nodes have no columns of expression values. Import them as a node table, or upload the matrix on "
                "cybridge's page and give its file name as 'Uploaded matrix'."
            )
        return values


def _matches(name: str, pattern: str) -> bool:
    return fnmatch.fnmatchcase(name, re.sub(r"[\[?]", r"[\g<0>]", pattern))


def aspects_of(document: list[Any]) -> dict[str, list[Any]]:
    """The elements of each aspect of a CX2 document, with its fragments joined."""
    aspects: dict[str, list[Any]] = {}
    for part in document:
        if not isinstance(part, dict):
            raise InputError("'data' is a list, but not a CX2 network: each of its items must be an object.")
        for name, elements in part.items():
            if isinstance(elements, list):
                aspects.setdefault(name, []).extend(elements)
    return aspects
