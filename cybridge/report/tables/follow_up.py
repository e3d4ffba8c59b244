"""Tables of the traits, the comparison of conditions, and the evaluation."""

from functools import partial
from typing import Any

import pandas as pd

from cybridge.modules.trait_tests import SURVIVAL, UNSIGNED
from cybridge.report.profiles import SECOND
from cybridge.report.tables.findings import condition_columns, gene_rows
from cybridge.report.tables.table import ENDS, GENE, MODULE, NAME, SUBMODULE, P, Table, first_rows, make_table

CAPTIONS = {
    UNSIGNED: "The correlation with a whole factor, or with group x time, has no sign.",
    (SURVIVAL,): "Hazard ratios are for one standard deviation of the eigengene.",
}


def trait_tables(study: Any) -> dict[str, Table]:
    traits, names = study.traits, study.modules.table["name"]
    modules, submodules = (
        table.sort_values("p", kind="stable").assign(name=table[key].astype(str).map(names))
        for key, table in (("module", traits.associations), ("submodule", traits.submodule_associations))
    )
    genes, cut = first_rows(traits.significance.sort_values("p", kind="stable"), "gene_significance.tsv")
    genes = genes.assign(module=genes["gene"].map(study.genes["module"]).astype("Int64"))
    effect = {"trait": ("Trait", "text"), "effect": ("Correlation", "decimal")}
    columns = NAME | effect | {"hazard_ratio": ("Hazard ratio", "decimal")} | P
    columns |= {"test": ("Test", "text"), "n": ("n", "integer")}
    caption = " ".join(text for kinds, text in CAPTIONS.items() if modules["test"].isin(kinds).any())
    return {
        "associations": make_table("traits", "Associations", modules, MODULE | columns, caption, page_title="Traits"),
        "submodule_associations": make_table(
            "traits", "Associations of the submodules", submodules, SUBMODULE | columns, page_title="Traits"
        ),
        "significance": make_table(
            "traits",
            "Gene significance",
            genes,
            GENE | MODULE | effect | P,
            f"How closely each gene follows each trait, the least p first.{cut}",
        ),
    }


def _joint_tables(comparison: Any) -> dict[str, Table]:
    if comparison.module_changes is None:
        return {}
    (a, b), names = comparison.conditions, comparison.module_changes.set_index("module")["name"]
    modules = comparison.module_changes
    modules = modules.iloc[modules[["level_p", "coexpression_p"]].min(axis=1).argsort(kind="stable")]
    changed = modules.index.isin(comparison.changed_modules.index)
    correlations = {
        "correlation_a": (f"Correlation in {a}", "decimal"),
        "correlation_b": (f"Correlation in {b}", "decimal"),
    }
    columns = MODULE | NAME | {"size": ("Size", "integer"), "level": ("Level", "text")}
    columns |= {"log2_fold_change": ("log2 fold change", "decimal"), "level_p_adjusted": ("Adjusted p of level", "p")}
    columns |= {"coexpression": ("Co-expression", "text")} | correlations
    columns |= {"coexpression_p_adjusted": ("Adjusted p of co-expression", "p"), "genes": ("Genes", "genes")}
    pairs = comparison.changed_pairs
    pairs = pairs.assign(name=pairs["module"].map(names), partner_name=pairs["partner"].map(names))
    pair_columns = MODULE | NAME | {"partner": ("Partner", "module"), "partner_name": ("Its name", "text")}
    pair_columns |= {"coupling": ("Change", "text")} | correlations | P
    caption = f"From {a} to {b}. J3.a lies within J3. The correlation is the mean over all pairs of a module's genes."
    make = partial(make_table, "comparison", page_title=f"From {a} to {b}")
    return {
        "changed_modules": make("Modules that changed", modules[changed], columns, caption),
        "changed_pairs": make(
            "Modules that coupled or uncoupled", pairs, pair_columns, f"From {a} to {b}.", page_title="Coupling"
        ),
        "unchanged_modules": make("Modules without a significant change", modules[~changed], columns),
    }


def comparison_tables(study: Any) -> dict[str, Table]:
    a, b = study.comparison.conditions
    edges, (genes, holders) = study.network.edges, gene_rows(study)
    edges, cut = first_rows(edges[edges["condition"] != "shared"].sort_values("p", kind="stable"), "edges.tsv")
    edge_columns = ENDS | {"condition": ("Belongs to", "text")} | condition_columns(study) | P
    del holders["submodule"]
    hubs = genes[genes["degree_change"].notna()].sort_values("hub_p", kind="stable")
    hub_columns = GENE | holders | {"degree_change": ("Links", "text"), "hub_change": ("EnGNet hub", "text")}
    hub_columns |= {"degree_a": (f"Links in {a}", "integer"), "degree_b": (f"Links in {b}", "integer")}
    hub_columns |= {f"hub_{key}": column for key, column in P.items()}
    regulated = genes[genes["regulation"].isin(["up", "down"])].sort_values("fold_p", kind="stable")
    fold_columns = GENE | holders | {"regulation": (f"Level in {b}", "text")}
    fold_columns |= {"log2_fold_change": ("log2 fold change", "decimal")}
    fold_columns |= {f"fold_{key}": column for key, column in P.items()}
    kept = study.comparison.preservation
    kept = kept.assign(module=kept["found_in"].map({a: "", b: SECOND}).astype(str) + kept["module"].astype(str))
    kept_columns = MODULE | {"found_in": ("Found in", "text"), **NAME}
    kept_columns |= {"size": ("Genes", "integer"), "own_density": ("Own density", "decimal")}
    kept_columns |= {"density": ("Density in the other", "decimal")}
    kept_columns |= {"connectivity": ("Connectivity", "decimal"), "z_summary": ("Z summary", "decimal")}
    kept_columns |= {"verdict": ("Preservation", "text")}
    kept_caption = (
        "Density is the mean correlation of a module's genes. Connectivity is the correlation, between the conditions, "
        "of how closely each gene follows the rest."
    )
    return _joint_tables(study.comparison) | {
        "regulated": make_table("comparison", "Genes up and down", regulated, fold_columns),
        "changed_edges": make_table("comparison", "Edges that changed", edges, edge_columns, cut.strip()),
        "changed_hubs": make_table(
            "comparison", "EnGNet hubs whose links changed", hubs, hub_columns, f"From {a} to {b}."
        ),
        "preservation": make_table(
            "comparison", "Module preservation", kept, kept_columns, kept_caption, page_title="Preservation"
        ),
    }


def evaluation_tables(study: Any) -> dict[str, Table]:
    tables = {}
    if (sweep := study.evaluation.beta) is not None:
        columns = {"beta": ("Beta", "fine"), "genes": ("Genes", "integer"), "edges": ("Edges", "integer")}
        columns |= {"precision": ("Precision", "p"), "recall": ("Recall", "p"), "chance": ("Precision by chance", "p")}
        tables["beta"] = make_table("evaluation", "At each beta", sweep, columns | {"chosen": ("Used", "flag")})
    if study.evaluation.modules:
        columns = {"name": ("Term", "text"), "term": ("GO id", "text"), "direction": ("Direction", "text")}
        terms = pd.DataFrame(list(study.evaluation.modules["prominent_terms"]))
        title = "Terms of the prominent module"
        tables["prominent"] = make_table("evaluation", title, terms, columns | {"p": ("In-sample p", "p")})
    return tables
