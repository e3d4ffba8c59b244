"""The one table parser, and a reader for each kind of file."""

from cybridge.reading.cells import read_sparse_or_dense
from cybridge.reading.differential import read_differential
from cybridge.reading.edges import read_edge_list
from cybridge.reading.gene_lists import read_gene_list
from cybridge.reading.labels import read_labels
from cybridge.reading.matrix import read_expression, read_matrix, source_of
from cybridge.reading.samples import read_samples

__all__ = [
    "read_differential",
    "read_edge_list",
    "read_expression",
    "read_gene_list",
    "read_labels",
    "read_matrix",
    "read_samples",
    "read_sparse_or_dense",
    "source_of",
]
