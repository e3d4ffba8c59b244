"""What a study knows of its genes and modules, as columns and words that several views share."""

from typing import Any

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.errors import InputError
from cybridge.modules.result import lineage
from cybridge.wording import listed

TOP_TERMS = 3
TOP_REGULATORS = 3


def module_words(study: Study) -> dict[Any, str]:
    """ "3 · defense response to virus (IFI35, TDRD7)" for each module, by its number, and each submodule, by its id."""
    titles = study.modules.titles if study.modules else {}
    return {
        one if "." in one else int(one): f"{one} · {text}" if text else f"Module {one}" for one, text in titles.items()
    }


def titled(study: Study, what: str) -> str:
    """A view's title. A part that stands alone has its heading for a title, which would say the same twice."""
    alone = any(
        study.title == part.heading and what.lower().startswith(study.title.lower()) for part in study.parts.values()
    )
    return what[0].upper() + what[1:] if alone else f"{study.title}: {what}"


def significant_rows(study: Study) -> pd.DataFrame:
    """The rows of the enrichment that pass its cutoff, best first."""
    if not study.enrichment:
        return pd.DataFrame(columns=["module", "term", "name", "genes"])
    return study.enrichment.significant.sort_values(["p_adjusted", "p"], kind="stable")


def gene_columns(study: Study, genes: pd.Index) -> pd.DataFrame:
    """The study's own columns for `genes`, with a label, the name of the module, and each gene's best terms."""
    table = study.genes.loc[genes].dropna(axis=1, how="all").drop(columns="background", errors="ignore")
    top = _top_terms(study, set(genes.tolist()))
    extra = {"gene": genes, "label": labels(study, genes)}
    if "module" in table:
        extra["module_name"] = table["module"].map(study.module_table["name"])
    if "submodule" in table:
        extra["submodule_name"] = table["submodule"].map(study.submodule_table["name"])
    if study.regulators:
        extra["regulator_of"] = _regulated(study.regulators.table).reindex(genes)
    if top:
        extra["top_terms"] = pd.Series([top.get(gene) for gene in genes.tolist()], genes, object)
    return table.round({"membership": 6}).assign(**extra)


def _top_terms(study: Study, wanting: set[str]) -> dict[str, list[str]]:
    top: dict[str, list[str]] = {}
    for name, members in significant_rows(study)[["name", "genes"]].itertuples(index=False):
        for gene in wanting.intersection(members):
            if name not in (terms := top.setdefault(gene, [])):
                terms.append(name)
            if len(terms) == TOP_TERMS:
                wanting.remove(gene)
    return top


def _regulated(ranked: pd.DataFrame) -> pd.Series:
    """By gene, the modules and submodules among whose first regulators it is."""
    found: dict[str, tuple[str, ...]] = {}
    best = ranked[ranked["rank"] <= TOP_REGULATORS].drop_duplicates(["gene", "id"])
    for gene, module in zip(best["gene"].tolist(), best["id"].tolist(), strict=True):
        found[gene] = (*found.get(gene, ()), module)
    return pd.Series(found, dtype=object)


def labels(study: Study, genes: pd.Index) -> pd.Series:
    """Terms without their study may have genes that it does not know. Those go by their ids."""
    return study.identity.labels.reindex(genes).fillna(pd.Series(genes, genes))


def term_genes(study: Study, term: str) -> tuple[str, list[str]]:
    """The id of a term that is given by id or name, and the genes analysed that are annotated to it."""
    if annotations := study.annotations:
        terms = annotations.terms
        for column in np.flatnonzero((terms.index == term) | (terms["name"].str.casefold() == term.casefold())):
            rows = annotations.membership[:, [column]].nonzero()[0]
            return terms.index[column], annotations.symbols.index[rows].tolist()
    elif study.enrichment:
        table = study.enrichment.table
        if len(table := table[(table["term"] == term) | (table["name"].str.casefold() == term.casefold())]):
            return table["term"].iloc[0], table["genes"].explode().unique().tolist()
    raise InputError(f"No gene of this result has the term {term!r}. Give an id or a whole name from enrichment.tsv.")


def module_genes(study: Study, module: int | str) -> pd.Index:
    """The genes of a module or submodule."""
    if not study.modules:
        raise InputError("This result has no modules. Make them with 'cybridge run' or 'cybridge modules'.")
    if (ranked := study.modules.ranked_genes.get(str(module))) is None:
        top = lineage(module)[0]
        nested = [one for one in study.submodule_table.index if lineage(one)[0] == top]
        if "." in str(module) and top in study.modules.ranked_genes:
            raise InputError(f"There is no submodule {module}. Module {top} has: {listed(nested, 20) or 'none'}.")
        known = f"They are numbered 1 to {len(study.module_table)}." if len(study.module_table) else "There are none."
        raise InputError(f"There is no module {module}. {known}")
    return study.genes.index[study.genes.index.isin(ranked.index)]
