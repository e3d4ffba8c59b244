"""A table's rows, with each column's heading and kind. `assets/cells.js` formats the kinds."""

from dataclasses import dataclass

import pandas as pd

Columns = dict[str, tuple[str, str]]
P: Columns = {"p": ("p", "p"), "p_adjusted": ("Adjusted p", "p")}
MODULE: Columns = {"module": ("Module", "module")}
SUBMODULE: Columns = {"submodule": ("Submodule", "submodule")}
GENE: Columns = {"gene": ("Gene", "gene")}
ENDS: Columns = {"source": ("Gene", "gene"), "target": ("Partner", "gene")}


@dataclass(frozen=True)
class Table:
    section: str
    title: str
    rows: pd.DataFrame
    columns: Columns
    caption: str


def make_table(section: str, title: str, rows: pd.DataFrame, columns: Columns, caption: str = "") -> Table:
    """A table of those `columns` in which `rows` has any value."""
    filled = {key: column for key, column in columns.items() if key in rows and rows[key].notna().any()}
    return Table(section, title, rows, filled, caption)


def plain_table(section: str, file: str, rows: pd.DataFrame) -> Table:
    """A result's table under the name of its file, with each column shown as its name or else its type suggests."""
    kinds = {"b": "flag", "i": "integer", "f": "decimal"}
    usual = {key: (key.replace("_", " ").capitalize(), kinds.get(rows[key].dtype.kind, "text")) for key in rows}
    title = file.partition(".")[0].replace("_", " ").capitalize()
    return make_table(section, title, rows, {key: (P | GENE | MODULE | ENDS).get(key, usual[key]) for key in rows})
