"""Write docs/options.md from the options' declarations: python scripts/make_reference.py"""

import argparse
from collections import Counter
from pathlib import Path

from cybridge.cli import build_parser
from cybridge.options.base import TOPICS

PAGE = Path(__file__).resolve().parents[1] / "docs" / "options.md"
INTRODUCTION = """\
<!-- Written by scripts/make_reference.py. Edit the declarations in cybridge/options/ instead. -->
# Options

Most studies need only `-o`, `--organism` and `--samples`. `cybridge COMMAND --help` lists the options of one
[command](commands.md).

- An option has one name everywhere: `--min-module-size` is `min_module_size` in Python, in the service's API and in
  `manifest.json`.
- A switch such as `--log` has its opposite, `--no-log`.
- An option shown with `...` takes all the words up to the next option, so put it after the matrix.
"""
OUTPUT = "output"


def reference() -> str:
    commands = next(one for one in build_parser()._actions if isinstance(one, argparse._SubParsersAction)).choices
    sections: dict[str, dict[tuple[str, str], list[str]]] = {title: {} for title in ("input files", OUTPUT, *TOPICS)}
    for name, parser in commands.items():
        for group in parser._action_groups[1:]:
            rows = sections[OUTPUT if group is parser._optionals else group.title]
            for action in (one for one in group._group_actions if one.dest != "help"):
                flag = next(one for one in action.option_strings if one.startswith("--"))
                flags = ", ".join(action.option_strings[: action.option_strings.index(flag) + 1])
                usage = " ".join(filter(None, [flags, action.metavar])) + "..." * (action.nargs == "+")
                rows.setdefault((usage, action.help.replace("%%", "%")), []).append(name)
    return "\n".join([INTRODUCTION, *(_section(title, rows, len(commands)) for title, rows in sections.items())])


def _section(title: str, rows: dict[tuple[str, str], list[str]], commands: int) -> str:
    """The commands that take most of its options are named once, above the table."""

    def takers(names: list[str]) -> str:
        return "For every command." if len(names) == commands else f"For {', '.join(f'`{one}`' for one in names)}."

    usual, times = Counter(map(takers, rows.values())).most_common(1)[0]
    lines = [f"## {title[0].upper()}{title[1:]}\n"]
    if 2 * times > len(rows):
        lines.append(f"{usual}\n" if times == len(rows) else f"{usual[:-1]}, unless a row names others.\n")
    else:
        usual = ""
    lines += ["| Option | Meaning |", "|---|---|"]
    first = [usage.split()[0] for usage, _ in rows]
    for (usage, about), names in sorted(rows.items(), key=lambda row: first.index(row[0][0].split()[0])):
        lines.append(f"| `{usage}` | {about}{'' if takers(names) == usual else f' {takers(names)}'} |")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
