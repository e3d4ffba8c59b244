"""Read a matrix for an analysis, and keep it sparse if it may hold single cells."""

import numpy as np
import pandas as pd

from cybridge import progress
from cybridge.model import Genes, Reading, keeps_warnings
from cybridge.model.cells import SparseReading
from cybridge.model.genes import are_probe_numbers
from cybridge.options.expression import ReadOptions
from cybridge.reading import tenx
from cybridge.reading.folders import open_folder
from cybridge.reading.found import refuse_other_options
from cybridge.reading.ids import id_warnings
from cybridge.reading.matrix import is_hdf5, read_matrix, source_of
from cybridge.reading.sparse import SparseFile
from cybridge.reading.tables import files
from cybridge.reading.tables.numbers import NO_NUMBER
from cybridge.reading.tables.roles import chosen
from cybridge.wording import count, listed


@keeps_warnings
def read_sparse_or_dense(path: files.PathLike, options: ReadOptions) -> Reading | SparseReading:
    if (found := _sparse(path, options)) is None:
        return read_matrix(path, **options.as_dict())
    source, cells, matrix, sheet = source_of(path, options), pd.Index(found.cells), found.matrix, found.sheet
    if skipped := sorted(chosen(found.cells, options.skip_columns, source["name"])):
        found.remarks.append(f"Left out {count(len(skipped), 'cell')} ({listed(cells[skipped])}).")
        kept = np.delete(np.arange(len(cells)), skipped)
        cells, matrix, sheet = cells[kept], matrix.take(kept), None if sheet is None else sheet.iloc[kept]
    for text in id_warnings(found.genes, found.cells[:1000], oriented=True):
        progress.warn(text)
    symbols = [None if one.lower() in NO_NUMBER and one != "nan" else one for one in found.symbols or ()] or None
    return SparseReading(
        matrix=matrix,
        samples=cells,
        identity=Genes.of(found.genes, symbols, are_probe_numbers(pd.Index(found.genes))),
        sheet=sheet,
        form=found.form,
        remarks=tuple(found.remarks),
        params=options.as_dict(),
        source=source,
    )


def _sparse(path: files.PathLike, options: ReadOptions) -> SparseFile | None:
    with open_folder(path) as folder:
        if market := tenx.files_of(path, folder):
            refuse_other_options(options, ["skip_columns"], tenx.FORM)
            with progress.task("Reading the matrix"):
                return tenx.read_tenx(*market)
    if folder is not None or options.transpose is False or not is_hdf5(path):
        return None
    from cybridge.reading.h5ad import read_sparse_h5ad

    refuse_other_options(options, ["layer", "transpose", "skip_columns"], "an h5ad file")
    with files.opened(path) as file, progress.task("Reading the matrix"):
        return read_sparse_h5ad(file, options.layer)
