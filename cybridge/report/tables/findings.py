"""Tables of the genes, edges, modules, terms and regulators."""

from typing import Any

import pandas as pd

from cybridge.report.tables.table import ENDS, GENE, MODULE, SUBMODULE, Columns, P, Table, make_table
from cybridge.views import views

MOST_TERMS_PER_LIST = 300
MOST_TERMS_PER_SUBMODULE = 10


def genes_table(study: Any) -> Table:
    genes = study.genes.reset_index()
    genes["id"] = genes["gene"].where(genes["symbol"].notna() & (genes["symbol"] != genes["gene"]))
    columns = GENE | {"id": ("Id", "text")} | MODULE | SUBMODULE
    columns |= {"membership": ("Membership", "decimal"), "module_hub": ("Hub", "flag")}
    columns |= {"degree": ("Links", "integer"), "hub": ("EnGNet hub", "flag")}
    columns |= {
        "log2_fold_change": ("log2 fold change", "decimal"),
        "fold_p_adjusted": ("Adjusted p of that", "p"),
        "regulation": ("Regulation", "text"),
        "hub_change": ("EnGNet hub change", "text"),
    }
    captions = {
        "Membership is the gene's plain correlation with its module's eigengene, and a module's hubs are its five "
        "genes of highest membership.": study.eigengenes,
        "An EnGNet hub has more edges than the mean in the spanning forest, and is spared in pruning.": study.network,
    }
    caption = " ".join(text for text, applies in captions.items() if applies)
    if not study.eigengenes:
        del columns["module_hub"]
    return make_table("genes", "Every gene analysed", genes, columns, caption)


def edges_table(study: Any) -> Table:
    every = study.network.edges
    edges = every.loc[views(study)["network"].edges.index].sort_values("weight", ascending=False, kind="stable")
    damped = "Damped " if study.network.damped else ""
    columns = ENDS | {"weight": (f"{damped}weight".capitalize(), "fine"), "spearman": (f"{damped}Spearman", "fine")}
    if damped:
        columns["plain_spearman"] = ("Plain Spearman", "fine")
    columns |= {"kendall": (f"{damped}Kendall", "fine"), "nmi": (f"{damped}NMI", "fine")}
    columns |= {"voters": ("Voted for by", "text"), "kind": ("Kind", "text"), "condition": ("Condition", "text")}
    caption = (
        "The weight is the mean size of the three measures. A tree edge is in the spanning forest, and a hub edge "
    )
    caption += "was put back at an EnGNet hub."
    if len(edges) < len(every):
        caption += f" These are the {len(edges):,} that are drawn; edges.tsv has all {len(every):,}."
    return make_table("network", "Edges", edges, columns, caption)


def module_tables(study: Any) -> dict[str, Table]:
    every = study.modules.table
    columns = {"name": ("Name", "text"), "hub_ids": ("Hubs", "genes"), "size": ("Genes", "integer")}
    columns |= {"explained": ("Variance explained", "percent"), "stability": ("Stability", "decimal")}
    modules = every[every["parent"].isna()].assign(submodules=every["parent"].value_counts())
    submodules = every.loc[study.submodule_table.index].rename_axis("submodule").reset_index()
    caption = (
        "A module is named after a term or a part of the genome if the evidence is strong and covers its core, and "
        "otherwise after its hubs, the genes that follow its eigengene most closely."
    )
    if every["stability"].notna().any():
        caption += " Stability is how well it keeps its genes when the samples are drawn again, from 0 to 1."
    nested = {"submodules": ("Submodules", "integer")}
    return {
        "modules": make_table("modules", "Names and hubs", modules, MODULE | columns | nested, caption),
        "submodules": make_table(
            "modules", "Submodules", submodules, SUBMODULE | columns, "3.a lies within module 3, and 3.a.b within 3.a."
        ),
    }


def candidates_table(study: Any) -> Table:
    columns = {"k": ("Clusters", "integer"), "source": ("From", "text"), "conductance": ("Conductance", "fine")}
    columns |= {"score": ("GO score", "decimal"), "chosen": ("Chosen", "flag")}
    return make_table("modules", "Clusterings compared", study.modules.candidates, columns)


