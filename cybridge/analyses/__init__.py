"""Whole analyses, as data."""

from collections.abc import Mapping
from typing import Any

from cybridge.analyses.cohorts import consensus
from cybridge.analyses.comparison import compare
from cybridge.analyses.evaluation import evaluate, evaluated_study
from cybridge.analyses.lists import enrich, list_study
from cybridge.analyses.pipeline import Go
from cybridge.analyses.projection import project, projected_study
from cybridge.analyses.results import Comparison, Evaluation
from cybridge.analyses.revision import revise, revised_study
from cybridge.analyses.run import analyze, demo, module_study, network_study
from cybridge.analyses.study import Study, as_study
from cybridge.errors import InputError
from cybridge.options.analyses import ANALYSES

__all__ = [
    "Comparison",
    "Evaluation",
    "Study",
    "analyze",
    "as_study",
    "compare",
    "consensus",
    "demo",
    "enrich",
    "evaluate",
    "evaluated_study",
    "list_study",
    "module_study",
    "network_study",
    "perform",
    "project",
    "projected_study",
    "revise",
    "revised_study",
]


def perform(name: str, inputs: Mapping[str, Any], go: Go, options: Mapping[str, Any]) -> Study:
    """Run an analysis by its name in `ANALYSES`, as the command line and the service do."""
    analysis = ANALYSES[name]
    analysis.options.parse(options)  # So that an option can never stand in for a file.
    for needed in analysis.inputs:
        if needed.required and inputs.get(needed.name) is None:
            raise InputError(f"{name} needs its {needed.name}. {needed.help}")
    return globals()[analysis.function](**inputs, **({} if analysis.go == "unused" else {"go": go}), **options)
