"""Running an analysis by its name, as the command line and the service do."""

from collections.abc import Callable, Mapping
from typing import Any

from cybridge.analyses.comparison import compare
from cybridge.analyses.draft import Go
from cybridge.analyses.lists import list_study
from cybridge.analyses.run import analyze, module_study, network_study
from cybridge.analyses.study import Study
from cybridge.errors import InputError
from cybridge.options.analyses import ANALYSES

FUNCTIONS: dict[str, Callable[..., Study]] = {
    "run": analyze,
    "network": network_study,
    "modules": module_study,
    "enrich": list_study,
    "compare": compare,
}


def perform(name: str, inputs: Mapping[str, Any], go: Go, options: Mapping[str, Any]) -> Study:
    """Run the analysis `name` of `ANALYSES` on the files in `inputs`."""
    analysis = ANALYSES[name]
    analysis.options.parse(options)  # So that an option can never stand in for a file.
    for needed in analysis.inputs:
        if needed.required and inputs.get(needed.name) is None:
            raise InputError(f"{name} needs its {needed.name}. {needed.help}")
    return FUNCTIONS[name](**inputs, **({"go": go} if analysis.uses_go else {}), **options)
