"""Read a list of genes."""

import re

import numpy as np

from cybridge import progress
from cybridge.errors import InputError
from cybridge.reading.ids import warn_of_dates
from cybridge.reading.tables import headings
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.numbers import NUMBER, WORD
from cybridge.reading.tables.roles import id_columns, label
from cybridge.reading.tables.table import Table, open_table
from cybridge.wording import count, listed, shown

_TITLE = headings.Names(r"0|x|v1|(my|de)?(gene)?list|degs?|hits|(up|down)(regulated)?(genes)?|background|universe")
# A list as Python or R writes or prints it. The fly has a gene c(3)G.
_CALL = r"(?:c|list|set|Index|array|dict_keys|np\.\w+)\("
_CODE = re.compile(rf"""([\w.]+ ?(=|<-) ?)?([\[{{\u2018\u201c]|\(?'[^']+'|\("|{_CALL}(?!\d\)\w))""")
_AROUND = re.compile(r"^[\w.]+ ?(=|<-)|\[\d+\](?= )|\b(dtype ?=|Levels:).*", re.S)
_OPENING = re.compile(rf"""^(?:{_CALL}|[\[{{(])*["'\u2018\u201c]?""")
_FRACTION = re.compile(r"-?\d*[.,]\d+(e-?\d+)?", re.I)


def read_gene_list(path: PathLike) -> list[str]:
    """The distinct genes of a list in their order: one per line, several to a line, or the id column of a table."""
    with open_table(path) as table:
        names, start = table.header(_is_header)
        if table.width == 1 and any(" " not in cell for cell in table.grid[table.first_row() : start - any(names), 0]):
            names, start = [""], 0  # Below a gene, "up" is the fly's gene of that name.
        used = table.used(start)
        if (row := _start_of_code(table)) is not None:
            genes = _from_code(table, row)
        elif len(used) > 1 and (any(names) or _has_figures(table, start)):
            genes = _from_column(table, names, start)
        elif len(used) > 1 and _stands_in_columns(table, start):
            raise InputError(
                f"{table.name} has several columns ({listed(table.grid[start, used])}), and none is headed 'gene'. "
                "Give the column of genes that heading, or save each list in a file of its own."
            )
        else:
            genes = _from_all_cells(table, start if any(names) else 0)
    genes = [gene for gene in dict.fromkeys(genes) if headings.names_a_gene(gene) and gene != "NA"]
    if not genes:
        raise InputError(f"{table.name} lists no genes. Put one on each line.")
    warn_of_dates(genes, table.name)
    return genes


def _is_header(names: list[str]) -> bool:
    named = [name for name in names if name]
    if len(named) == 1 and named[0] in _TITLE:
        return True
    return any(name in headings.GENE_ID or name in headings.FOLD_CHANGE for name in named)


def _stands_in_columns(table: Table, start: int) -> bool:
    """Whether several genes to a line are a spreadsheet's columns, rather than one list that runs on."""
    rows = table.grid[start:]
    if len(rows) < 2 or table.separator == "\t":
        return len(rows) > 1
    tall = len(rows) > 2 * table.width and np.ptp(table.head.widths[start:]) == 0
    return not table.separator.isspace() and bool(tall or any(name in _TITLE for name in rows[0]))


def _has_figures(table: Table, start: int) -> bool:
    """Whether there are columns of numbers beside the genes, which may be numbers themselves."""
    kinds = table.kinds[start:, table.used(start)]
    numeric = (kinds == NUMBER).sum(axis=0) > (kinds == WORD).sum(axis=0)
    mixed = len(kinds) > 1 and numeric.any() and not numeric.all()
    return bool(mixed) or any(map(_FRACTION.fullmatch, table.grid[start : start + 20].ravel()))


def _from_column(table: Table, names: list[str], start: int) -> list[str]:
    if not any(names) and table.names_numbers(start):
        names, start = table.names(start), start + 1
    # A saved vector has row numbers and then its genes, or genes and then their scores.
    vector = len(names) == 2 and not names[0] and not table.is_text(0, start)
    numbered = vector and names[1] in _TITLE and all(map(str.isdecimal, table.grid[start:, 1]))
    column = 1 if numbered else id_columns(table, names, start)[0]
    progress.note(f"Took the genes of {table.name} from {shown(label(names, column))}.")
    if headings.ADJUSTED_P.find(names) is not None:
        progress.warn(f"Every row of {table.name} counts as on the list, whatever its p-value. Filter it first.")
    return table.columns([column], start, len(names))[column].tolist()


def _start_of_code(table: Table) -> int | None:
    """The row at which a list from Python or R begins, perhaps under a heading. One with scores is a table."""
    if any(map(_FRACTION.fullmatch, table.grid[:20].flat)):
        return None
    rows = np.flatnonzero(~table.comments)[:2].tolist()
    rows = (
        rows if rows and np.count_nonzero(table.grid[rows[0]]) == 1 and _is_header(table.names(rows[0])) else rows[:1]
    )
    return next((row for row in rows if _CODE.match(" ".join(table.grid[row]))), None)


def _from_code(table: Table, start: int) -> list[str]:
    text = _AROUND.sub(" ", " ".join(table.columns(range(table.width), start, table.width).to_numpy().ravel()))
    items = re.findall(r"[^\s,]+", text)
    if "..." in items or "omitted" in items:
        raise InputError(f"{table.name} is a printed list that leaves some genes out. Save the whole list to a file.")
    return _parted([_bare(item) for item in items])


def _bare(item: str) -> str:
    """Without the quotes and brackets around it. Those of Su(H) are its own."""
    item = _OPENING.sub("", item).rstrip("]}")
    item = item[: len(item) - max(0, item.count(")") - item.count("("))].rstrip("]}")
    return re.sub(r"""^(\d+)L$|["'\u2019\u201d]$""", r"\1", item)


def _parted(genes: list[str]) -> list[str]:
    """clusterProfiler joins a term's genes with slashes."""
    genes = [gene for gene in genes if gene]
    return "/".join(genes).split("/") if sum(gene.count("/") for gene in genes) > len(genes) else genes


def _from_all_cells(table: Table, start: int) -> list[str]:
    cells = table.columns(range(table.width), start, table.width).to_numpy()
    cells = cells[np.array([not first.startswith("#") for first in cells[:, 0]])].ravel()
    genes = [gene.strip() for cell in cells if cell for gene in re.split("[,;]|///", cell.partition(" #")[0])]
    genes = _parted(genes)
    titles = [gene for gene in genes if " " in gene]
    if len(titles) >= len(genes) / 2:
        return " ".join(genes).split()
    if titles:
        progress.warn(f"Set aside {count(len(titles), 'line')} of several words in {table.name}: {listed(titles)}.")
    return [gene for gene in genes if " " not in gene]
