"""Tables of the genes, edges, modules, terms and regulators."""

from functools import partial
from typing import Any

import pandas as pd

from cybridge.report.profiles import SECOND
from cybridge.report.tables.table import ENDS, GENE, MODULE, NAME, SUBMODULE, Columns, P, Table, first_rows, make_table

MEASURES = {"spearman": "Spearman", "kendall": "Kendall", "nmi": "NMI"}
EDGE_KINDS = {"tree": "spanning forest", "hub": "EnGNet hub", "unpruned": "no pruning"}


def gene_rows(study: Any) -> tuple[pd.DataFrame, Columns]:
    """A row for each gene, and the columns that say which modules hold it."""
    genes = study.genes.reset_index()
    if not study.comparison:
        return genes, MODULE | SUBMODULE
    a, b = study.comparison.conditions
    columns = {"joint_module": ("Joint module", "module"), "module": (f"Module in {a}", "module")}
    columns |= {"submodule": (f"Submodule in {a}", "module"), "module_b": (f"Module in {b}", "module")}
    return genes.assign(module_b=SECOND + genes["module_b"].astype("Int64").astype("string")), columns


def genes_table(study: Any) -> Table:
    genes, holders = gene_rows(study)
    genes["id"] = genes["gene"] if (study.identity.labels != study.identity.ids).any() else None
    columns = GENE | {"id": ("Id", "id")} | holders | {"membership": ("Membership", "fine")}
    columns |= {"module_hub": ("Hub", "flag")} if study.eigengenes else {}
    columns |= {"degree": ("Links", "integer")}
    if study.comparison:
        a, b = study.comparison.conditions
        columns["membership"] = (f"Membership in {a}", "fine")
        columns |= {"degree_a": (f"Links in {a}", "integer"), "degree_b": (f"Links in {b}", "integer")}
        columns |= {"log2_fold_change": ("log2 fold change", "decimal"), "fold_p_adjusted": ("Its adjusted p", "p")}
        columns |= {"regulation": (f"Level in {b}", "text"), "hub_change": (f"EnGNet hub in {b}", "text")}
    else:
        columns |= {"hub": ("EnGNet hub", "flag")}
    captions = {
        "Membership is the gene's plain correlation with its module's eigengene, and a module's hubs are its five "
        "genes of highest membership.": study.eigengenes,
        "An EnGNet hub has more edges than the mean in the spanning forest, and is spared in pruning.": study.network,
    }
    caption = " ".join(text for text, applies in captions.items() if applies)
    return make_table("genes", "Every gene analysed", genes, columns, caption)


def condition_columns(study: Any) -> Columns:
    """An edge's correlation in each condition of a comparison."""
    a, b = study.comparison.conditions
    return {"spearman_a": (f"Spearman in {a}", "decimal"), "spearman_b": (f"Spearman in {b}", "decimal")}


def edges_table(study: Any) -> Table:
    edges, cut = first_rows(study.network.edges.sort_values("weight", ascending=False, kind="stable"), "edges.tsv")
    voters = {own: ", ".join(map(MEASURES.__getitem__, own)) for own in edges["voters"].unique()}
    edges = edges.assign(voters=[voters[own] for own in edges["voters"]], kind=edges["kind"].map(EDGE_KINDS))
    damped = "Damped " if study.network.damped else ""
    columns = ENDS | {"weight": (f"{damped}weight".capitalize(), "fine")}
    caption = (
        "The weight is the mean of |Spearman|, |Kendall| and normalised mutual information (NMI). An edge is kept "
        "if it is in the spanning forest, or is a strong edge of an EnGNet hub."
    )
    if study.comparison:
        columns |= condition_columns(study) | {"found_in": ("In the network of", "text")}
        columns |= {"condition": ("Belongs to", "text"), "p_adjusted": ("Adjusted p of the change", "p")}
        caption += " Of an edge in both conditions' networks, the weight and votes are those where it is heavier."
    else:
        columns |= {key: (f"{damped}{name}", "fine") for key, name in MEASURES.items()}
        columns |= {"plain_spearman": ("Plain Spearman", "fine")} if damped else {}
    columns |= {"voters": ("Voted for by", "text"), "kind": ("Kept for", "text")}
    return make_table("network", "Edges", edges, columns, caption + cut)


def module_tables(study: Any) -> dict[str, Table]:
    every = study.modules.table
    columns = NAME | {"hub_ids": ("Hubs", "genes"), "size": ("Genes", "integer")}
    columns |= {"explained": ("Variance explained", "percent"), "stability": ("Stability", "decimal")}
    within = every.groupby("module")["parent"].transform("count")
    modules = every[every["parent"].isna()].assign(submodules=within.where(within > 0))
    submodules = every.loc[study.submodule_table.index].rename_axis("submodule").reset_index()
    caption = (
        "A module is named after a term or a part of the genome if the evidence is strong and covers its core, and "
        "otherwise after its hubs, the genes that follow its eigengene most closely. Click one to open its page."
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
    columns |= {"module": ("Strongest in", _holder(study)[1]), "terms": ("Terms", "integer")} | P
    caption = "Terms that share many genes form a group, as in ClueGO. Its p is that of their genes together. "
    caption += study.enrichment.selection
    return make_table("enrichment", "Groups of terms", groups, columns, caption)


def _id_heading(study: Any) -> str:
    return "Id" if study.enrichment.collections else "GO id"


def _linked(study: Any, rows: pd.DataFrame) -> pd.DataFrame:
    """Each term's collection, with the address of its page there."""
    urls = study.enrichment.url(rows["term"]).fillna("")
    return rows.assign(ontology=pd.Series(zip(rows["ontology"], urls, strict=True), rows.index, object))


def _holder(study: Any) -> tuple[str, str]:
    """The heading and kind of the column that says where a term was found."""
    if pd.api.types.is_integer_dtype(study.enrichment.table["module"]):
        return "Module", "module" if study.modules else "list"
    return "Condition" if study.comparison else "List", "list"


def _term_columns(study: Any) -> Columns:
    return {
        "module": _holder(study),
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
    rows = _linked(study, study.enrichment.significant.sort_values(["p_adjusted", "p"], kind="stable"))
    caption = "Fold is the genes found over those expected by chance. Term size counts only genes of the background."
    return make_table("enrichment", "Significant terms", rows, _term_columns(study), caption, page_title="Terms")


def submodule_terms_table(study: Any) -> Table:
    rows = _linked(study, study.enrichment.submodule_table.sort_values(["p_adjusted", "p"], kind="stable"))
    columns = SUBMODULE | _term_columns(study)
    del columns["module"]
    return make_table("enrichment", "Terms of the submodules", rows, columns, page_title="Terms")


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
    make = partial(make_table, "regulators", page_title="Candidate regulators")
    return {
        "regulators": make("Candidates for each module", top, MODULE | columns, caption),
        "submodule_regulators": make("Candidates for each submodule", nested, SUBMODULE | columns),
    }


def not_significant_table(study: Any) -> Table:
    table = study.enrichment.table
    rows = table[~table["module"].isin(study.enrichment.significant["module"])]
    columns = _term_columns(study) | {"term": (_id_heading(study), "text")}
    del columns["groups"]
    caption = "Where nothing is significant, these came closest. Chance gives terms like them: do not report them."
    return make_table("enrichment", "Terms that are not significant", _linked(study, rows), columns, caption)
