"""Tables of the traits, the comparison of conditions, and the evaluation."""

from typing import Any

import pandas as pd

from cybridge.modules.trait_tests import SURVIVAL, UNSIGNED
from cybridge.report.tables.table import ENDS, GENE, MODULE, SUBMODULE, P, Table, make_table

MOST_GENES_PER_TRAIT = 100
MOST_CHANGED_EDGES = 5000
NAME = {"name": ("Name", "text")}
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
    genes = traits.significance.sort_values("p", kind="stable").groupby("trait").head(MOST_GENES_PER_TRAIT)
    genes = genes.assign(module=genes["gene"].map(study.genes["module"]).astype("Int64"))
    effect = {"trait": ("Trait", "text"), "effect": ("Correlation", "decimal")}
    columns = NAME | effect | {"hazard_ratio": ("Hazard ratio", "decimal")} | P
    columns |= {"test": ("Test", "text"), "n": ("n", "integer")}
    caption = " ".join(text for kinds, text in CAPTIONS.items() if modules["test"].isin(kinds).any())
    return {
        "associations": make_table("traits", "Associations", modules, MODULE | columns, caption),
        "submodule_associations": make_table(
            "traits",
            "Associations of the submodules",
            submodules[submodules["p_adjusted"] < 0.05],
            SUBMODULE | columns,
            f"Those with an adjusted p under 0.05; submodule_traits.tsv has all {len(submodules):,}.",
        ),
        "significance": make_table(
            "traits",
            "Gene significance",
            genes,
            GENE | MODULE | effect | P,
            f"For each trait, up to {MOST_GENES_PER_TRAIT} genes that follow it most closely.",
        ),
    }


def _joint_tables(comparison: Any) -> dict[str, Table]:
    if comparison.module_changes is None:
        return {}
    (a, b), names = comparison.conditions, comparison.module_changes.set_index("module")["name"]
    modules = comparison.changed_modules
    modules = modules.iloc[modules[["level_p", "coexpression_p"]].min(axis=1).argsort(kind="stable")]
    modules = modules.assign(
        **{key: modules[key].where(modules[key] != "unchanged") for key in ("level", "coexpression")}
    )
    correlations = {"correlation_a": (f"Correlation in {a}", "decimal"), "correlation_b": (f"In {b}", "decimal")}
    columns = {"module": ("Module", "text")} | NAME | {"size": ("Size", "integer"), "level": ("Level", "text")}
    columns |= {"log2_fold_change": ("log2 fold change", "decimal"), "level_p_adjusted": P["p_adjusted"]}
    columns |= {"coexpression": ("Co-expression", "text")} | correlations
    columns |= {"coexpression_p_adjusted": P["p_adjusted"], "genes": ("Genes", "genes")}
    pairs = comparison.changed_pairs.head(MOST_CHANGED_EDGES)
    pairs = pairs.assign(name=pairs["module"].map(names), partner_name=pairs["partner"].map(names))
    pair_columns = {"module": ("Module", "text")} | NAME | {"partner": ("Partner", "text")}
    pair_columns |= {"partner_name": NAME["name"], "coupling": ("Change", "text")} | correlations | P
    return {
        "changed_modules": make_table(
            "comparison",
            "Modules that changed",
            modules,
            columns,
            f"From {a} to {b}. J3.a lies within J3. The correlation is the mean over all pairs of a module's genes.",
        ),
        "changed_pairs": make_table(
            "comparison", "Modules that coupled or uncoupled", pairs, pair_columns, f"From {a} to {b}."
        ),
    }


def comparison_tables(study: Any) -> dict[str, Table]:
    a, b = study.comparison.conditions
    edges, genes = study.network.edges, study.genes.reset_index()
    edges = edges[edges["condition"] != "shared"].sort_values("p", kind="stable").head(MOST_CHANGED_EDGES)
    edge_columns = ENDS | {"condition": ("Belongs to", "text")}
    edge_columns |= {"spearman_a": (f"Plain Spearman in {a}", "decimal"), "spearman_b": (f"In {b}", "decimal")}
    hubs = genes[genes["degree_change"].notna()].sort_values("hub_p", kind="stable")
    hub_columns = GENE | MODULE | {"degree_change": ("Links", "text"), "hub_change": ("EnGNet hub", "text")}
    hub_columns |= {"degree_a": (f"Links in {a}", "integer"), "degree_b": (f"Links in {b}", "integer")}
    hub_columns |= {f"hub_{key}": column for key, column in P.items()}
    regulated = genes[genes["regulation"].isin(["up", "down"])].sort_values("fold_p", kind="stable")
    fold_columns = (
        GENE
        | {"joint_module": ("Joint module", "text")}
        | MODULE
        | {"regulation": (f"In {b}", "text"), "log2_fold_change": ("log2 fold change", "decimal")}
    )
    fold_columns |= {f"fold_{key}": column for key, column in P.items()}
    kept_columns = {"found_in": ("Found in", "text"), "module": ("Module", "integer"), **NAME}
    kept_columns |= {"size": ("Genes", "integer"), "own_density": ("Own density", "decimal")}
    kept_columns |= {"density": ("Density in the other", "decimal")}
    kept_columns |= {"connectivity": ("Connectivity", "decimal"), "z_summary": ("Z summary", "decimal")}
    kept_columns |= {"verdict": ("Preservation", "text")}
    return _joint_tables(study.comparison) | {
        "regulated": make_table("comparison", "Genes up and down", regulated, fold_columns),
        "changed_edges": make_table(
            "comparison",
            "Edges that changed",
            edges,
            edge_columns | P,
            f"Up to {MOST_CHANGED_EDGES:,} with the least p.",
        ),
        "changed_hubs": make_table(
            "comparison", "EnGNet hubs whose links changed", hubs, hub_columns, f"From {a} to {b}."
        ),
        "preservation": make_table(
            "comparison",
            "Module preservation",
            study.comparison.preservation,
            kept_columns,
            f"Each condition's modules are numbered apart. Elsewhere in this report, modules are those of {a}.",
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