def groups_table(study: Any) -> Table:
    groups, terms = study.enrichment.groups, study.enrichment.terms
    strongest = groups["leading_term"].map(terms.set_index("term")["module"])
    groups = groups.assign(module=strongest, terms=groups["terms"].map(len))
    columns = {
        "group": ("Group", "group"),
        "name": ("Leading term", "text"),
        "leading_term": (_id_heading(study), "term"),
    }
    columns |= {"module": ("Strongest in", "module"), "terms": ("Terms", "integer")} | P
    caption = "Terms that share many genes form a group, as in ClueGO. Its p is that of their genes together. "
    caption += study.enrichment.selection
    return make_table("enrichment", "Groups of terms", groups, columns, caption)


def _id_heading(study: Any) -> str:
    return "Id" if study.enrichment.collections else "GO id"


def _linked(study: Any, rows: pd.DataFrame) -> pd.DataFrame:
    """Each term's collection, with the address of its page there."""
    urls = study.enrichment.url(rows["term"]).fillna("")
    return rows.assign(ontology=pd.Series(zip(rows["ontology"], urls, strict=True), rows.index, object))


def _term_columns(study: Any) -> Columns:
    lists = "Condition" if study.comparison else "List"
    by_module = pd.api.types.is_integer_dtype(study.enrichment.table["module"])
    return {
        "module": ("Module" if by_module else lists, "module"),
        "name": ("Term", "text"),
        "term": (_id_heading(study), "term"),
        "ontology": ("Collection" if study.enrichment.collections else "Ontology", "source"),
        "count": ("Genes found", "integer"),
        "size": ("Term size", "integer"),
        "fold": ("Fold", "decimal"),
        **P,
        "groups": ("Groups", "text"),
        "genes": ("Genes", "genes"),
    }


def enrichment_table(study: Any) -> Table:
    every = study.enrichment.significant.sort_values(["p_adjusted", "p"], kind="stable")
    drawn = every["term"].isin(study.enrichment.terms["term"])
    rows = every[drawn | (every.groupby("module").cumcount() < MOST_TERMS_PER_LIST)]
    caption = study.enrichment.calibration
    if len(rows) < len(every):
        caption += f" These are the strongest {len(rows):,} rows; enrichment.tsv has all {len(every):,}."
    return make_table("enrichment", "Significant terms", _linked(study, rows), _term_columns(study), caption)


def submodule_terms_table(study: Any) -> Table:
    every = study.enrichment.submodule_table.sort_values(["p_adjusted", "p"], kind="stable")
    rows = every.groupby("submodule").head(MOST_TERMS_PER_SUBMODULE)
    caption = f"The strongest {MOST_TERMS_PER_SUBMODULE} of each; submodule_enrichment.tsv has all {len(every):,}."
    columns = SUBMODULE | _term_columns(study) | {"term": (_id_heading(study), "text")}
    return make_table(
        "enrichment", "Terms of the submodules", _linked(study, rows), columns, caption * (len(rows) < len(every))
    )


def regulator_tables(study: Any) -> dict[str, Table]:
    columns = {"rank": ("Rank", "integer"), "regulator": ("Regulator", "text"), "evidence": ("Evidence", "text")}
    columns |= {"correlation": ("Correlation", "decimal"), "member": ("In the module", "flag")}
    columns |= {"count": ("Targets found", "integer"), "size": ("Known targets", "integer")}
    columns |= {"p_adjusted": P["p_adjusted"], "collection": ("Collection", "text")}
    caption = (
        "Evidence is either expression, the factor's correlation with the eigengene, or targets, the enrichment of "
        "its known targets. Each has its own ranks. Only factors among the genes analysed have a correlation."
    )
    top, nested = study.regulators.tables().values()
    return {
        "regulators": make_table("regulators", "Candidates for each module", top, MODULE | columns, caption),
        "submodule_regulators": make_table("regulators", "Candidates for each submodule", nested, SUBMODULE | columns),
    }


def not_significant_table(study: Any) -> Table:
    table = study.enrichment.table
    rows = table[~table["module"].isin(study.enrichment.significant["module"])]
    columns = _term_columns(study) | {"term": (_id_heading(study), "text")}
    del columns["groups"]
    caption = "Where nothing is significant, these came closest. Chance gives terms like them: do not report them."
    return make_table("enrichment", "Terms that are not significant", _linked(study, rows), columns, caption)
