"""Write cybridge/options/keywords.py from the options' declarations: python scripts/make_keywords.py"""

import dataclasses
import re
from pathlib import Path

from cybridge.options.base import Options
from cybridge.options.cytoscape import AttachOptions, PushOptions
from cybridge.options.follow_up import ProjectOptions, ReviseOptions
from cybridge.options.go import GoFileOptions
from cybridge.options.plots import PlotOptions
from cybridge.options.study import CompareOptions

FILE = Path(__file__).resolve().parents[1] / "cybridge" / "options" / "keywords.py"
TAKEN_BY_FUNCTIONS = (
    CompareOptions,
    ReviseOptions,
    ProjectOptions,
    GoFileOptions,
    PushOptions,
    AttachOptions,
    PlotOptions,
)
HEAD = '''"""The options as editors and type checkers see them. `scripts/make_keywords.py` writes this file."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, TypedDict


# fmt: off'''


def name_of(group):
    return "TypedDict" if group is Options else group.__name__.replace("Options", "Keywords")


def annotation(kind):
    text = kind.__name__ if kind in (int, float, str, bool) else str(kind).replace("typing.", "")
    text = re.sub(r"Optional\[(.*)]", r"\1 | None", text).replace("'", '"')
    text = re.sub(r"tuple\[str \| [\w.]*Path, \.\.\.]", "Path | Iterable[str | Path]", text)
    return text.replace("tuple[str, ...]", "Sequence[str]")


def source() -> str:
    groups = dict.fromkeys(one for taken in TAKEN_BY_FUNCTIONS for one in reversed(taken.__mro__[:-2]))
    lines = [HEAD]
    for group in groups:
        own = [
            f"    {one.name}: {annotation(one.type)}" for one in dataclasses.fields(group) if one.name in vars(group)
        ]
        head = f"class {name_of(group)}({', '.join(map(name_of, group.__bases__))}, total=False):"
        head = head if len(head) <= 116 else head.replace("(", "(\n    ", 1).replace("):", "\n):")
        lines += [head, *own] if own else [f"{head} ..."]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FILE.write_text(source(), "utf-8")
