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
        ids = study.modules.labels.index.map(_cell).to_numpy(object)
        sets = zip(study.modules.rows.items(), names, strict=True)
        files["modules.gmt"] = _lines(["\t".join([one, _cell(name), *ids[rows]]) for (one, rows), name in sets])
    if study.enrichment:
        table = study.enrichment.table
        names = _app_names(study, pd.Index(list(set().union(*table["genes"])), object)).to_dict()
        lists: dict[object, list[str]] = {}
        columns = (table[name].tolist() for name in ("module", "term", "name", "p", "p_adjusted", "genes"))
        for one, term, name, p, adjusted, genes in zip(*columns, strict=True):
            line = f"{_cell(term)}\t{_cell(name)}\t{p:.6g}\t{adjusted:.6g}\t1\t{','.join(map(names.get, genes))}"
            lists.setdefault(one, ["GO.ID\tDescription\tp.Val\tFDR\tPhenotype\tGenes"]).append(line)
        stems = distinct(
            re.sub(r"[^\w-]+", "_", f"{'list' if isinstance(one, str) else 'module'}_{one}")[:60] for one in lists
        )
        files |= {f"enrichmentmap/{stem}.txt": _lines(lines) for stem, lines in zip(stems, lists.values(), strict=True)}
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
