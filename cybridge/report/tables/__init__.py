"""The report's tables."""

from collections.abc import Callable

from cybridge.analyses import Study
from cybridge.report.tables.cohorts import consensus_tables, preservation_tables
from cybridge.report.tables.findings import (
    candidates_table,
    edges_table,
    enrichment_table,
    genes_table,
    groups_table,
    module_tables,
    not_significant_table,
    regulator_tables,
    submodule_terms_table,
)
from cybridge.report.tables.follow_up import comparison_tables, evaluation_tables, trait_tables
from cybridge.report.tables.table import Table, plain_table

__all__ = ["Table", "explorer_tables", "report_tables"]

_MADE_FOR_THE_PAGE: dict[str, Callable[[Study], dict[str, Table]]] = {
    "modules": lambda study: {"candidates": candidates_table(study)} if study.params["preset"] == "paper" else {},
    "enrichment": lambda study: {"not_significant": not_significant_table(study)},
    "traits": trait_tables,
    "comparison": comparison_tables,
    "preservation": preservation_tables,
    "consensus": consensus_tables,
    "evaluation": evaluation_tables,
}


def explorer_tables(study: Study) -> dict[str, Table]:
    """The tables from which the interactive view describes a gene, module or term."""
    tables = {"genes": genes_table(study)}
    if study.network:
        tables["edges"] = edges_table(study)
    if study.modules:
        tables |= module_tables(study)
    if study.enrichment:
        tables |= {"groups": groups_table(study), "enrichment": enrichment_table(study)}
        if study.enrichment.submodule_table is not None:
            tables["submodule_terms"] = submodule_terms_table(study)
    if study.regulators:
        tables |= regulator_tables(study)
    return _with_rows(tables)


def report_tables(study: Study) -> dict[str, Table]:
    """Every table that has a row. A result that has no tables made for the page gets its own, as they are."""
    tables = explorer_tables(study)
    for name, part in study.parts.items():
        if name in _MADE_FOR_THE_PAGE:
            tables |= _MADE_FOR_THE_PAGE[name](study)
        elif part.heading and not any(table.section == name for table in tables.values()):
            tables |= {file: plain_table(name, file, rows) for file, rows in part.tables().items()}
    return _with_rows(tables)


def _with_rows(tables: dict[str, Table]) -> dict[str, Table]:
    return {name: table for name, table in tables.items() if len(table.rows)}
