"""Files that carry gene lists and terms over to ClueGO, EnrichmentMap and other programs."""

import re

import pandas as pd

from cybridge.analyses import Study, as_study
from cybridge.model.result import Result
from cybridge.views.columns import distinct
from cybridge.views.facts import labels


def handover_files(study: Result) -> dict[str, str]:
    """The text of each file, by its path in the result folder.

    `cluego/` has a gene list for each module, and the genes analysed as a reference set. `enrichmentmap/` has a table
    in the generic format for each enriched list; one file for all would keep only each term's best row.
    """
    study = as_study(study)
    files = {f"cluego/module_{module}.txt": _lines(genes) for module, genes in cluego_lists(study).items()}
    if files:
        files["cluego/background.txt"] = _lines(_app_names(study, study.genes.index).unique().tolist())
    if study.modules:
        names = study.modules.table["name"].fillna("")
        sets = [[str(one), names[str(one)], *genes] for one, genes in study.modules.members().items()]
        files["modules.gmt"] = _lines(["\t".join(map(_cell, cells)) for cells in sets])
    if study.enrichment:
        names = _app_names(study, pd.Index(study.enrichment.table["genes"].explode().dropna().unique())).to_dict()
        tables = dict(iter(study.enrichment.table.groupby("module", sort=False)))
        stems = distinct(
            re.sub(r"[^\w-]+", "_", f"{'list' if isinstance(one, str) else 'module'}_{one}")[:60] for one in tables
        )
        for stem, table in zip(stems, tables.values(), strict=True):
            rows = table[["term", "name", "p", "p_adjusted", "genes"]].itertuples(index=False)
            lines = [
                f"{_cell(term)}\t{_cell(name)}\t{p:.6g}\t{adjusted:.6g}\t1\t{','.join(names[gene] for gene in genes)}"
                for term, name, p, adjusted, genes in rows
            ]
            files[f"enrichmentmap/{stem}.txt"] = _lines(["GO.ID\tDescription\tp.Val\tFDR\tPhenotype\tGenes", *lines])
    return files


def cluego_lists(study: Study) -> dict[int, list[str]]:
    """Each module's genes, by symbol where they have one."""
    by_module = _app_names(study, study.genes.index).groupby(study.genes["module"])
    return {int(module): genes.unique().tolist() for module, genes in by_module}


def _app_names(study: Study, genes: pd.Index) -> pd.Series:
    return labels(study, genes).map(lambda name: _cell(name).replace(",", ";"))


def _cell(text: str) -> str:
    """Text on one line, which a spreadsheet would not run as a formula."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
