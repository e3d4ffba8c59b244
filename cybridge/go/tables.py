"""Annotation files that users make themselves: tables of genes and terms, and GMT gene sets."""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from cybridge.genesets.files import UnreadableFile, positions, texts
from cybridge.genesets.terms import Ontology
from cybridge.reading.gene_sets import ACCESSION, gmt_rows
from cybridge.reading.tables.cells import Block
from cybridge.reading.tables.table import Table, open_table

TERM = re.compile(r"(?<![A-Za-z])GO[:_](\d+)", re.IGNORECASE)
GENE_HEADING = re.compile(r"gene|symbol|ensembl|entrez|locus|orf|query|protein|transcript|^entry$", re.IGNORECASE)
# Exports from QuickGO and BioMart mention other terms than the annotated one under these.
ASIDE_HEADING = re.compile(r"with|extension|definition|parent", re.IGNORECASE)
FORMATTED_NUMBER = r"^(\d+\.0|\d{1,3}([, \xa0]\d{3})+)$"  # an Entrez id as pandas or a spreadsheet may write it
GO_HEADING = re.compile(r"go.?(id|term|number|accession)?s?", re.IGNORECASE)
MSIGDB_PREFIX = re.compile("^GO(BP|CC|MF)?_")
NAMED_ALIKE = 0.8  # of a GMT's sets must have the names of GO terms if nothing else says that they are GO's
SAMPLE = 200  # rows from which the layout is judged
MAX_ANNOTATIONS = 20_000_000  # rows of a table


class NotGo(UnreadableFile):
    """A file of annotations has no GO terms, though it may have other gene sets."""


