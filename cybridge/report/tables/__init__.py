"""The report's tables."""

from cybridge.analyses import Study
from cybridge.report.tables.findings import (
    candidates_table,
    edges_table,
    enrichment_table,
    genes_table,
    groups_table,
    modules_table,
    not_significant_table,
)
from cybridge.report.tables.follow_up import comparison_tables, evaluation_tables, trait_tables
from cybridge.report.tables.table import Table

__all__ = ["Table", "explorer_tables", "report_tables"]


def explorer_tables(study: Study) -> dict[str, Table]:
    """The tables from which the interactive view describes a gene, module or term."""
    tables = {"genes": genes_table(study)}
    if study.network:
        tables["edges"] = edges_table(study)
    if study.modules:
        tables["modules"] = modules_table(study)
    if study.enrichment:
        tables |= {"groups": groups_table(study), "enrichment": enrichment_table(study)}
    return _with_rows(tables)


def report_tables(study: Study) -> dict[str, Table]:
    """Every table that has a row, in the order of the page."""
    tables = {}
    if study.modules:
        tables["candidates"] = candidates_table(study)
    if study.enrichment:
        tables["not_significant"] = not_significant_table(study)
    if study.traits:
        tables |= trait_tables(study)
    if study.comparison:
        tables |= comparison_tables(study)
    if study.evaluation:
        tables |= evaluation_tables(study)
    return explorer_tables(study) | _with_rows(tables)


def _with_rows(tables: dict[str, Table]) -> dict[str, Table]:
    return {name: table for name, table in tables.items() if len(table.rows)}
