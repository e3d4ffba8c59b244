"""What passes between the stages of an analysis."""

from cybridge.model.expression import Expression, Reading
from cybridge.model.result import Result, result

__all__ = ["Expression", "Reading", "Result", "result"]
