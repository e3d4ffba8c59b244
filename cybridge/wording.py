"""Small pieces of messages.

A message names an option in backticks, as Python takes it: `subject`, or `transpose=True`. The command line and the
service's page each respell that in their own way.
"""

import ast
import re
import shlex
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, SupportsInt

_OPTION = re.compile(r"`([a-z][a-z_]*)(?:=([^`]+))?`")


def plural(number: SupportsInt, noun: str) -> str:
    return noun if number == 1 else f"{noun}s"


def count(number: SupportsInt, noun: str) -> str:
    return f"{int(number):,} {plural(number, noun)}"


def shown(text: object) -> str:
    """A user's text, short and on one line."""
    plain = "".join(letter if letter.isprintable() else " " for letter in str(text)[:61])
    return plain if len(plain) <= 60 else f"{plain[:57]}..."


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few items, and how many follow."""
    items = list(items)
    first = ", ".join(shown(item) for item in items[:most])
    return first if len(items) <= most else f"{first} and {len(items) - most:,} more"


def setting(name: str, value: object) -> str:
    """An option with a value that comes from the user's data."""
    return "`{}={}`".format(name, repr(value).replace("`", r"\x60"))


def respell(message: str, spell: Callable[[str, Any], str]) -> str:
    """The message with each option written by `spell`, from its name and its value or None."""

    def replace(found: re.Match[str]) -> str:
        with suppress(ValueError, SyntaxError):  # The backticks were part of the user's own text.
            return spell(found[1], ast.literal_eval(found[2] or "None"))
        return found[0]

    return _OPTION.sub(replace, message)


def flag(name: str, value: Any = None) -> str:
    """An option as it is typed on the command line."""
    words = [] if value is None or isinstance(value, bool) else value if isinstance(value, list) else [value]
    return shlex.join([f"--{'no-' * (value is False)}{name.replace('_', '-')}", *map(str, words)])


def share(value: float) -> str:
    return "under 0.1%" if value < 0.001 else f"{value:.1%}"
