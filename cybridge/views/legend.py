"""The legend of a view, read off its style so that the two cannot disagree."""

from typing import Any

from cybridge.views.colours import GREY, NEGATIVE, POSITIVE
from cybridge.views.style import Continuous, Discrete, Element, Style
from cybridge.views.styles import WORDS
from cybridge.views.view import View


def legend(view: View, style: Style | None = None) -> list[dict[str, Any]]:
    """Entries with a `label`, a `colour` and a `shape`.

    The shape is a node's (with its `border` colour), a line's (line, dashed, dotted), or "text" for a bare caption. An
    entry that stands for a module or a term group carries its number under `module` or `group`.
    """
    style = style or view.style
    modules = view.names.get("slice_modules", {})
    entries = [
        {"label": view.names["slices"][column], "colour": colour, "shape": "ellipse", "border": colour}
        | ({"module": int(modules[column])} if column in modules else {})
        for column, colour in style.pies.items()
    ]
    for element, column in style.legend:
        if column in view.table(element):
            entries += _explain(view, style, element, column)
    return entries + [{"label": caption, "colour": GREY, "shape": "text"} for caption in style.captions]


def _explain(view: View, style: Style, element: Element, column: str) -> list[dict[str, Any]]:
    settings = {name: (default, rule) for name, default, rule in style.settings(element)}
    scale = settings["colour"][1]
    if isinstance(scale, Continuous) and scale.column == column:
        return [
            {
                "label": f"{column.replace('_', ' ')} {cell:+.3g}",
                "colour": colour,
                "shape": "ellipse",
                "border": POSITIVE,
            }
            for cell, colour in reversed(scale.points)
        ]

    def look(name: str, cell: Any) -> Any:
        default, rule = settings[name]
        return rule.values.get(cell, default) if isinstance(rule, Discrete) and rule.column == column else default

    cells = view.table(element)[column]
    present = set(cells.dropna().unique())
    entries = []
    for cell, label in {**WORDS, **view.names}.get(column, {}).items():
        if cell in present or (cell is None and cells.hasnans):
            entry = {"label": label, "colour": look("colour", cell), "shape": look("shape", cell)}
            if element == "node":
                entry["border"] = look("border_colour", cell)
            elif entry["shape"] == "solid":
                entry["shape"] = "line"
            elif column == "line" and cell == "negative":
                entry["colour"] = NEGATIVE
            entries.append(entry | {column: cell} if isinstance(cell, int) else entry)
    return entries
