"""From a matrix as it was read to an Expression."""

from cybridge.preparation.steps import as_expression, prepare

__all__ = ["as_expression", "prepare"]
