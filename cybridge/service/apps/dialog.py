"""An app's dialog: its controls, the values that come back from them, and advice in their words."""

import ast
import csv
import difflib
import io
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from cybridge.errors import InputError
from cybridge.options.analyses import ANALYSES, GO_FILES
from cybridge.service.fields import when_set
from cybridge.wording import respell, shown

AUTO = "auto"
MORE = "More options"
_LABELS = {"nmi": "NMI", "k": "Number of modules", "samples": "Sample sheet"}
_MOST_BUTTONS = 2
_OF_THE_PAGE = {
    name for one in ANALYSES.values() for name in (*one.options.names(), *(file.name for file in one.inputs + GO_FILES))
}


@dataclass(frozen=True)
class Dialog:
    """`fields` has the JSON schema of every option. The `controls` have one each, and the others share a text field.

    Cytoscape Web's dialog cannot fold, and more than seven rows push Submit off a laptop's screen.
    """

    fields: Mapping[str, dict[str, Any]]
    controls: Collection[str]

    def parameters(self) -> list[dict[str, Any]]:
        parameters = [_parameter(name, self.fields[name]) for name in self.controls]
        if others := [label(name) for name in self.fields if name not in self.controls]:
            about = f"Write Name: value, with semicolons between settings. The names are: {', '.join(others)}."
            parameters.append({"displayName": MORE, "description": about, "type": "text", "defaultValue": ""})
        return parameters

    def read(self, parameters: Any) -> tuple[dict[str, Any], list[str]]:
        """The options that are set, by their names, and the labels that this dialog does not have."""
        if not isinstance(parameters, dict):
            raise InputError("'parameters' must be an object, with a value for each parameter's name.")
        names = {label(name): name for name in self.fields}
        given = {names[one]: value for one, value in parameters.items() if one in names}
        values = {}
        for name, value in (given | self._more(str(parameters.get(MORE) or ""))).items():
            value = value.strip() if isinstance(value, str) else value
            if value in (None, "") or (value == AUTO and self.fields[name]["default"] is None):
                continue
            if when_set(self.fields[name])["type"] == "array" and isinstance(value, str):
                parts = next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True))
                value = [part.strip() for part in parts if part.strip()]
            values[name] = value
        return values, [one for one in parameters if one not in (*names, MORE)]

    def _more(self, text: str) -> dict[str, str]:
        names, values = {label(name).casefold(): name for name in self.fields}, {}
        for entry in filter(str.strip, re.split(r";(?=[\w\s]+:|\s*$)", text)):
            written, colon, value = entry.partition(":")
            key = written.replace("_", " ").strip().casefold()
            if not (colon and key in names):
                close = difflib.get_close_matches(key, names, 1)
                hint = f" Did you mean {label(names[close[0]])}?" if close and colon else ""
                raise InputError(
                    f"'{MORE}' cannot be {shown(entry.strip())!r}.{hint} It takes a name, a colon and a value, with "
                    "semicolons between settings. Point at the field for the names."
                )
            values[names[key]] = value
        return values

    def worded(self, message: str) -> str:
        """The message with each option called by its control, and each value as that control takes it."""
        message = re.sub(r"\b([Pp])ass (?=`)", lambda found: "Use " if found[1] == "P" else "use ", message)
        message = re.sub(r"(?<=cannot be )[\[(]'.*?',?[\])](?=\. )", _as_typed_list, message)
        return respell(message.replace("The option `", "`").replace("The options `", "`"), self._spell)

    def _spell(self, name: str, value: Any) -> str:
        setting = label(name) if value is None else f"{label(name)}: {_as_typed(value)}"
        if name in self.controls:
            return f"'{label(name)}'" if value is None else f"'{_as_typed(value)}' in '{label(name)}'"
        if name in self.fields:
            return f"'{setting}' in '{MORE}'"
        return f"'{setting}' (on cybridge's page)" if name in _OF_THE_PAGE else name


def label(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def _as_typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, list | tuple):
        return str(value)
    cells = []
    for item in value:
        csv.writer(cell := io.StringIO(), lineterminator="").writerow([item])
        cells.append(cell.getvalue())
    return ", ".join(cells)


def _as_typed_list(found: re.Match[str]) -> str:
    try:
        return f"'{_as_typed(ast.literal_eval(found[0]))}'"
    except (ValueError, SyntaxError):
        return found[0]


def _parameter(name: str, field: dict[str, Any]) -> dict[str, Any]:
    """Every default is text. Web leaves drop-downs and column pickers blank, and radio buttons without `value`."""
    kind, default = when_set(field), field["default"]
    text = AUTO if default is None else _as_typed(default)
    description = field["description"]
    parameter = {"displayName": label(name), "description": description, "type": "text", "defaultValue": text}
    if kind["type"] == "boolean":
        return parameter | {"type": "checkBox", "defaultValue": str(default).lower()}
    if name == "organism":
        return parameter | {"description": f"{description} Such as human, mouse, yeast or a Latin name."}
    if len(kind.get("enum", ())) == _MOST_BUTTONS:
        return parameter | {"type": "radio", "valueList": kind["enum"], "value": text}
    return parameter
