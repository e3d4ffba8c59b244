"""What a style is made of, and what each kind of Cytoscape calls its parts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Element = Literal["node", "edge"]


class Names(NamedTuple):
    cx2: tuple[str, ...]
    desktop: str
    js: tuple[str, ...]


def _same(name: str, js: str) -> Names:
    return Names((name,), name, (js,))


PROPERTIES: dict[Element, dict[str, Names]] = {
    "node": {
        "colour": Names(("NODE_BACKGROUND_COLOR",), "NODE_FILL_COLOR", ("background-color",)),
        "opacity": Names(("NODE_BACKGROUND_OPACITY",), "NODE_TRANSPARENCY", ("background-opacity",)),
        "size": Names(("NODE_WIDTH", "NODE_HEIGHT"), "NODE_SIZE", ("width", "height")),
        "shape": _same("NODE_SHAPE", "shape"),
        "border_colour": Names(("NODE_BORDER_COLOR",), "NODE_BORDER_PAINT", ("border-color",)),
        "border_width": _same("NODE_BORDER_WIDTH", "border-width"),
        "label": _same("NODE_LABEL", "label"),
        "label_colour": _same("NODE_LABEL_COLOR", "color"),
        "label_size": _same("NODE_LABEL_FONT_SIZE", "font-size"),
        "label_width": Names(("NODE_LABEL_MAX_WIDTH",), "NODE_LABEL_WIDTH", ("text-max-width",)),
        "label_side": _same("NODE_LABEL_POSITION", "text-valign"),
        "pie_size": Names(("NODE_CUSTOMGRAPHICS_SIZE_1",), "NODE_CUSTOMGRAPHICS_SIZE_1", ()),
        "layer": _same("NODE_Z_LOCATION", "z-index"),
    },
    "edge": {
        "colour": Names(("EDGE_LINE_COLOR",), "EDGE_STROKE_UNSELECTED_PAINT", ("line-color",)),
        "opacity": Names(("EDGE_OPACITY",), "EDGE_TRANSPARENCY", ("line-opacity",)),
        "width": _same("EDGE_WIDTH", "width"),
        "shape": Names(("EDGE_LINE_STYLE",), "EDGE_LINE_TYPE", ("line-style",)),
    },
}


@dataclass(frozen=True)
class Rule:
    """A property that follows `column`, whose CX2 type is `type`. Where the cell is empty, `default` holds."""

    column: str
    type: str
    default: Any


@dataclass(frozen=True)
class Passthrough(Rule):
    """The cell itself."""


@dataclass(frozen=True)
class Discrete(Rule):
    """A value for each kind of cell."""

    values: Mapping[Any, Any]


@dataclass(frozen=True)
class Continuous(Rule):
    """Straight lines between `points` of (cell, value), and level beyond the first and last."""

    points: Sequence[tuple[float, Any]]


def numbered(column: str, default: str, colour: Callable[[int], str], last: int) -> Discrete:
    return Discrete(column, "integer", default, {number: colour(number) for number in range(1, last + 1)})


@dataclass(frozen=True)
class Style:
    """A look for a view.

    `node` and `edge` give a value or a `Rule` for each of PROPERTIES. The legend explains the `legend` columns and ends
    with `captions`. `pies` gives a colour for each column that makes a slice.
    """

    name: str
    node: Mapping[str, Any]
    edge: Mapping[str, Any]
    legend: Sequence[tuple[Element, str]]
    captions: Sequence[str] = ()
    pies: Mapping[str, str] = field(default_factory=dict)

    def settings(self, element: Element) -> Iterator[tuple[str, Any, Rule | None]]:
        """Each property of nodes or of edges, with its default and its rule, if it has one."""
        for name, setting in getattr(self, element).items():
            yield (name, setting.default, setting) if isinstance(setting, Rule) else (name, setting, None)
