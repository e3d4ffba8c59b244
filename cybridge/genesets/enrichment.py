"""The result of testing gene lists and grouping their terms."""

import pandas as pd

from cybridge.model.result import Result, result


@result
class Enrichment(Result):
    """The GO terms of some gene lists or modules.

    `table` has a row per list (`module`) and term: the significant ones, and each list's best few in any case.
    `terms` has a row per term of the term network, with the figures of the list in which it is strongest.
    `shares` is terms x lists, `links` joins terms by kappa, and `groups` has a row per group, 1 the strongest.
    `names` holds the leading term's name of each list that has one. `calibration` says what `p_adjusted` means,
    and `selection` how the network's terms were chosen from the significant ones.
    """

    table: pd.DataFrame
    terms: pd.DataFrame
    shares: pd.DataFrame
    links: pd.DataFrame
    groups: pd.DataFrame
    names: pd.Series
    calibration: str
    selection: str = ""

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

    def _preview(self) -> pd.DataFrame:
        return self.table.drop(columns="genes")
