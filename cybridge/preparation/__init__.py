"""From a matrix as it was read to an Expression."""

from cybridge.preparation.steps import (
    LEAST_SAMPLES,
    as_expression,
    prepare,
    prepare_matrix,
    read_design,
    require_samples,
)

__all__ = ["LEAST_SAMPLES", "as_expression", "prepare", "prepare_matrix", "read_design", "require_samples"]
