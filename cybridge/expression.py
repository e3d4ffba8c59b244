"""A matrix with all that its file says of it, and the limits on what is read."""

from cybridge.reading import read_matrix
from cybridge.reading.limits import (
    MAX_ARCHIVE_BYTES,
    MAX_BYTES,
    MAX_CELLS,
    MAX_EDGES,
    MAX_FILES,
    MAX_LINE_BYTES,
    MAX_PROBES,
    MAX_ROWS,
    MAX_SAMPLES,
    MAX_TABLE_CELLS,
    MAX_WORKBOOK_BYTES,
)

__all__ = [
    "MAX_ARCHIVE_BYTES",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_EDGES",
    "MAX_FILES",
    "MAX_LINE_BYTES",
    "MAX_PROBES",
    "MAX_ROWS",
    "MAX_SAMPLES",
    "MAX_TABLE_CELLS",
    "MAX_WORKBOOK_BYTES",
    "read_matrix",
]
