"""From a matrix as it was read to an Expression."""

from cybridge.preparation.steps import as_expression, prepare, prepare_matrix, read_design

__all__ = ["as_expression", "prepare", "prepare_matrix", "read_design"]
