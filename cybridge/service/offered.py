"""The analyses as the service offers them: with the command line's options, less those that are the operator's."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import Any, Literal

from cybridge.errors import InputError
from cybridge.genesets import ORGANISMS
from cybridge.genesets.organisms import MODEL_ORGANISMS, organism_named
from cybridge.genesets.pathways import DOWNLOADS
from cybridge.options.analyses import ANALYSES, GO_FILES, Input
from cybridge.options.base import Options, option, options
from cybridge.options.cytoscape import PushOptions
from cybridge.options.go import GoFileOptions
from cybridge.options.plots import PlotOptions
from cybridge.options.service import ServeOptions

JOBS = {name: analysis for name, analysis in ANALYSES.items() if analysis.inputs}
FROM_FILES = [name for name, analysis in JOBS.items() if not analysis.follows_up]
FOLLOW_UPS = [name for name, analysis in JOBS.items() if analysis.follows_up]
GO_INPUTS = [one.name for one in GO_FILES]
OPERATORS_OWN = (*ServeOptions.names(), "refresh_go", "jupyter_bridge")
_ORGANISMS = (*MODEL_ORGANISMS, *sorted(ORGANISMS.keys() - MODEL_ORGANISMS, key=str.lower))


@options
class GoChoice(GoFileOptions):
    topic = "Gene Ontology"

    organism: Literal[_ORGANISMS] | None = option(  # type: ignore[valid-type]
        None, "The organism whose GO annotations to use. Default: those that the service was started with."
    )
    pathways: tuple[str, ...] = option((), "Collections to download for the organism and test: reactome, wikipathways.")

    def check(self) -> None:
        if unknown := [name for name in self.pathways if name.lower() not in DOWNLOADS]:
            raise ValueError(f"The option `pathways` cannot be {unknown[0][:60]!r}. Give {' or '.join(DOWNLOADS)}.")


@options
class GeneNames(Options):
    """In place of the option that may also name a file: a request's text is never a path on the server."""

    topic = "Cytoscape"

    gene: tuple[str, ...] | None = option((), "Show these genes, by id or symbol, with their neighbours and modules.")


def _for_requests(*groups: type[Options]) -> type[Options]:
    fields = {
        one.name: (one.name, one.type, dataclasses.field(default=one.default, metadata=one.metadata))
        for group in groups
        for one in dataclasses.fields(group)
        if one.name not in OPERATORS_OWN
    }
    return dataclasses.make_dataclass("Request", list(fields.values()), bases=(Options,), frozen=True, kw_only=True)


JOB_OPTIONS = {
    name: _for_requests(one.options, Options if one.go == "unused" else GoChoice) for name, one in JOBS.items()
}
PUSH_OPTIONS = _for_requests(PushOptions, GeneNames)
FIGURE_OPTIONS = _for_requests(PlotOptions, GeneNames)


def uploaded_inputs(analysis: str) -> list[Input]:
    """The inputs that a request sends. A saved result is named by its job instead."""
    own = [one for one in JOBS[analysis].inputs if not one.saved]
    return own if JOBS[analysis].go == "unused" else [*own, *GO_FILES]


def uses_go(analysis: str, given: Collection[str]) -> bool:
    """Whether the analysis takes a GO, if the request gives the options and inputs with these names."""
    asked = any(name in given for name in (*GoChoice.names(), *GO_INPUTS))
    return {"unused": False, "asked": asked}.get(JOBS[analysis].go, True)


def checked(group: type[Options], values: Mapping[str, Any]) -> dict[str, Any]:
    """The options that a request sets, each converted to its type."""
    for name in values:
        if name in OPERATORS_OWN:
            raise InputError(f"A request cannot set {name!r}. The operator does, when starting the service.")
    return only(group.parse(values).as_dict(), values)


def job_options(analysis: str, values: Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(values.get("organism"), str) and "organism" in JOB_OPTIONS[analysis].names():
        values = {**values, "organism": organism_named(values["organism"]).name}
    chosen = checked(JOB_OPTIONS[analysis], values)
    for group in (JOBS[analysis].options, GoChoice):  # they have rules beyond each option's type and range
        group.parse(only(chosen, group.names()))
    return chosen


def only(values: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in names}
