"""Read which gene each probe or transcript stands for: from two columns, a GEO platform table or a GTF file."""

import re
from contextlib import ExitStack

import pandas as pd

from cybridge import progress
from cybridge.errors import InputError
from cybridge.reading.ids import are_transcripts, warn_of_dates
from cybridge.reading.limits import MAX_EDGES, MAX_PROBES
from cybridge.reading.tables import files, headings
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
# Transcripts are summed by their genes' ids, since a symbol may be missing or shared.
_GENE_OF_TRANSCRIPT = headings.Names(r"(ensembl)?gene(stable)?id", r"genestableidversion|genes?")
# What names a probe's gene where it has no symbol.
_SPARE = [headings.Names(one) for one in (r"y?orf|platformorf|agi|locustag", r"(ncbi)?entrez\w*|geneid")]
_BETWEEN, _BETWEEN_NUMBERS = r"///|[;,](?!\d{1,2}(?!\d{2}))", r"///|[;,]"
_NO_GENE = headings.NO_ID | {"NA", "N/A", "NULL", "null"}


def read_probe_map(path: PathLike, probes: pd.Index) -> pd.DataFrame:
    """The `gene` of each of `probes` that measures exactly one, and its `symbol` if that is not the gene's id."""
    with open_table(path, most=MAX_PROBES) as table:
        if table.width == 9 and "gene_id " in table.grid[table.body[-1], 8]:
            rows, source = _from_gtf(path), "a GTF file"
        elif are_transcripts(probes) and (found := _of_transcripts(table, probes)):
            rows, source = found
        else:
            rows, source = _of_probes(table, set(probes))
    ids = pd.Series(probes.unique(), probes.unique())
    if are_transcripts(probes):
        ids, rows = ids.map(_transcript), rows.assign(probe=rows.probe.map(_transcript))
    genes = rows[~rows.gene.isin(_NO_GENE)].drop_duplicates(["probe", "gene"]).drop_duplicates("probe", keep=False)
    mapped = genes.set_index("probe").reindex(ids, columns=["gene", "symbol"]).set_axis(ids.index).dropna(subset="gene")
    if len(mapped) < max(2, len(ids) / 100):
        raise InputError(
            f"{table.name} gives a gene for only {len(mapped)} of the matrix's ids. These look like "
            f"{listed(probes[:2])}, and the map's like {listed(rows.probe[:2])}. Is it for the right platform?"
        )
    progress.note(f"Read {table.name} as {source}.")
    warn_of_dates(mapped.gene.unique().tolist(), table.name)
    return mapped.assign(symbol=mapped.symbol.mask(mapped.symbol.isin(_NO_GENE)))


def _transcript(name: str) -> str:
    """Without what GENCODE adds after a bar, and without a version. In AT1G01010.2 the number is the isoform."""
    return re.sub(r"^((?:ENS|[NX][MR]_)\w+)\.\d+$", r"\1", name.partition("|")[0] if name.startswith("ENS") else name)


def _from_gtf(path: PathLike) -> pd.DataFrame:
    rows, name = {}, files.name_of(path)
    with files.opened(path) as file, ExitStack() as stack:
        for batch in files.read_lines(files.unpacked(file, name, stack), name, MAX_EDGES):
            for _, line in batch:
                if (transcript := _attribute(line, "transcript_id")) and transcript not in rows:
                    rows[transcript] = (transcript, _attribute(line, "gene_id"), _attribute(line, "gene_name"))
    return pd.DataFrame(list(rows.values()), columns=["probe", "gene", "symbol"])


def _attribute(line: str, name: str) -> str:
    return line.partition(f'{name} "')[2].partition('"')[0]


def _of_transcripts(table: Table, transcripts: pd.Index) -> tuple[pd.DataFrame, str] | None:
    """Without a header, the columns are those of tximport and kallisto: transcript, gene and perhaps symbol."""
    names, start = table.header(
        lambda names: _GENE_OF_TRANSCRIPT.find(names) is not None or _GENE.find(names) is not None
    )
    wanted, used = set(map(_transcript, transcripts)), _used(table, names, start)
    own = max(used, key=lambda at: len(wanted.intersection(map(_transcript, table.grid[start:, at]))), default=0)
    gene, symbol = _GENE_OF_TRANSCRIPT.find(names), headings.SYMBOL.find(names)
    if not any(names):
        gene, symbol = [*(at for at in used if at != own), None, None][:2]
    if (gene := symbol if gene is None else gene) is None or gene == own:
        return None
    columns = [own, gene] if symbol in (None, gene, own) else [own, gene, symbol]
    cells = table.columns(columns, start).set_axis(["probe", "gene", "symbol"][: len(columns)], axis=1)
    return cells, f"{table.form}, with genes from {shown(label(names, gene))}"


def _of_probes(table: Table, wanted: set[str]) -> tuple[pd.DataFrame, str]:
    names, start = table.header(lambda names: _GENE.find(names) is not None)
    probe, gene = _probe_and_gene(table, names, start, wanted)
    spare = [at for kind in _SPARE if (at := kind.find(names)) is not None and at not in (probe, gene)]
    cells = table.columns([probe, gene, *spare], start)
    assigned = headings.key(names[gene]) == "geneassignment"
    rows = cells[cells[probe].isin(wanted) | (cells.index <= cells.index[:2].max())]  # The first show what the ids are.
    named = [_genes_in(cell, assigned) for cell in rows[gene]]
    for at in spare:
        named = _filled(named, [_genes_in(cell, False) for cell in rows[at]])
    pairs = [(name, one) for name, genes in zip(rows[probe], named, strict=True) for one in genes]
    return pd.DataFrame(pairs, columns=["probe", "gene"]), f"{table.form}, with genes from {shown(label(names, gene))}"


def _used(table: Table, names: list[str], start: int) -> list[int]:
    used = [at for at in table.used(start) if at < len(names)]
    return used[1:] if len(used) > 2 and not names[used[0]] and counts_up(table.grid[start:, used[0]]) else used


def _probe_and_gene(table: Table, names: list[str], start: int, probes: set[str]) -> tuple[int, int]:
    used = _used(table, names, start)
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
