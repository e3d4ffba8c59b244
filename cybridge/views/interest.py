"""Genes of interest: which genes the user asks for, and what to tell about them."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from cybridge import progress
from cybridge.analyses import Study
from cybridge.errors import InputError
from cybridge.reading import read_gene_list
from cybridge.views.facts import labels
from cybridge.wording import count, listed

MOST_NAMED = 20


def find_genes(study: Study, names: Sequence[str]) -> pd.Index:
    """The genes that have one of `names` as id or, in any letter case, as id or symbol. Other names are warned of."""
    ids, by_name = study.genes.index, _genes_by_name(study)

    def known(name: str) -> list[str]:
        return [name] if name in ids else by_name.get(name.casefold(), [])

    # A pasted list is split, but not the name of a gene such as yeast's ARG5,6.
    names = [part for name in names for part in ([name] if known(name) else re.findall(r"[^\s,;]+", name) or [name])]
    found, missing = [gene for name in names for gene in known(name)], [name for name in names if not known(name)]
    missing = _with_reasons(study, list(dict.fromkeys(missing)))
    if not found:
        which = "no gene" if len(missing) == 1 else "none of the genes"
        raise InputError(f"This result has {which} {listed(missing)}. Give ids or symbols from its genes.tsv.")
    if missing:
        progress.warn(f"Not among the {count(len(ids), 'gene')} analysed, so left out: {listed(missing, MOST_NAMED)}.")
    return pd.Index(found).unique()


def genes_of_interest(study: Study, asked: Sequence[str | Path]) -> pd.Index:
    """`find_genes` for names and files of names. Only a `Path` is ever opened."""
    names = []
    for one in asked:  # A gene goes before a file that happens to have its name.
        is_file = isinstance(one, Path) and str(one).casefold() not in _genes_by_name(study)
        names += read_gene_list(one) if is_file else [str(one)]
    return find_genes(study, names)


def whereabouts(study: Study, genes: pd.Index) -> str:
    """A sentence on which modules hold `genes`, those with the most first."""
    if not len(study.module_table):
        return ""
    modules = study.genes["module"][genes].fillna(0)
    parts = [
        f"{listed(labels(study, genes[modules == module]), 3)} in {f'module {module}' if module else 'no module'}"
        for module in modules.value_counts().index
    ]
    rest = f"; others in {count(len(parts) - 5, 'more module')}" if len(parts) > 5 else ""
    return f"{'; '.join(parts[:5])}{rest}."


def _with_reasons(study: Study, missing: list[str]) -> list[str]:
    """So that a gene that the matrix had is not taken for a typing error."""
    dropped = study.expression.dropped if missing and study.expression else None
    known = set() if dropped is None else {name.casefold() for name in [*dropped.index, *dropped["symbol"].dropna()]}
    return [f"{name} (dropped in preparation)" if name.casefold() in known else name for name in missing]


def _genes_by_name(study: Study) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for gene, label in zip(study.genes.index.tolist(), study.identity.labels.tolist(), strict=True):
        for name in {gene.casefold(), label.casefold()}:
            found.setdefault(name, []).append(gene)
    return found
