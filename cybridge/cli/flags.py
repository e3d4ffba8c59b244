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

# What help calls the value of an option, where its type says too little.
_VALUES = {
    "COLUMN": ("by", "subject", "traits", "time", "survival", "adjust", "id_column", "skip_columns", "keep_columns"),
    "ID": ("module", "split"),
    "ID+ID": ("merge",),
    "ID=NAME": ("rename",),
    "NAME": ("organism", "conditions", "sheet", "layer"),
    "SIZE": ("memory",),
    "URL": ("cytoscape_url", "scheduler", "public_url", "cytoscape_web"),
}
_METAVARS: dict[str, dict[str, Any]] = {name: {"metavar": word} for word, names in _VALUES.items() for name in names}


def add_options(parser: argparse.ArgumentParser, *groups: type[Options]) -> None:
    """Add a flag for each option, under its topic. `Options.parse` checks the text."""
    topics = [group.by_topic() for group in groups]
    for topic in TOPICS:
        fields = [field for own in topics for field in own.get(topic, ())]
        section = parser.add_argument_group(topic) if fields else parser
        for field in fields:
            described = field.metadata["description"].replace("%", "%%")
            if field.default is not None and field.default is not False and field.default not in ((), "default"):
                described += f" Default: {_shown(field.default)}."
            section.add_argument(flag(field.name), help=described, **_form(field.type) | _METAVARS.get(field.name, {}))


def given_options(given: Mapping[str, Any], group: type[Options]) -> dict[str, Any]:
    """Those options of `group` that were typed."""
    return {name: given[name] for name in group.names() if name in given}


def _shown(default: object) -> str:
    return "on" if default is True else " ".join(default) if isinstance(default, tuple) else str(default)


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
