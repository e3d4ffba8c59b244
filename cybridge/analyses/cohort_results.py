"""The results of analyses of more than one cohort."""

from dataclasses import replace
from typing import ClassVar, Self

import pandas as pd

from cybridge.model import Layout
from cybridge.model.result import Result, result
from cybridge.modules.preservation import MOST_GENES, SIGNIFICANT, UNTESTED, VERDICTS
from cybridge.wording import count, listed


@result
class _OfModules(Result):
    """Rows about modules and about submodules, each with its `name`."""

    layout: ClassVar[Layout] = {**Result.layout, **dict.fromkeys(("table", "submodule_table"), pd.DataFrame)}

    table: pd.DataFrame
    submodule_table: pd.DataFrame

    def renamed(self, names: pd.Series) -> Self:
        """With the `names` that the modules and submodules have now, by their ids as text."""
        top, nested = (
            table.assign(name=table[key].astype(str).map(names).fillna(table["name"]))
            for table, key in ((self.table, "module"), (self.submodule_table, "submodule"))
        )
        return replace(self, table=top, submodule_table=nested)


@result
class Preservation(_OfModules):
    """How well the modules of another study, `found_in`, hold in this cohort.

    Attributes
    ----------
    table, submodule_table
        A row for each module and for each submodule of that study: its `size` there, the genes `matched` here, its
        `z_summary` and its `verdict`.
    shared_genes
        How many genes the two have in common. The random sets were drawn from these.
    """

    heading: ClassVar[str] = "Preservation"
    layout: ClassVar[Layout] = {**_OfModules.layout, "found_in": str, "shared_genes": int}

    found_in: str
    shared_genes: int

    def summary(self) -> str:
        def verdicts(table: pd.DataFrame) -> str:
            found = table["verdict"].value_counts()
            untested = f"; {found[UNTESTED]:,} have too few genes here" if UNTESTED in found else ""
            strong, moderate, none = (found.get(verdict, 0) for verdict in (*VERDICTS, "none"))
            verb = "is" if strong == 1 else "are"
            return f"{strong:,} {verb} strongly preserved, {moderate:,} moderately and {none:,} not{untested}."

        nested = self.submodule_table
        return f"Of the {count(len(self.table), 'module')} of '{self.found_in}', {verdicts(self.table)}" + (
            f" Of its {count(len(nested), 'submodule')}, {verdicts(nested)}" if len(nested) else ""
        )

    def description(self) -> list[str]:
        return [
            self.summary(),
            "The Z summary is WGCNA's. It grows with a module's size, and between cohorts of one tissue it is high "
            "even for random genes. So a verdict also asks that the module's genes correlate more than random "
            "sets of genes do, and that enough of their correlation is left.",
        ]

    def methods(self) -> str:
        rules = " ".join(
            f"Preservation was called {verdict} at a Z summary over {z} and a mean correlation of at least {density} "
            f"and {share:.0%} of the original."
            for verdict, (z, density, share) in VERDICTS.items()
        )
        return (
            f"Module preservation was scored on the {self.shared_genes:,} genes in both cohorts by the Z summary and "
            f"median rank of Langfelder et al. [@preservation], for a signed network, with "
            f"{self.params['permutations']:,} permutations and at most {MOST_GENES:,} genes of a module. {rules} Both "
            "also required that the module's mean correlation or variance explained exceed that of random gene sets of "
            f"its size, at a Benjamini-Hochberg adjusted p of {SIGNIFICANT}."
        )

    def key_figures(self) -> dict[str, str]:
        return {"modules preserved": f"{self.table['verdict'].isin(list(VERDICTS)).sum():,}"}

    def tables(self) -> dict[str, pd.DataFrame]:
        return {"preservation.tsv": self.table, "submodule_preservation.tsv": self.submodule_table}


@result
class Consensus(_OfModules):
    """The cohorts in all of which the study's modules hold.

    Attributes
    ----------
    cohorts
        A row for each: its `samples`, its `genes` after preparation, and the `file` that it came from.
    table, submodule_table
        A row for each module or submodule and each cohort: the `density`, which is its genes' mean correlation there,
        and the share of their variance that the eigengene has `explained`.
    """

    heading: ClassVar[str] = "Cohorts"
    layout: ClassVar[Layout] = {**_OfModules.layout, "cohorts": pd.DataFrame}

    cohorts: pd.DataFrame

    def summary(self) -> str:
        sizes = (f"{row.cohort} ({row.samples:,} samples)" for row in self.cohorts.itertuples())
        return f"Every module holds in each of {len(self.cohorts)} cohorts: {listed(sizes, 20)}."

    def description(self) -> list[str]:
        return [
            self.summary(),
            "Each cohort's traits were tested in that cohort alone. The modules were chosen on these same cohorts, so "
            "only a further one can confirm them.",
        ]

    def methods(self) -> str:
        return (
            "To give consensus modules, the tests above were applied to each cohort alone: every member had to follow "
            "its module's eigengene in each cohort, and every module and submodule had to exceed chance in each."
        )

    def key_figures(self) -> dict[str, str]:
        return {"cohorts": f"{len(self.cohorts):,}"}

    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "cohorts.tsv": self.cohorts,
            "consensus.tsv": self.table,
            "submodule_consensus.tsv": self.submodule_table,
        }
