"""The result of testing gene lists and grouping their terms."""

from typing import ClassVar

import pandas as pd

from cybridge.model import Genes, Layout
from cybridge.model.result import Result, result
from cybridge.wording import plural

_TESTED = {
    "over": "over-representation",
    "under": "under-representation",
    "two-sided": "over- and under-representation",
}


@result
class Enrichment(Result):
    """The GO terms of some gene lists or modules.

    `table` has a row per list (`module`) and term: the significant ones, and each list's best few in any case.
    `terms` has a row per term of the term network, with the figures of the list in which it is strongest.
    `shares` is terms x lists, `links` joins terms by kappa, and `groups` has a row per group, 1 the strongest.
    `names` holds the leading term's name of each list that has one. `calibration` says what `p_adjusted` means,
    and `selection` how the network's terms were chosen from the significant ones. `identity` has the genes of `table`.
    For modules, `submodule_table` has their submodules' significant rows, and `naming` the evidence for each name.
    """

    heading: ClassVar[str] = "GO terms"
    layout: ClassVar[Layout] = {
        **Result.layout,
        "identity": Genes,
        **dict.fromkeys(("table", "terms", "shares", "links", "groups", "submodule_table", "naming"), pd.DataFrame),
        "names": pd.Series,
        **dict.fromkeys(("release", "calibration", "selection"), str),
    }

    identity: Genes
    table: pd.DataFrame
    terms: pd.DataFrame
    shares: pd.DataFrame
    links: pd.DataFrame
    groups: pd.DataFrame
    names: pd.Series
    release: str
    calibration: str
    selection: str = ""
    submodule_table: pd.DataFrame | None = None
    naming: pd.DataFrame | None = None

    @property
    def significant(self) -> pd.DataFrame:
        """The rows of `table` that pass the cutoff."""
        return self.table[self.table["p_adjusted"] <= self.params["term_cutoff"]]

    def summary(self) -> str:
        found = self.significant
        if found.empty:
            return f"No GO term is significant at a corrected p of {self.params['term_cutoff']:g}."
        lists = len(self.shares.columns)
        kind = "modules" if pd.api.types.is_integer_dtype(found["module"]) else "lists"
        where = f" in {found['module'].nunique()} of {lists} {kind}" if lists > 1 else ""
        return (
            f"Significant GO terms{where}: {found['term'].nunique():,}. "
            f"In the term network: {len(self.terms):,}. Groups: {len(self.groups):,}."
        )

    def description(self) -> list[str]:
        return [self.summary(), self.calibration]

    def methods(self) -> str:
        used = self.params
        return (
            f"Gene Ontology [@go] terms (release {self.release}) were tested for {_TESTED[used['term_test']]} with the "
            f"hypergeometric test, and called significant at an adjusted p of at most {used['term_cutoff']:g}. "
            f"{self.calibration} Significant terms were linked at a Cohen's kappa of at least {used['kappa']:g} and "
            "grouped in the style of ClueGO [@cluego]."
        )

    def key_figures(self) -> dict[str, str]:
        terms, groups = self.significant["term"].nunique(), len(self.groups)
        return {
            f"significant GO {plural(terms, 'term')}": f"{terms:,}",
            f"{plural(groups, 'group')} of terms": f"{groups:,}",
        }

    def facts(self) -> dict[str, object]:
        return {"p_adjusted": self.calibration}

    def tables(self) -> dict[str, pd.DataFrame]:
        nested = {} if self.submodule_table is None else {"submodule_enrichment.tsv": self.submodule_table}
        return {"enrichment.tsv": self.table, "groups.tsv": self.groups, **nested}

    def _preview(self) -> pd.DataFrame:
        return self.table.drop(columns="genes")
