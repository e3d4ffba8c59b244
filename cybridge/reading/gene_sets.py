"""Read gene sets: a GMT file, or a table with a column of genes and a column of sets."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from cybridge.errors import InputError
from cybridge.reading.ids import warn_of_dates
from cybridge.reading.tables import files, headings
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.roles import counts_up
from cybridge.reading.tables.table import Table, open_table
from cybridge.wording import listed

MAX_MEMBERS = 20_000_000  # rows of a table
ACCESSION = re.compile(r"\b(R-[A-Z]{3}-\d+|WP\d+|IPR\d{6}|PF\d{5}|CPX-\d+|[a-z]{2,4}0[0-7]\d{3}\b)")
_TARGET = headings.Names(r"target(gene)?(symbol|name|id)?s?")
_REGULATOR = headings.Names(r"(regulator|tf|transcriptionfactor)(name|symbol)?s?|source(genesymbol)?|regulon")
_REGULATOR_GENE = headings.Names(r"(regulator|tf)(gene|locus)(id|name)?")
_GENE = headings.Names(
    r"(gene)?symbols?|genes?(stable)?(id|name)?s?", r"(ncbi|entrez|ensembl)(gene)?(id)?|orf|locus(tag|id)?|protein(id)?"
)
_SET = headings.Names(
    r"(term|pathway|set|geneset|gs|domain|interpro|pfam|kegg|reactome|wp)(id|accession)",
    r"(term|pathway|set|geneset|gs|signature|module|cluster|domain|interpro|pfam|kegg|complex|celltype)(name)?s?",
    r"family|category|class|group|annotation",
)
_SET_NAME = headings.Names(r"(term|pathway|set|geneset|gs|domain|interpro)(name|description)", r"name|description")
_NOTHING = {*headings.NO_ID, "", "NA", "na", "N/A", "n/a", "null", "None", "nan", "TBA"}
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*(e-?\d+)?", re.I)


class SetFile(NamedTuple):
    """`sets` has a `name`, `url` and `regulator_gene` by id, and `pairs` a `gene` and its row of them, `set`."""

    sets: pd.DataFrame
    pairs: pd.DataFrame
    release: str = ""
    targets: bool = False


def read_gene_sets(path: PathLike, species: str = "") -> SetFile:
    """The sets of a file of either form. `species` is a code such as MMU, for Reactome's tables of all species."""
    name = Path(path).name
    if is_gmt(path):
        found = sets_of(gmt_rows(path), name)
    else:
        with open_table(path, most=MAX_MEMBERS) as table:
            found = _reactome_table(table, species) if _is_reactome(table) else _table(table)
    warn_of_dates(found.pairs["gene"].unique().tolist(), name)
    return found


def is_gmt(path: PathLike) -> bool:
    """By its name, or else by rows of many lengths, under no heading, whose second cells are no genes."""
    if ".gmt" in Path(path).name.lower():
        return True
    with open_table(path, most=MAX_MEMBERS) as table:
        filled = (table.grid[~table.comments] != "").sum(axis=1)
        headed = any(table.header(_is_header)[0])
        if headed or table.width < 5 or _is_reactome(table):
            return False
        seconds = table.grid[~table.comments, 1][filled > 2]
        described = [cell in _NOTHING or re.search("[ /]", cell) or ACCESSION.search(cell) for cell in seconds]
        return len(set(filled[filled > 2])) > 1 and sum(map(bool, described)) > len(seconds) / 2


def is_of_targets(path: PathLike) -> bool:
    """Whether a file of regulators also gives their targets."""
    if is_gmt(path):
        return True
    with open_table(path, most=MAX_MEMBERS) as table:
        return _TARGET.find(table.header(_is_header)[0]) is not None