def read_pairs(path: Path) -> pa.Table:
    """A table with a column of genes and a column of GO ids, one or several to a cell, in either order.

    Rows without a GO id are passed over: titles, headings, and genes without terms.
    """
    with open_table(path, most=MAX_ANNOTATIONS) as table:
        if (numbered := _numbered_pairs(path, table)) is not None:
            return _gene_to_a_row(numbered)
        annotated = (block for whole in table.blocks(0) if len(block := _annotated_rows(whole)))
        if (first := next(annotated, None)) is None:
            return pa.table({})
        sample = [first.row(at) for at in range(0, len(first), len(first) // SAMPLE + 1)]
        with_terms = {at for row in sample for at, cell in enumerate(row) if TERM.search(cell)}
        above = np.flatnonzero(table.head.lines < first.lines[0])[:SAMPLE]
        header = _header(map(table.names, above[::-1]), with_terms)
        gene = _gene_column(path, sample, header, with_terms)
        pairs = pa.concat_tables(_pairs_in(block, gene, header) for block in itertools.chain([first], annotated))
    return _gene_to_a_row(pairs)


def _numbered_pairs(path: Path, table: Table) -> pa.Table | None:
    """The pairs of a table whose terms lack their "GO:", as PANNZER's do. The heading or the leading zeros tell."""
    if any(TERM.search(cell) for cell in table.grid.ravel()):
        return None
    names, start = table.header(lambda names: any(map(GO_HEADING.fullmatch, names)))
    for at in table.used(start):
        cells = [cell for cell in table.grid[start:, at] if cell]
        headed = at < len(names) and GO_HEADING.fullmatch(names[at])
        if np.mean([bool(re.fullmatch(r"\d{1,7}" if headed else r"0\d{6}", cell)) for cell in cells]) > 0.7:
            gene = _gene_column(path, table.grid[start:].tolist(), names if any(names) else [], {at})
            pairs = table.columns([gene, at], start)
            pairs = pairs[pairs[at].str.isdecimal() & (pairs[gene] != "")]
            return pa.table({"id": texts(pairs[gene]), "term": texts("GO:" + pairs[at].str.zfill(7))})
    return None


def _cells(block: Block) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """All cells of rows of any widths, with the row and the column of each."""
    row = np.repeat(np.arange(len(block)), block.widths)
    column = np.arange(len(row)) - (block.widths.cumsum() - block.widths)[row]
    return block.cells.take(block.starts[row] + column), row, column


def _rows_with(pattern: str, cells: pa.Array, row: np.ndarray, count: int) -> np.ndarray:
    return np.bincount(row[np.array(pc.match_substring_regex(cells, pattern))], minlength=count) > 0


def _annotated_rows(block: Block) -> Block:
    cells, row, _ = _cells(block)
    comments = np.array(pc.match_substring_regex(block.raw([0]), "^[#!]"))
    return block[_rows_with(r"(?i)(^|[^a-z])GO[:_]\d", cells, row, len(block)) & ~comments]


def _pairs_in(block: Block, gene: int, header: list[str]) -> pa.Table:
    cells, row, column = _cells(block)
    searched = ~np.isin(column, [gene, *(at for at, heading in enumerate(header) if ASIDE_HEADING.search(heading))])
    cells, row = cells.filter(searched), row[searched]
    negated = _rows_with(r"^ *NOT *($|\|)", cells, row, len(block))
    found = {"id": block.text([gene]), "qualifier": pc.if_else(negated, "NOT", "")}
    if evidence := [at for at, heading in enumerate(header) if "evidence" in heading.lower()]:
        found["evidence"] = block.text(evidence[:1])
    terms, cell = _terms_in(cells)
    pairs = pa.table(found).take(row[cell]).append_column("term", terms)
    return pairs.filter(pc.not_equal(pairs["id"], ""))


def read_go_sets(path: Path, ontology: Ontology) -> pa.Table:
    """A GMT file's sets as the terms whose ids they mention or whose names they have. Empty if it is not of GO.

    Many pathways share a name with a GO term, so names alone count only where nearly all sets have one.
    """
    by_name = dict(zip(map(_letters, ontology.names.to_pylist()), ontology.ids.to_pylist(), strict=True))
    rows, terms, marked = gmt_rows(path), [], []
    for cells in rows:
        heading = " ".join(cells[:2])
        number = TERM.search(heading)
        named = "" if ACCESSION.search(heading) else by_name.get(_letters(MSIGDB_PREFIX.sub("", cells[0])), "")
        terms.append(f"GO:{number[1]}" if number else named)
        marked.append(bool(number or MSIGDB_PREFIX.match(cells[0])))
    if sum(map(bool, terms)) < NAMED_ALIKE * len(rows):
        if sum(marked) <= len(rows) / 2:
            return pa.table({})
        terms = [term if is_go else "" for term, is_go in zip(terms, marked, strict=True)]
    pairs = [(gene, term) for cells, term in zip(rows, terms, strict=True) for gene in cells[2:] if gene]
    return pa.table({"id": texts([gene for gene, _ in pairs]), "term": texts([term for _, term in pairs])})


def _letters(name: str) -> str:
    return re.sub("[^a-z0-9]", "", name.lower())


def _header(above: Iterable[list[str]], with_terms: set[int]) -> list[str]:
    """The headings, if one of the rows above the first annotation names the GO column."""
    for row in above:
        over_terms = " ".join(row[at] for at in with_terms if at < len(row))
        if sum(map(bool, row)) > 1 and re.search("go|term|ontology", over_terms, re.IGNORECASE):
            return row
    return []


def _gene_column(path: Path, rows: list[list[str]], header: list[str], with_terms: set[int]) -> int:
    """The only other column, or the first headed as genes, or else the first if it comes before the terms."""
    values: dict[int, list[str]] = {}
    for row in rows:
        for at, cell in enumerate(row):
            if cell and at not in with_terms:
                values.setdefault(at, []).append(cell)
    others = sorted(at for at, cells in values.items() if len(cells) > len(rows) / 2)
    others = [at for at in others if len(set(values[at])) > 1] or others
    others = [at for at in others if at < len(header) and header[at]] or others
    named = [at for at in others if at < len(header) and GENE_HEADING.search(header[at])]
    if named or len(others) == 1:
        return (named or others)[0]
    if others and others[0] < min(with_terms, default=0) and not _counts_rows(values[others[0]]):
        return others[0]
    raise UnreadableFile(
        path,
        "does not show which column holds the genes. Keep two columns, or head them 'gene' and 'term'. "
        "If it is a GMT file, end its name in .gmt.",
    )


def _counts_rows(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)


def _terms_in(cells: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """Every GO id in `cells`, and the cell that it is in. Each distinct cell is searched once."""
    distinct = pc.unique(cells)
    found = [[f"GO:{number}" for number in TERM.findall(cell)] for cell in distinct.to_pylist()]
    terms = pa.array(found, pa.list_(pa.string())).take(positions(cells, distinct))
    return terms.flatten(), pc.list_parent_indices(terms).to_numpy()


def _gene_to_a_row(pairs: pa.Table) -> pa.Table:
    """Split a column that lists several genes to a term. A few names, such as yeast's ARG5,6, are left whole."""
    ids = pairs["id"].combine_chunks()
    numbers = pc.match_substring_regex(ids, FORMATTED_NUMBER)
    if np.count_nonzero(pc.and_not(pc.match_substring_regex(ids, "[,;]"), numbers)) <= len(ids) / 5:
        digits = pc.replace_substring_regex(ids.filter(numbers), r"\.0$|\D", "")
        return pairs.drop_columns("id").append_column("id", pc.replace_with_mask(ids, numbers, digits))
    genes = pc.split_pattern_regex(pc.utf8_trim(ids, ",; "), "[,; ]+")
    return pairs.drop_columns("id").take(pc.list_parent_indices(genes)).append_column("id", genes.flatten())
