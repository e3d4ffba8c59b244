"""The whole analysis and the comparison of conditions, as data."""

from cybridge.analyses.comparison import compare
from cybridge.analyses.dispatch import perform
from cybridge.analyses.evaluation import evaluate
from cybridge.analyses.lists import enrich
from cybridge.analyses.run import analyze, demo
from cybridge.analyses.study import Comparison, Evaluation, Study, as_study

__all__ = [
    "Comparison",
    "Evaluation",
    "Study",
    "analyze",
    "as_study",
    "compare",
    "demo",
    "enrich",
    "evaluate",
    "perform",
]
