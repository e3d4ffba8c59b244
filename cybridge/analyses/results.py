"""The results that only whole analyses make."""

from dataclasses import field
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from cybridge.model import Layout
from cybridge.model.result import Result, result
from cybridge.wording import plural


@result
class Comparison(Result):
    """What differs between two conditions. Columns that end in `_a` belong to the first, the reference.

    `edges` counts the edges that belong to each condition, and the shared ones.
    """

    heading: ClassVar[str] = "Comparison"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "conditions": tuple,
        "groups": pd.Series,
        "edges": dict,
        **dict.fromkeys(("genes", "mds", "preservation"), pd.DataFrame),
        "method": str,
    }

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

    def description(self) -> list[str]:
        return [
            f"This study compares {self.summary()}",
            "An edge without a clear difference is marked as shared. That does not prove that it is the same in both.",
            f"Below, the modules are those found in {self.conditions[0]}, and the GO terms are those of the genes with "
            "an edge in each condition's network.",
        ]

    def methods(self) -> str:
        return f"{self.method} Module preservation follows Langfelder et al. [@preservation]."

    def key_figures(self) -> dict[str, str]:
        changed = sum(self.edges[condition] for condition in self.conditions)
        return {f"{plural(changed, 'edge')} changed": f"{changed:,}"}

    def tables(self) -> dict[str, pd.DataFrame]:
        return {"preservation.tsv": self.preservation, "mds.tsv": self.mds.reset_index()}

    def gene_columns(self) -> pd.DataFrame:
        return self.genes


@result
class Evaluation(Result):
    """A network's topology, its agreement with a reference at each beta, and the quality figures of modules."""

    heading: ClassVar[str] = "Evaluation"
    layout: ClassVar[Layout] = {
        **Result.layout,
        **dict.fromkeys(("topology", "reference", "modules"), dict),
        "beta": pd.DataFrame,
    }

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

    def facts(self) -> dict[str, Any]:
        beta = None if self.beta is None else self.beta.to_dict("records")
        figures = {"topology": self.topology, "reference": self.reference, "beta": beta, "modules": self.modules}
        return {"evaluation": figures}

    def tables(self) -> dict[str, pd.DataFrame]:
        figures = pd.DataFrame({name: [value] for name, value in self.figures().items()})
        return {"evaluation.tsv": figures} | ({} if self.beta is None else {"beta_sweep.tsv": self.beta})

    def as_text(self) -> str:
        """A line for each figure, and the sweep of beta."""
        shown = {name: f"{value:.4g}" if isinstance(value, float) else value for name, value in self.figures().items()}
        lines = [f"{name.replace('_', ' '):<28}{'undefined' if text is None else text}" for name, text in shown.items()]
        if self.beta is not None:
            lines += ["", self.beta.to_string(index=False, float_format="{:.4g}".format, na_rep="")]
        return "\n".join(lines)

    def _preview(self) -> pd.DataFrame:
        return pd.DataFrame([self.figures()], dtype=object).T.set_axis(["value"], axis=1)
