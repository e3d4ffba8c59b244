"""Read the modules that another tool found."""

import re

import pandas as pd

from cybridge.errors import InputError
from cybridge.reading.ids import warn_of_dates
from cybridge.reading.tables import headings
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.numbers import NO_VALUE
from cybridge.reading.tables.roles import counts_up, id_columns
from cybridge.reading.tables.table import Table, open_table
from cybridge.wording import listed

_MODULE = headings.Names(
    r"(merged|dynamic|final)?modules?(colou?r|label|id|name|number|assignment)?s?",
    r"(net|merged|dynamic)?(colou?r|label|mod)s?|clusters?(id|label|number)?|community|membership|leiden|louvain|group",
)
_NO_MODULE = re.compile(r"(me?|module[ _]?)?(0|gr[ae]y)|-1|-|none|unassigned|not.correlated", re.I)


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
    labels = [None if one.lower() in NO_VALUE or _NO_MODULE.fullmatch(one) else one for one in cells.module]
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
