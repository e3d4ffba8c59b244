"""Command-line flags, made from the options' declarations."""

import argparse
import types
import typing
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from cybridge.options.base import TOPICS, Options
from cybridge.options.cytoscape import name_or_file
from cybridge.wording import flag


def add_options(parser: argparse.ArgumentParser, *groups: type[Options]) -> None:
    """Add a flag for each option, under its topic. `Options.parse` checks the text."""
    topics = [group.by_topic() for group in groups]
    for topic in TOPICS:
        fields = [field for own in topics for field in own.get(topic, ())]
        section = parser.add_argument_group(topic) if fields else parser
        for field in fields:
            described = field.metadata["description"].replace("%", "%%")
            if field.default is not None and field.default is not False and field.default != ():
                shown = " ".join(field.default) if isinstance(field.default, tuple) else field.default
                described += f" (default: {shown})"
            section.add_argument(flag(field.name), help=described, **_form(field.type))


def given_options(given: Mapping[str, Any], group: type[Options]) -> dict[str, Any]:
    """Those options of `group` that were typed."""
    return {name: given[name] for name in group.names() if name in given}


def _form(kind: Any) -> dict[str, Any]:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if parts == (str, Path):
        return {"metavar": "NAME_OR_FILE", "type": name_or_file}
    if origin in (types.UnionType, typing.Union):
        return _form(parts[0])
    if origin is tuple:
        return _form(parts[0]) | {"nargs": "+", "action": "extend"}
    if origin is Literal:
        return {"metavar": f"{{{','.join(parts)}}}"}
    if kind is bool:
        return {"action": argparse.BooleanOptionalAction}
    return {"metavar": {int: "N", float: "X", str: "TEXT"}[kind]}
