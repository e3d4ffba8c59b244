"""The results that only whole analyses make."""

from dataclasses import field, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from cybridge.model import Layout
from cybridge.model.result import Result, result
from cybridge.wording import count, plural


@result
class Comparison(Result):
    """What differs between two conditions. Columns that end in `_a` belong to the first, the reference.

    Attributes
    ----------
    module_changes, coupling
        A row for each module and submodule of both conditions together, and for each pair of them. Results of 0.1.0
        have neither.
    genes
        Each gene's fold change, and its place in each condition's network.
    edges
        How many edges belong to each condition, and how many are shared.
    preservation
        How well the modules of each condition alone hold in the other.
    """

    heading: ClassVar[str] = "Comparison"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "conditions": tuple,
        "groups": pd.Series,
        "edges": dict,
        **dict.fromkeys(("module_changes", "coupling", "genes", "mds", "preservation"), pd.DataFrame),
        "method": str,
    }

    conditions: tuple[str, str]
    groups: pd.Series
    edges: dict[str, int]
    module_changes: pd.DataFrame | None = None
    coupling: pd.DataFrame | None = None
    genes: pd.DataFrame
    mds: pd.DataFrame
    preservation: pd.DataFrame
    method: str

    @property
    def changed_modules(self) -> pd.DataFrame:
        """The modules and submodules that change in level or in co-expression."""
        if (table := self.module_changes) is None:
            return pd.DataFrame()
        return table[(table["level"] != "unchanged") | (table["coexpression"] != "unchanged")]

    @property
    def changed_pairs(self) -> pd.DataFrame:
        return pd.DataFrame() if self.coupling is None else self.coupling[self.coupling["coupling"] != "unchanged"]

    def renamed(self, names: pd.Series) -> Self:
        """With new `names` for the reference's modules, by their ids as text."""
        table = self.preservation
        name = table["name"].mask(table["found_in"] == self.conditions[0], table["module"].astype(str).map(names))
        return replace(self, preservation=table.assign(name=name))

    def summary(self) -> str:
        (a, b), sizes = self.conditions, self.groups.value_counts()
        genes, hubs = self.genes.regulation.value_counts(), self.genes.degree_change.value_counts()
        return (
            f"{b} ({sizes[b]} samples) against {a} ({sizes[a]}). {self._of_modules()}"
            f"Of the genes, {genes.get('up', 0):,} go up and {genes.get('down', 0):,} down. "
            f"Of the EnGNet hubs, {hubs.get('more', 0):,} gain links and {hubs.get('fewer', 0):,} lose links. "
            f"{self.edges[a]:,} edges are specific to {a} and {self.edges[b]:,} to {b}; "
            f"{self.edges['shared']:,} show no clear difference."
        )

    def _of_modules(self) -> str:
        if self.module_changes is None or self.module_changes.empty:
            return ""
        level, coexpression = (self.module_changes[name].value_counts() for name in ("level", "coexpression"))
        return (
            f"Of the {len(self.module_changes):,} modules and submodules found in both conditions together, "
            f"{level.get('up', 0):,} go up and "
            f"{level.get('down', 0):,} down, {coexpression.get('gained', 0):,} gain co-expression and "
            f"{coexpression.get('lost', 0):,} lose it, and the coupling changes in "
            f"{count(len(self.changed_pairs), 'pair')}. "
        )

    def description(self) -> list[str]:
        a, b = self.conditions
        joint = "Modules J1, J2… were found in both conditions together, so that their tests favour neither. "
        return [
            f"This study compares {self.summary()}",
            joint
            * bool(self._of_modules())
            + f"Modules 1, 2… were found in {a} alone, and B1, B2… in {b} alone. The terms are those of the genes with "
            "an edge in each condition's network.",
        ]

    def methods(self) -> str:
        limma = " Ritchie et al. [@limma] describe the moderation." * ("limma" in self.method)
        return f"{self.method} Module preservation follows Langfelder et al. [@preservation].{limma}"

    def key_figures(self) -> dict[str, str]:
        changed = sum(self.edges[condition] for condition in self.conditions)
        figures = {f"{plural(changed, 'edge')} changed": f"{changed:,}"}
        if self.module_changes is None:
            return figures
        modules = sum("." not in one for one in self.changed_modules["module"])
        return {f"joint {plural(modules, 'module')} changed": f"{modules:,}"} | figures

    def tables(self) -> dict[str, pd.DataFrame]:
        joint = {"module_changes.tsv": self.module_changes, "module_coupling.tsv": self.coupling}
        tables = {name: table for name, table in joint.items() if table is not None}
        return tables | {"preservation.tsv": self.preservation, "mds.tsv": self.mds.reset_index()}

    def gene_columns(self) -> pd.DataFrame:
        return self.genes


@result
class Revisions(Result):
    """A sentence for each thing that `revise` has changed, in order."""

    heading: ClassVar[str] = "Revisions"
    layout: ClassVar[Layout] = {**Result.layout, "steps": tuple}

    steps: tuple[str, ...]

    def summary(self) -> str:
        return f"The result has had {count(len(self.steps), 'revision')} since it was first made."

    def description(self) -> list[str]:
        return [self.summary(), *self.steps]

    def methods(self) -> str:
        steps = "; ".join(step[0].lower() + step[1:].removesuffix(".") for step in self.steps)
        return f"After seeing a first result, we {steps}."

    def facts(self) -> dict[str, Any]:
        return {"revisions": self.steps}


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
