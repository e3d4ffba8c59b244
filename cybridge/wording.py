"""Small pieces of messages."""

from collections.abc import Iterable
from typing import SupportsInt


def count(number: SupportsInt, noun: str) -> str:
    return f"{int(number):,} {noun}{'' if number == 1 else 's'}"


def shown(text: object) -> str:
    """A user's text, short and on one line."""
    plain = "".join(letter if letter.isprintable() else " " for letter in str(text)[:61])
    return plain if len(plain) <= 60 else f"{plain[:57]}..."


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few items, and how many follow."""
    items = list(items)
    first = ", ".join(shown(item) for item in items[:most])
    return first if len(items) <= most else f"{first} and {len(items) - most:,} more"
