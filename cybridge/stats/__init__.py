"""Statistical tests and corrections, each once."""

from cybridge.stats.corrections import CORRECTIONS, adjust
from cybridge.stats.hypergeometric import TESTS, upper_tail
from cybridge.stats.selection import selection_test

__all__ = ["CORRECTIONS", "TESTS", "adjust", "selection_test", "upper_tail"]
