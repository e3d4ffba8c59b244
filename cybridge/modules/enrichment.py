"""The GO terms and other gene sets of modules and submodules."""

from dataclasses import replace
from typing import Any

from cybridge.errors import InputError
from cybridge.genesets import Annotations, Enrichment, group_terms, score_lists
from cybridge.genesets.scoring import within_collections
from cybridge.modules.naming import name_modules
from cybridge.modules.result import Modules
from cybridge.options.go import TermOptions
from cybridge.stats import CORRECTIONS


def enrich_modules(modules: Modules, annotations: Annotations, **options: Any) -> Enrichment:
    """Test each module and submodule against all the genes analysed, name them, and group the modules' terms."""
    chosen = TermOptions.parse(options)
    annotations = annotations.annotate(modules.identity)
    ids = modules.labels.index.to_numpy(object)
    lists: dict[Any, list[str]] = {
        one if "." in one else int(one): ids[rows].tolist() for one, rows in modules.rows.items()
    }
    if not lists:
        raise InputError(f"There is nothing to test. {modules.summary()}")
    top = {one: genes for one, genes in lists.items() if isinstance(one, int)}
    table = score_lists(lists, annotations, chosen, [one for one in lists if one not in top])
    is_top, significant = table["module"].isin(list(top)), table["p_adjusted"] <= chosen.term_cutoff
    tested = "modules, submodules" if len(lists) > len(top) else "modules"
    corrected = f"corrected by {CORRECTIONS[chosen.correction]} over all {tested} and terms together"
    corrected += within_collections(annotations)
    source = "The gene sets" if annotations.collections else "GO"
    independent = "" if modules.imported else f" {source} played no part in finding the modules."
    calibration = (
        f"Raw and adjusted p ({corrected}) are in-sample figures: SGC chose and refined the modules with these same "
        "GO annotations, so they overstate significance."
        if modules.trained.any()
        else f"The adjusted p is the hypergeometric p, {corrected}.{independent}"
    )
    of_modules = table[is_top].astype({"module": int}).reset_index(drop=True)
    of_submodules = table[~is_top].astype({"module": str}).reset_index(drop=True)
    naming = name_modules(modules, annotations, table[significant], chosen)
    names = naming["name"][naming.index.isin(map(str, top))]
    return replace(
        group_terms(of_modules, top, annotations, chosen, calibration),
        submodule_table=of_submodules.rename(columns={"module": "submodule"}),
        naming=naming,
        names=names.set_axis(names.index.astype(int).rename("module")).sort_index(),
        source=modules.source,
    )
