"""Read a table of differential expression."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from cybridge import progress
from cybridge.errors import InputError
from cybridge.reading.ids import warn_of_dates
from cybridge.reading.tables import headings
from cybridge.reading.tables.files import PathLike
from cybridge.reading.tables.roles import id_columns
from cybridge.reading.tables.table import Table, open_table
from cybridge.wording import count, listed

_COLUMNS = {"log2_fold_change": headings.FOLD_CHANGE, "p": headings.PLAIN_P, "p_adjusted": headings.ADJUSTED_P}


def read_differential(source: PathLike | pd.DataFrame, genes: Collection[str] | None = None) -> pd.DataFrame:
    """`log2_fold_change`, `p` and `p_adjusted` by gene, from a table of DESeq2, edgeR or limma.

    Of several columns of ids, the one that holds most of `genes` is taken. Where the table has no adjusted p-values,
    they are Benjamini and Hochberg's. A gene with several rows keeps the one with the smallest p.
    """
    wanted = set(() if genes is None else genes)
    if isinstance(source, pd.DataFrame):
        lines = list(enumerate(source.to_csv(sep="\t").splitlines(), 1))
        return _read(Table("the table of differential expression", iter([lines]), numeric=False), wanted)
    with open_table(source) as table:
        return _read(table, wanted)


def _find(names: list[str]) -> dict[str, int]:
    return {name: at for name, known in _COLUMNS.items() if (at := known.find(names)) is not None}


def _read(table: Table, genes: set[str]) -> pd.DataFrame:
    names, start = table.header(lambda names: len(_find(names)) > 1)
    found = _find(names)
    if "log2_fold_change" not in found:
        raise InputError(
            f"A log2 fold change (log2FoldChange or logFC) and a p-value (pvalue, PValue, P.Value, padj, FDR or "
            f"adj.P.Val) of one contrast are needed, but {table.name} has: "
            f"{listed(table.names(table.first_row()), 12)}."
        )
    candidates = id_columns(table, names, start, found.values())
    cells = table.columns([*candidates, *found.values()], start, len(names), whole=True)
    column = max(candidates, key=lambda at: len(genes.intersection(cells[at])))
    cells = cells[cells[column].map(headings.names_a_gene)]
    numbers = table.numbers(cells[list(found.values())].rename(columns=names.__getitem__))
    result = pd.DataFrame(numbers, index=pd.Index(cells[column].tolist(), name="gene"), columns=list(found))
    result = result.reindex(columns=list(_COLUMNS))
    if (wrong := (result[["p", "p_adjusted"]] - 0.5).abs().gt(0.5).any(axis=1)).any():
        place = table.place(cells.index[np.argmax(wrong)])
        raise InputError(f"A p-value is not between 0 and 1 in {place}. Check that each name is over its column.")
    if "p_adjusted" not in found:
        from scipy.stats import false_discovery_control

        known = result.p.notna().to_numpy()
        result.loc[known, "p_adjusted"] = false_discovery_control(result.p.to_numpy()[known])
        progress.warn(f"Adjusted the p-values over the rows of {table.name}, which is right only if none was removed.")
    warn_of_dates(result.index.tolist(), table.name)
    if repeated := result.index.duplicated().sum():
        progress.warn(f"Set aside {count(repeated, 'repeated row')} of {table.name}. Each gene kept its smallest p.")
        best = result.reset_index().sort_values(["p", "p_adjusted"], kind="stable").drop_duplicates("gene")
        return best.sort_index().set_index("gene")
    return result
