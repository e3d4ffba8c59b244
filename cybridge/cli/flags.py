"""Command-line flags, made from the options' declarations."""

import argparse
import dataclasses
import types
import typing
from collections.abc import Mapping
from typing import Any, Literal

from cybridge.options.base import Options
from cybridge.wording import flag

# By the class that declares an option, or else by its module.
HEADINGS = {
    "ReadOptions": "reading the matrix",
    "PrepareOptions": "preparation (each switch is on under 'default' and off under 'paper')",
    "TermOptions": "GO terms and their groups",
    "ContrastOptions": "comparison",
    "base": "general",
    "cytoscape": "Cytoscape",
    "go": "Gene Ontology",
    "modules": "modules",
    "network": "network",
    "service": "service",
    "study": "study",
}


def add_options(parser: argparse.ArgumentParser, group: type[Options]) -> None:
    """Add a flag for each option, under its heading. `Options.parse` checks the text."""
    sections: dict[str, Any] = {}
    for field in dataclasses.fields(group):
        home = next(cls for cls in reversed(group.__mro__) if field.name in vars(cls))
        heading = HEADINGS.get(home.__name__) or HEADINGS[home.__module__.rpartition(".")[2]]
        if heading not in sections:
            sections[heading] = parser.add_argument_group(heading)
        described = field.metadata["description"].replace("%", "%%")
        if field.default is not None and field.default is not False and field.default != ():
            shown = " ".join(field.default) if isinstance(field.default, tuple) else field.default
            described += f" (default: {shown})"
        sections[heading].add_argument(flag(field.name), help=described, **_form(field.type))


def given_options(given: Mapping[str, Any], group: type[Options]) -> dict[str, Any]:
    """Those options of `group` that were typed."""
    return {name: given[name] for name in group.names() if name in given}


def _form(kind: Any) -> dict[str, Any]:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return _form(parts[0])
    if origin is tuple:
        return _form(parts[0]) | {"nargs": "+", "action": "extend"}
    if origin is Literal:
        return {"metavar": f"{{{','.join(parts)}}}"}
    if kind is bool:
        return {"action": argparse.BooleanOptionalAction}
    return {"metavar": {int: "N", float: "X", str: "TEXT"}[kind]}
