"""Tables of modules in other cohorts: how well they are preserved, and how they hold in each of a consensus."""

from typing import Any

from cybridge.report.tables.table import MODULE, NAME, SUBMODULE, Columns, P, Table, make_table


def _by_level(section: str, part: Any, columns: Columns, caption: str) -> dict[str, Table]:
    """One table for the modules and one for the submodules."""
    return {
        section: make_table(section, "Each module", part.table, MODULE | columns, caption, page_title=part.heading),
        f"submodule_{section}": make_table(
            section, "Each submodule", part.submodule_table, SUBMODULE | columns, page_title=part.heading
        ),
    }


def preservation_tables(study: Any) -> dict[str, Table]:
    columns = NAME | {"verdict": ("Preservation", "text"), "size": ("Genes", "integer")}
    columns |= {"matched": ("In this cohort", "integer"), "own_density": ("Density where found", "decimal")}
    columns |= {"density": ("Density here", "decimal"), "connectivity": ("Connectivity", "decimal")}
    columns |= {"z_summary": ("Z summary", "decimal"), "z_density": ("Z density", "decimal")}
    columns |= {"z_connectivity": ("Z connectivity", "decimal"), "median_rank": ("Median rank", "tenths")}
    caption = (
        "Density is the mean correlation of a module's genes. Connectivity is how well the cohorts agree on which of "
        "them are hubs. The lowest median rank is the best preserved, and p is for density above that of random genes."
    )
    return _by_level("preservation", study.preservation, columns | {"p_adjusted": P["p_adjusted"]}, caption)


def consensus_tables(study: Any) -> dict[str, Table]:
    cohort: Columns = {"cohort": ("Cohort", "text")}
    sizes = {"samples": ("Samples", "integer"), "genes": ("Genes", "integer"), "file": ("File", "text")}
    columns = NAME | cohort | {"density": ("Mean correlation", "decimal")}
    columns |= {"explained": ("Variance explained", "percent")}
    caption = "How closely the module's genes follow each other within each cohort."
    cohorts = make_table("consensus", "The cohorts", study.consensus.cohorts, cohort | sizes)
    return {"cohorts": cohorts} | _by_level("consensus", study.consensus, columns, caption)