def gmt_rows(path: PathLike) -> list[list[str]]:
    """The cells of each line that has a gene. Tabs part them, unless a spreadsheet saved the file in another way."""
    rows: list[list[str]] = []
    with files.opened(path) as file, ExitStack() as stack:
        if files.workbook_bytes(file) is None:
            name = Path(path).name
            batches = files.read_lines(files.unpacked(file, name, stack), name, MAX_MEMBERS)
            rows = [line.split("\t") for batch in batches for _, line in batch]
    if not any(len(row) > 2 for row in rows):
        with open_table(path, most=MAX_MEMBERS) as table:
            rows = [block.row(at) for block in table.blocks(0) for at in range(len(block))]
    rows = [[cell.strip().strip('"').strip() for cell in row] for row in rows]
    while rows and not any(row[0] for row in rows):
        rows = [row[1:] for row in rows if len(row) > 1]
    return [row for row in rows if any(row[2:]) and row[0] and not row[0].startswith("#")]


def sets_of(rows: list[list[str]], file: str) -> SetFile:
    """The sets in the rows of a GMT file: a name, a description, and genes."""
    members = [[gene.removesuffix(",1.0") for gene in row[2:] if gene not in _NOTHING] for row in rows]
    every = {gene for genes in members for gene in genes}
    if sum(row[1] != row[0] and row[1] in every for row in rows) > len(rows) / 2:  # There are no descriptions.
        members = [[row[1], *genes] for row, genes in zip(rows, members, strict=True)]
        rows = [[row[0], ""] for row in rows]
    described = len({row[1] for row in rows}) > len(rows) / 2
    sets = pd.DataFrame([_heading(row[0], row[1], described) for row in rows], columns=["id", "name", "url"])
    repeats = sets.groupby("id").cumcount()
    sets["id"] = [f"{id} ({seen + 1})" if seen else id for id, seen in zip(sets["id"], repeats, strict=True)]
    owners = np.repeat(np.arange(len(rows)), list(map(len, members)))
    pairs = pd.DataFrame({"gene": [gene for genes in members for gene in genes], "set": owners})
    release = re.search(r"WikiPathways_(\d{8})", " ".join(rows[0][:2]) if rows else "")
    found = SetFile(sets.set_index("id").assign(regulator_gene=None), pairs, release[1] if release else "")
    return _checked(found, file)


def _heading(first: str, second: str, described: bool) -> tuple[str, str, str | None]:
    """A set's id, name and address, from the two cells that each source fills in its own way."""
    url = second if second.startswith(("http://", "https://")) else None
    if len(parts := first.split("%")) > 2:  # WikiPathways and the Bader lab: name%source%id
        return parts[2], parts[0], url
    if ACCESSION.fullmatch(second):
        return second, first, url
    is_id = " " not in first and re.search(r"\d", first) and not re.search("[A-Z]{2}.*_[A-Z]{3}", first)
    if is_id and described and not url and second not in _NOTHING:
        return first, re.sub(r" WikiPathways_\d+ .*", "", second), url
    return first, first, url


def _is_header(names: list[str]) -> bool:
    kinds = (_GENE, _TARGET, _SET, _REGULATOR)
    return any(kind.find(names) is not None for kind in kinds) and not any(map(ACCESSION.search, names))


def _is_reactome(table: Table) -> bool:
    """Reactome's mapping files: gene, pathway, address, name, evidence and species."""
    return table.width == 6 and bool(re.fullmatch(r"R-[A-Z]{3}-\d+", table.grid[-1, 1]))


def _reactome_table(table: Table, species: str) -> SetFile:
    parts, codes = [], set()
    for block in table.blocks(0):
        block = block[np.array(pc.starts_with(block.raw([1]), f"R-{species}"))]
        codes.update(pc.utf8_slice_codeunits(block.raw([1]), 2, 5).unique().to_pylist())
        if len(codes) > 1:
            raise InputError(f"{table.name} holds several species. Choose one that Reactome has with `organism`.")
        parts.append(block.text([0, 1, 3]).to_numpy(zero_copy_only=False).reshape(-1, 3))
    return _from_pairs(pd.DataFrame(np.concatenate(parts), columns=["gene", "id", "name"]), table.name)


