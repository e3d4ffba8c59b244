"""A matrix as it was read, and as it was prepared."""

from dataclasses import replace
from typing import ClassVar, Literal, Self

import pandas as pd

from cybridge.model.design import Design
from cybridge.model.genes import Genes
from cybridge.model.result import Result, result
from cybridge.model.storage import Layout
from cybridge.wording import count

Kind = Literal["counts", "linear", "log", "ratio"]
KINDS: dict[Kind, str] = {
    "counts": "raw counts",
    "linear": "linear values",
    "log": "log values",
    "ratio": "log ratios or centred values",
}


@result
class Reading(Result):
    """The numbers of a file, genes x samples, with ids as typed (repeats included) and NaN for gaps.

    `identity` has the file's own gene symbols, row for row. `form` says what kind of file it was, and `remarks` what
    was chosen or set aside.
    """

    values: pd.DataFrame
    identity: Genes
    form: str = "text"
    remarks: tuple[str, ...] = ()

    @property
    def symbols(self) -> pd.Series | None:
        return self.identity.symbols if self.identity.symbols.notna().any() else None

    @property
    def sha256(self) -> str:
        return self.source["sha256"]

    def summary(self) -> str:
        genes, samples = self.values.shape
        first = f"Read {self.source['name']} as {self.form}: {count(genes, 'gene')} x {count(samples, 'sample')}."
        return " ".join([first, *self.remarks])

    def _preview(self) -> pd.DataFrame:
        return self.values


@result
class Expression(Result):
    """A matrix that is ready for analysis.

    Attributes
    ----------
    values
        Finite floats, genes x samples, with unique text ids both ways.
    identity, design
        The genes of the rows, and the design of the columns.
    kind
        What the input was: counts, linear, log or ratio.
    steps
        A sentence for each thing that was done to it.
    outliers
        The samples that lie far from the others.
    """

    layout: ClassVar[Layout] = {
        **Result.layout,
        "values": pd.DataFrame,
        "identity": Genes,
        "design": Design,
        "kind": str,
        "steps": tuple,
        "outliers": tuple,
    }

    values: pd.DataFrame
    identity: Genes
    design: Design
    kind: Kind
    steps: tuple[str, ...] = ()
    outliers: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.identity.attach_to(self.values)

    def take(self, samples: pd.Index) -> Self:
        """Some of the samples."""
        return replace(self, values=self.values[samples], design=self.design.take(samples))

    def summary(self) -> str:
        genes, samples = self.values.shape
        return f"{count(genes, 'gene')} x {count(samples, 'sample')}, from {KINDS[self.kind]}."

    def methods(self) -> str:
        steps = "; ".join(step[0].lower() + step[1:].removesuffix(".") for step in self.steps)
        return steps and f"In preparing the matrix, it {steps}."

    def key_figures(self) -> dict[str, str]:
        return {"genes": f"{len(self.values):,}", "samples": f"{self.values.shape[1]:,}"}

    def facts(self) -> dict[str, object]:
        return {"preparation": self.steps}

    def _preview(self) -> pd.DataFrame:
        return self.values
