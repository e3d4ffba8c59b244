"""Read which gene each probe measures, from two columns or from a GEO platform table."""

import re

import pandas as pd

from cybridge import progress
from cybridge.errors import InputError
from cybridge.reading.ids import warn_of_dates
from cybridge.reading.limits import MAX_PROBES
from cybridge.reading.tables import headings
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.roles import counts_up, label
from cybridge.reading.tables.table import Table, open_table
from cybridge.wording import listed, shown

# GEO's GENE_NAME is a description and its GENE an Entrez id, so symbols come first and those last.
_GENE = headings.Names(
    r"(official|hgnc|mgi|hugo)?(gene)?symbols?|externalgenename",
    r"geneassignment|ilmngene",
    r"(ncbi)?entrez\w*|geneid|ensembl(gene)?(id)?|y?orf|platformorf",
    r"genes?",
    r"genename",
)
# What names a probe's gene where it has no symbol.
_SPARE = [headings.Names(one) for one in (r"y?orf|platformorf|agi|locustag", r"(ncbi)?entrez\w*|geneid")]
_BETWEEN, _BETWEEN_NUMBERS = r"///|[;,](?!\d{1,2}(?!\d{2}))", r"///|[;,]"
_NO_GENE = headings.NO_ID | {"NA", "N/A", "NULL", "null"}


def read_probe_map(path: PathLike, probes: pd.Index) -> pd.Series:
    """The gene of each of `probes` that measures exactly one."""
    wanted = set(probes)
    with open_table(path, most=MAX_PROBES) as table:
        names, start = table.header(lambda names: _GENE.find(names) is not None)
        probe, gene = _probe_and_gene(table, names, start, wanted)
        spare = [at for kind in _SPARE if (at := kind.find(names)) is not None and at not in (probe, gene)]
        cells = table.columns([probe, gene, *spare], start)
    assigned = headings.key(names[gene]) == "geneassignment"
    rows = cells[cells[probe].isin(wanted)]
    named = [_genes_in(cell, assigned) for cell in rows[gene]]
    for at in spare:
        named = _filled(named, [_genes_in(cell, False) for cell in rows[at]])
    genes: dict[str, set[str]] = {}
    for name, found in zip(rows[probe], named, strict=True):
        genes.setdefault(name, set()).update(found)
    mapped = pd.Series({name: min(found) for name, found in genes.items() if len(found) == 1}, dtype=object)
    if len(mapped) < max(2, len(wanted) / 100):
        raise InputError(
            f"{table.name} gives a gene for only {len(mapped)} of the matrix's ids. These look like "
            f"{listed(probes[:2])}, and the map's like {listed(cells[probe][:2])}. Is it for the right platform?"
        )
    progress.note(f"Read {table.name} as {table.form}, with genes from {shown(label(names, gene))}.")
    warn_of_dates(mapped.unique().tolist(), table.name)
    return mapped


def _probe_and_gene(table: Table, names: list[str], start: int, probes: set[str]) -> tuple[int, int]:
    used = [at for at in table.used(start) if at < len(names)]
    if len(used) > 2 and not names[used[0]] and counts_up(table.grid[start:, used[0]]):
        used = used[1:]
    probe = max(used, key=lambda at: len(probes.intersection(table.grid[start:, at])), default=0)
    gene = _GENE.find(["" if at == probe else name for at, name in enumerate(names)])
    if gene is None and len(used) != 2:
        raise InputError(
            f"It is unclear which column of {table.name} holds the genes. Head it 'Gene Symbol', or give a file of two "
            f"columns, probe and gene. It has: {listed(table.names(table.first_row()), 12)}."
        )
    return probe, used[used[0] == probe] if gene is None else gene


def _filled(named: list[set[str]], ids: list[set[str]]) -> list[set[str]]:
    """Probes without a gene take their `ids`, or the symbol that another probe has for that id."""
    symbols = {min(id): min(genes) for genes, id in zip(named, ids, strict=True) if len(genes) == len(id) == 1}
    return [genes or {symbols.get(one, one) for one in id} for genes, id in zip(named, ids, strict=True)]


def _genes_in(cell: str, assigned: bool) -> set[str]:
    """GEO parts genes by ///, and others by a comma or semicolon, which PIP1;1 and ARG5,6 have before a number.

    In Affymetrix's gene_assignment each gene is "transcript // symbol // ...".
    """
    if assigned:
        return {fields[1].strip() for part in cell.split("///") if len(fields := part.split("//")) > 1} - _NO_GENE
    between = _BETWEEN if re.search("[A-Za-z]", cell) else _BETWEEN_NUMBERS
    return {part.strip() for part in re.split(between, cell)} - _NO_GENE