def _table(table: Table) -> SetFile:
    names, start = table.header(_is_header)
    used = [at for at in table.used(start) if at < len(names)]
    if len(used) > 2 and not names[used[0]] and counts_up(table.grid[start:, used[0]]):
        used = used[1:]
    target = _TARGET.find(names)
    gene = _GENE.find(names) if target is None else target
    others = ["" if at == gene else name for at, name in enumerate(names)]
    regulator = _REGULATOR.find(others) if target is not None or _SET.find(others) is None else None
    term = next((at for at in (regulator, _SET.find(others), _SET_NAME.find(others)) if at is not None), None)
    if len(used) == 2:
        gene = gene if gene is not None else _gene_of_two(table, start, used) if term is None else used[used[0] == term]
        term = used[used[0] == gene]
    if gene is None or term is None:
        raise InputError(
            f"It is unclear which columns of {table.name} hold the genes and their sets. Head them 'gene' and 'term', "
            f"or end a GMT file's name in .gmt. It starts with: {listed(table.names(table.first_row()), 6)}."
        )
    roles = {"gene": gene, "id": term, "name": _SET_NAME.find(others), "regulator_gene": _REGULATOR_GENE.find(names)}
    wanted = {role: at for role, at in roles.items() if at is not None}
    cells = table.columns(sorted(set(wanted.values())), start, len(names))
    pairs = pd.DataFrame({role: cells[at] for role, at in wanted.items()})
    if pairs["id"].head(100).map(_FRACTION.fullmatch).notna().mean() > 0.5:
        raise InputError(f"{table.name} has measurements where the names of gene sets belong.")
    for role, pattern in {"gene": r"[,;/|] ?(?!\d\d?$)\w", "id": rf"[,;|] ?(?:\w+:)?{ACCESSION.pattern}"}.items():
        if pairs[role].head(1000).map(re.compile(pattern).search).notna().mean() > 0.1:  # Several to a cell.
            pairs = pairs.assign(**{role: pairs[role].str.split(r"\s*[,;/|]+\s*")}).explode(role)
    found = _from_pairs(pairs, table.name)
    if len(found.sets) > max(0.9 * len(found.pairs), 3):
        raise InputError(
            f"Nearly every row of {table.name} names another set. Give a row for each gene and set, not a column for "
            "each set."
        )
    return found._replace(targets=regulator is not None)


def _gene_of_two(table: Table, start: int, columns: Sequence[int]) -> int:
    """Without headings: sets have accessions or names of several words, and there are fewer of them than of genes."""

    def likeness(at: int) -> tuple[bool, bool, int]:
        cells = table.grid[start:, at]
        worded = np.mean([" " in cell and "," not in cell for cell in cells]) > 0.3
        return 2 * sum(bool(ACCESSION.search(cell)) for cell in cells) < len(cells), not worded, len(set(cells))

    if likeness(columns[0]) == likeness(columns[1]):
        raise InputError(f"It is unclear which column of {table.name} holds the genes. Head them 'gene' and 'term'.")
    return max(columns, key=likeness)


def _from_pairs(pairs: pd.DataFrame, file: str) -> SetFile:
    pairs = pairs.assign(id=pairs["id"].map({id: " ".join(id.split()) for id in pairs["id"].unique()}))
    pairs = pairs[~pairs["gene"].isin(_NOTHING) & ~pairs["id"].isin(_NOTHING)]
    sets = pairs.drop_duplicates("id").set_index("id").reindex(columns=["name", "regulator_gene"]).astype(object)
    sets = sets.mask(sets.isin(_NOTHING))
    owners = sets.index.get_indexer(pairs["id"])
    if len(pairs) and pairs.groupby("id")["name" if "name" in pairs else "id"].nunique().max() > 1:
        sets["name"] = None  # That column describes the genes.
    sets = sets.assign(name=sets["name"].where(sets["name"].notna(), sets.index.to_series()), url=None)
    return _checked(SetFile(sets, pd.DataFrame({"gene": pairs["gene"].to_numpy(), "set": owners})), file)


def _checked(found: SetFile, file: str) -> SetFile:
    genes = found.pairs["gene"]
    if genes.empty or genes.head(200).map(_FRACTION.fullmatch).notna().mean() > 0.5:
        raise InputError(
            f"{file} has no gene sets. A GMT file has a name, a description and genes on each line, with tabs "
            "between them, and a table has a gene and a set."
        )
    return found
