"""Read the modules that another tool found."""

import re
from pathlib import Path

import pandas as pd

from cybridge.errors import InputError
from cybridge.model import id_text, id_texts
from cybridge.reading.gene_sets import gmt_rows, is_gmt, sets_of
from cybridge.reading.ids import warn_of_dates
from cybridge.reading.tables import headings
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.numbers import NO_VALUE
from cybridge.reading.tables.roles import counts_up, id_columns
from cybridge.reading.tables.table import Table, open_table
from cybridge.reading.traits import as_seen, warn_of_spellings
from cybridge.wording import listed

MOST_MODULES = 10_000
_MODULE = headings.Names(
    r"(merged|dynamic|final)?modules?(colou?r|label|id|name|number|assignment)?s?",
    r"(net|merged|dynamic)?(colou?r|label|mod)s?|clusters?(id|label|number)?|community|membership|leiden|louvain|group",
)
_NO_MODULE = re.compile(r"(me?|module[ _]?)?(0|gr[ae]y)|-1|-|none|unassigned|not.correlated", re.I)


def read_modules(path: PathLike) -> dict[str, list[str]]:
    """Each module's genes by its label, from a GMT file or from a table of genes and their modules."""
    name = Path(path).name
    if is_gmt(path):
        rows = gmt_rows(path)
        pairs = sets_of(rows, name).pairs
        labels = pd.Series([rows[at][0] for at in pairs["set"]], pairs["gene"])
        warn_of_dates(labels.index.unique().tolist(), name)
        return members_by_label(labels)
    return members_by_label(read_labels(path))


def members_by_label(labels: pd.Series) -> dict[str, list[str]]:
    """From each gene's label to each label's genes, without the labels that stand for no module."""
    members: dict[str, list[str]] = {}
    for gene, label in zip(id_texts(labels.dropna().index), labels.dropna().tolist(), strict=True):
        members.setdefault(id_text(label), []).append(gene)
    if len(members) > MOST_MODULES:
        raise InputError(f"There are {len(members):,} modules, and the limit is {MOST_MODULES:,}. Check the columns.")
    return {label: genes for label, genes in members.items() if not _NO_MODULE.fullmatch(label)}


def read_labels(path: PathLike) -> pd.Series:
    """Each gene's module, as whole numbers or else as text. 0, grey and empty cells give NA."""
    with open_table(path) as table:
        names, start = table.header(_is_header)
        cells = table.columns(_gene_and_module(table, names, start), start, len(names))
    cells = cells.set_axis(["gene", "module"], axis=1)
    cells = cells[cells.gene.map(headings.names_a_gene)].drop_duplicates()
    if len(repeated := cells.gene[cells.gene.duplicated()].unique()):
        raise InputError(f"{table.name} puts {listed(repeated)} in more than one module. Keep one row per gene.")
    warn_of_dates(cells.gene.tolist(), table.name)
    labels = [None if one.lower() in NO_VALUE or _NO_MODULE.fullmatch(one) else as_seen(one) for one in cells.module]
    warn_of_spellings(filter(None, labels), table.name)
    index = pd.Index(cells.gene.tolist(), name="gene")
    if all(one is None or re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?([eE]\+0[0-3])?", one) for one in labels):
        numbers = pd.Series([float(one or 0) for one in labels], index=index, name="module")
        if (numbers % 1 != 0).any():
            raise InputError(f"The modules in {table.name} are fractions. Head the column of module labels 'module'.")
        return numbers.where(numbers > 0).astype("Int64")
    return pd.Series(labels, index=index, name="module", dtype="string")


def _is_header(names: list[str]) -> bool:
    """R names a saved vector x."""
    return names[:2] == ["", "x"] or any(name in _MODULE or name in headings.GENE_ID for name in names)


def _gene_and_module(table: Table, names: list[str], start: int) -> list[int]:
    if (module := _MODULE.find(names)) is not None:
        return [id_columns(table, names, start, [module])[0], module]
    used = [at for at in table.used(start) if at < len(names)]
    used = used[1:] if len(used) == 3 and counts_up(table.grid[start:, used[0]]) else used
    if len(used) != 2:
        raise InputError(f"It is unclear which column of {table.name} holds the modules. Head it 'module'.")
    return sorted(used, key=lambda at: (names[at] not in headings.GENE_ID, -len(set(table.grid[start:, at]))))
