"""A matrix as it was read, and as it was prepared."""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Literal, Self

import numpy as np
import pandas as pd
from scipy import sparse

from cybridge.model.dependence import Adjustment, Dependence
from cybridge.model.design import Design
from cybridge.model.genes import Genes, Shared
from cybridge.model.result import Result, result
from cybridge.model.storage import Layout
from cybridge.wording import count

Kind = Literal["counts", "linear", "protein", "log", "ratio"]
KINDS: dict[Kind, str] = {
    "counts": "raw counts",
    "linear": "linear values",
    "protein": "protein intensities",
    "log": "log values",
    "ratio": "log ratios or centred values",
}
UNLOGGED = ("counts", "linear", "protein")
_ATTRIBUTE = "cybridge_samples"


@result
class Reading(Result):
    """The numbers of a file, genes x samples, with ids as typed (repeats included) and NaN for gaps.

    `identity` has the file's own gene symbols, row for row. `form` says what kind of file it was, and `remarks` what
    was chosen or set aside. `sheet` has the traits that the file gives its samples, and `kind` is what its headings say
    of the values.
    """

    values: pd.DataFrame
    identity: Genes
    form: str = "text"
    remarks: tuple[str, ...] = ()
    sheet: pd.DataFrame | None = None
    kind: Kind | None = None

    def frame(self) -> pd.DataFrame:
        """The values, with what else the file says in their `attrs`, where `of_frame` and `Genes.of_frame` find it."""
        traits = self.sheet.to_dict() if self.sheet is not None and self.samples.is_unique else {}
        if traits or self.kind == "protein":
            self.values.attrs[_ATTRIBUTE] = Shared(traits=traits, proteins=self.kind == "protein")
        return self.identity.attach_to(self.values)

    @staticmethod
    def of_frame(frame: pd.DataFrame) -> tuple[pd.DataFrame | None, Kind | None]:
        """The `sheet`, unless the frame's samples were renamed, and the `kind`."""
        attached = frame.attrs.get(_ATTRIBUTE, {})
        sheet = pd.DataFrame(attached.get("traits"))
        fits = sheet.size and frame.columns.isin(sheet.index).all()
        return sheet.loc[frame.columns] if fits else None, "protein" if attached.get("proteins") else None

    @property
    def symbols(self) -> pd.Series | None:
        return self.identity.symbols if self.identity.symbols.notna().any() else None

    @property
    def samples(self) -> pd.Index:
        return self.values.columns

    def corner(self, size: int) -> pd.DataFrame:
        """The first genes and samples."""
        return self.values.iloc[:size, :size]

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
        What the input was: counts, linear, protein, log or ratio.
    steps
        A sentence for each thing that was done to it.
    dropped
        The genes that were left out, by id: their `symbol`, and the `step` that dropped them.
    outliers
        The samples that lie far from the others.
    gaps, adjustment
        Which values were filled in, and what was subtracted for the covariates. `measured` undoes both.
    """

    layout: ClassVar[Layout] = {
        **Result.layout,
        "values": pd.DataFrame,
        "identity": Genes,
        "design": Design,
        "kind": str,
        "steps": tuple,
        "dropped": pd.DataFrame,
        "outliers": tuple,
        "gaps": sparse.csr_array,
        "adjustment": Adjustment,
    }

    values: pd.DataFrame
    identity: Genes
    design: Design
    kind: Kind
    steps: tuple[str, ...] = ()
    dropped: pd.DataFrame | None = None
    outliers: tuple[str, ...] = ()
    gaps: sparse.csr_array | None = None
    adjustment: Adjustment | None = None

    def __post_init__(self) -> None:
        self.identity.attach_to(self.values)

    def take(self, samples: pd.Index) -> Self:
        """Some of the samples."""
        gaps = None if self.gaps is None else self.gaps[:, self.values.columns.get_indexer(samples)]
        return replace(self, values=self.values[samples], design=self.design.take(samples), gaps=gaps)

    def measured(self) -> pd.DataFrame:
        """Genes x samples as observed, on a log2 scale: NaN where a gap was filled, and not adjusted for covariates."""
        values = self.values.to_numpy(float, copy=True)
        if self.adjustment is not None:
            values += self.adjustment.effects @ self.adjustment.basis.loc[self.values.columns].to_numpy().T
        if self.gaps is not None:
            values[self.gaps.nonzero()] = np.nan
        if self.kind in UNLOGGED and not self.params.get("log"):
            take_log(values)
        return pd.DataFrame(values, self.values.index, self.values.columns, copy=False)

    @cached_property
    def dependence(self) -> Dependence:
        return Dependence(self.values.columns, self.design.subjects, self.adjustment)

    @cached_property
    def gene_freedom(self) -> np.ndarray:
        """For each gene, the samples' effective degrees of freedom for its correlation with genes like it.

        Independent samples have one less than their number. Adjusting, repeats from one subject and gaps lower that.
        """
        dependence = self.dependence
        knots = np.linspace(0, 1, 21) ** 2 if dependence.repeated else np.zeros(1)
        variances = [1 / max(dependence.freedom(knot), 1e-9) for knot in knots]
        freedom = 1 / np.interp(dependence.intraclass(self.values.to_numpy()), knots, variances)
        missing = 0 if self.gaps is None else self.gaps.sum(axis=1)
        return np.asarray((freedom * np.maximum(1 - missing / max(self.values.shape[1] - 1, 1), 0)).round(1))

    @property
    def freedom(self) -> float:
        """One figure for the matrix: the `gene_freedom` that nine tenths of the genes have at least."""
        return float(np.quantile(self.gene_freedom, 0.1, method="lower"))

    def summary(self) -> str:
        genes, samples = self.values.shape
        return f"{count(genes, 'gene')} x {count(samples, 'sample')}, from {KINDS[self.kind]}."

    def methods(self) -> str:
        steps = "; ".join(step[0].lower() + step[1:].removesuffix(".") for step in self.steps)
        return steps and f"In preparing the matrix, cybridge {steps}."

    def key_figures(self) -> dict[str, str]:
        return {"genes": f"{len(self.values):,}", "samples": f"{self.values.shape[1]:,}"}

    def facts(self) -> dict[str, object]:
        return {"preparation": self.steps}

    def _preview(self) -> pd.DataFrame:
        return self.values


def take_log(values: np.ndarray) -> str:
    """Take log2 in place, after adding 1 where values come near zero."""
    lowest = np.nanmin(values)
    if lowest >= 0.01:
        np.log2(values, out=values)
        return "Took log2 of each value."
    np.maximum(values, 0, out=values)
    values += 1
    np.log2(values, out=values)
    return "Took log2 of each value plus 1" + (", with negative values set to 0." if lowest < 0 else ".")
