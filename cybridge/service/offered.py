"""The analyses as the service offers them: with the command line's options, less those that are the operator's."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import Any, Literal

from cybridge.errors import InputError
from cybridge.genesets import ORGANISMS
from cybridge.options.analyses import ANALYSES, Analysis, Input
from cybridge.options.base import Options, option, options
from cybridge.options.cytoscape import PushOptions
from cybridge.options.go import GoFileOptions
from cybridge.options.service import ServeOptions

EVALUATE = Analysis(
    "Topology, precision and recall against a reference network, and the quality of modules.",
    Options,
    (
        Input("reference", "Reference edge list: GeneMANIA, STRING, BioGRID, YeastNet, SIF or two columns."),
        Input("labels", "Module labels made by another tool, to score in place of cybridge's own."),
    ),
)
JOBS = {**ANALYSES, "evaluate": EVALUATE}
OPERATORS_OWN = (*ServeOptions.names(), "refresh_go", "jupyter_bridge")


@options
class GoChoice(GoFileOptions):
    organism: Literal[tuple(ORGANISMS)] | None = option(  # type: ignore[valid-type]
        None, "The organism whose GO annotations to use. Those of the service itself if left out."
    )


def _for_requests(*groups: type[Options]) -> type[Options]:
    fields = {
        one.name: (one.name, one.type, dataclasses.field(default=one.default, metadata=one.metadata))
        for group in groups
        for one in dataclasses.fields(group)
        if one.name not in OPERATORS_OWN
    }
    return dataclasses.make_dataclass("Request", list(fields.values()), bases=(Options,), frozen=True, kw_only=True)


JOB_OPTIONS = {name: _for_requests(one.options, GoChoice if one.uses_go else Options) for name, one in JOBS.items()}
PUSH_OPTIONS = _for_requests(PushOptions)


def checked(group: type[Options], values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that a request sets, each converted to its type."""
    for name in values:
        if name in OPERATORS_OWN:
            raise InputError(f"A request cannot set {name!r}. The operator does, when starting the service.")
    return only(group.parse(values).as_dict(), values)


def job_options(analysis: str, values: Mapping[str, Any]) -> dict[str, Any]:
    chosen = checked(JOB_OPTIONS[analysis], values)
    for group in (JOBS[analysis].options, GoChoice):  # they have rules beyond each option's type and range
        group.parse(only(chosen, group.names()))
    return chosen


def only(values: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in names}
