"""The result of testing gene lists and grouping their terms."""

from dataclasses import field
from typing import Any, ClassVar

import pandas as pd

from cybridge.model import Genes, Layout
from cybridge.model.result import Result, result
from cybridge.wording import count, plural

_TESTED = {
    "over": "over-representation",
    "under": "under-representation",
    "two-sided": "over- and under-representation",
}


@result
class Enrichment(Result):
    """The GO terms and other gene sets of some gene lists or modules.

    `table` has a row per list (`module`) and term: the significant ones, and each list's best few in any case.
    `terms` has a row per term of the term network, with the figures of the list in which it is strongest.
    `shares` is terms x lists, `links` joins terms by kappa, and `groups` has a row per group, 1 the strongest.
    `names` holds the leading term's name of each list that has one. `calibration` says what `p_adjusted` means,
    and `selection` how the network's terms were chosen from the significant ones. `identity` has the genes of `table`.
    For modules, `submodule_table` has their submodules' significant rows, and `naming` the evidence for each name.
    `collections` has the release and background of each collection other than GO, and `urls` its terms' web pages.
    """

    layout: ClassVar[Layout] = {
        **Result.layout,
        "identity": Genes,
        **dict.fromkeys(("table", "terms", "shares", "links", "groups", "submodule_table", "naming"), pd.DataFrame),
        **dict.fromkeys(("names", "urls"), pd.Series),
        "collections": dict,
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
    collections: dict[str, dict[str, Any]] = field(default_factory=dict)
    urls: pd.Series | None = None

    @property
    def heading(self) -> str:  # type: ignore[override]
        return ("GO terms and gene sets" if self.release else "Gene sets") if self.collections else "GO terms"

    @property
    def noun(self) -> str:
        """What to call one of its terms."""
        return "term" if self.collections else "GO term"

    def url(self, terms: pd.Series) -> pd.Series:
        """The page of each term at its source, or NA."""
        own = terms.map(self.urls if self.urls is not None else {}).astype(object)
        return own.mask(terms.str.fullmatch(r"GO:\d+"), "https://amigo.geneontology.org/amigo/term/" + terms)

    @property
    def significant(self) -> pd.DataFrame:
        """The rows of `table` that pass the cutoff."""
        return self.table[self.table["p_adjusted"] <= self.params["term_cutoff"]]

    def summary(self) -> str:
        found = self.significant
        if found.empty:
            return f"No {self.noun} is significant at a corrected p of {self.params['term_cutoff']:g}."
        lists = len(self.shares.columns)
        kind = "modules" if pd.api.types.is_integer_dtype(found["module"]) else "lists"
        where = f", in {found['module'].nunique()} of {lists} {kind}" if lists > 1 else ""
        terms = found["term"].nunique()
        return (
            f"{count(terms, self.noun)} {'is' if terms == 1 else 'are'} significant{where}. "
            f"The term network shows {len(self.terms):,}, in {count(len(self.groups), 'group')}."
        )

    def description(self) -> list[str]:
        return [self.summary(), self.calibration]

    def methods(self) -> str:
        used = self.params
        tested = [f"Gene Ontology [@go] terms (release {self.release})"] * bool(self.release) + [
            f"the gene sets of {name} ({'release ' + one['release'] if one['release'] else one['file']}; "
            f"background of {one['background']:,} genes)"
            for name, one in self.collections.items()
        ]
        what = " and ".join(filter(None, [", ".join(tested[:-1]), *tested[-1:]])) or "No terms"
        return (
            f"{what[0].upper()}{what[1:]} were tested for {_TESTED[used['term_test']]} with the "
            f"hypergeometric test, and called significant at an adjusted p of at most {used['term_cutoff']:g}. "
            f"{self.calibration} Significant terms were linked at a Cohen's kappa of at least {used['kappa']:g} and "
            "grouped in the style of ClueGO [@cluego]."
        )

    def key_figures(self) -> dict[str, str]:
        terms, groups = self.significant["term"].nunique(), len(self.groups)
        return {
            f"significant {plural(terms, self.noun)}": f"{terms:,}",
            f"{plural(groups, 'group')} of terms": f"{groups:,}",
        }

    def facts(self) -> dict[str, object]:
        return {"p_adjusted": self.calibration}

    def tables(self) -> dict[str, pd.DataFrame]:
        nested = {} if self.submodule_table is None else {"submodule_enrichment.tsv": self.submodule_table}
        return {"enrichment.tsv": self.table, "groups.tsv": self.groups, **nested}

    def _preview(self) -> pd.DataFrame:
        return self.table.drop(columns="genes")
