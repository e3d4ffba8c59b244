"""A table's rows, with each column's heading and kind. `assets/cells.js` formats the kinds."""

from dataclasses import dataclass

import pandas as pd

MOST_ROWS = 250_000  # of the tables that grow with pairs: of two genes, or of a gene and a trait

Columns = dict[str, tuple[str, str]]
P: Columns = {"p": ("p", "p"), "p_adjusted": ("Adjusted p", "p")}
NAME: Columns = {"name": ("Name", "text")}
MODULE: Columns = {"module": ("Module", "module")}
SUBMODULE: Columns = {"submodule": ("Submodule", "module")}
GENE: Columns = {"gene": ("Gene", "gene")}
ENDS: Columns = {"source": ("Gene", "gene"), "target": ("Partner", "gene")}


@dataclass(frozen=True)
class Table:
    """If it has a `page_title`, each module's page has the rows that name the module, under that title."""

    section: str
    title: str
    rows: pd.DataFrame
    columns: Columns
    caption: str
    page_title: str


def make_table(
    section: str, title: str, rows: pd.DataFrame, columns: Columns, caption: str = "", *, page_title: str = ""
) -> Table:
    """A table of those `columns` in which `rows` has any value."""
    filled = {key: column for key, column in columns.items() if key in rows and rows[key].notna().any()}
    return Table(section, title, rows, filled, caption, page_title)


def first_rows(rows: pd.DataFrame, file: str) -> tuple[pd.DataFrame, str]:
    """At most `MOST_ROWS` rows, and a sentence for the caption if that is not all."""
    if len(rows) <= MOST_ROWS:
        return rows, ""
    return rows.head(MOST_ROWS), f" These are the first {MOST_ROWS:,} of {len(rows):,} rows; {file} has them all."


def plain_table(section: str, file: str, rows: pd.DataFrame) -> Table:
    """A result's table under the name of its file, with each column shown as its name or else its type suggests."""
    title = file.partition(".")[0].replace("_", " ").capitalize()
    columns = {key: _plain_column(key, rows[key]) for key in rows}
    rows, cut = first_rows(rows, file)
    return make_table(section, title, rows, columns, cut.strip(), page_title="" if "gene" in rows else title)


def _plain_column(key: str, values: pd.Series) -> tuple[str, str]:
    if known := (P | GENE | MODULE | SUBMODULE | ENDS).get(key):
        return known
    label = key.replace("p_adjusted", "adjusted_p").replace("_", " ").capitalize()
    kinds = {"b": "flag", "i": "integer", "f": "p" if key.endswith(("_p", "_p_adjusted")) else "decimal"}
    return label, kinds.get(values.dtype.kind, "text")
