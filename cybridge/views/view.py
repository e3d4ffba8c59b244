"""A network that is ready to be drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.views.layout import Layout
from cybridge.views.style import Discrete, Element, Style
from cybridge.wording import count

MOST_EDGES = 20_000
MOST_SLICES = 16  # all that Cytoscape.js and Cytoscape Web draw


@dataclass(frozen=True)
class Region:
    """The disc behind a module or a term group, and the lines of the caption above it.

    A disc of `depth` 1 lies within one of depth 0.
    """

    x: float
    y: float
    radius: float
    colour: str
    caption: tuple[str, ...] = ()
    font: int = 0
    depth: int = 0

    @classmethod
    def all(cls, layout: Layout, colours: Sequence[str]) -> tuple["Region", ...]:
        return tuple(
            cls(round(centre.real, 1), round(centre.imag, 1), round(radius, 1), colour, caption, font, depth)
            for centre, radius, colour, caption, font, depth in zip(
                layout.centres.tolist(),
                layout.radii.tolist(),
                colours,
                layout.captions,
                layout.fonts.tolist(),
                layout.depths.tolist(),
                strict=True,
            )
        )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class View:
    """Nodes with positions, edges, and the styles that suit them.

    `key` tells the views of a study apart. `nodes` is indexed by gene, term or module, and `edges` names its `source`
    and `target` by that index. `styles` starts with the one in use. `names` gives the legend's words for a column's
    values, `attributes` the figures of the network as a whole, and `note` what was left out.
    """

    key: str
    title: str
    study: str
    nodes: pd.DataFrame
    edges: pd.DataFrame
    styles: tuple[Style, ...]
    regions: tuple[Region, ...] = ()
    names: Mapping[str, Mapping[Any, str]] = field(default_factory=dict)
    attributes: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""

    @property
    def style(self) -> Style:
        return self.styles[0]

    def table(self, element: Element) -> pd.DataFrame:
        return self.nodes if element == "node" else self.edges

    def styled(self, name: str | None) -> "View":
        """The same view with another of its styles in use."""
        names = [style.name for style in self.styles]
        if name is not None and name not in names:
            raise InputError(f"This view has no style {name!r}. Choose from: {', '.join(names)}.")
        return replace(self, styles=tuple(sorted(self.styles, key=lambda style: style.name != name)))

    def fit(self, style: Style) -> Style:
        """`style` without the rules for columns and values that this view lacks."""
        fitted: dict[str, Any] = {"node": {}, "edge": {}}
        for element in ("node", "edge"):
            table = self.table(element)
            for name, default, rule in style.settings(element):
                if isinstance(rule, Discrete) and rule.column in table:
                    present = set(table[rule.column].dropna().unique())
                    values = {cell: value for cell, value in rule.values.items() if cell in present}
                    rule = replace(rule, values=values) if values else None
                fitted[element][name] = (
                    rule if rule and rule.column in table and table[rule.column].count() else default
                )
        return replace(style, **fitted)

    def largest_slices(self, style: Style) -> list[dict[str, float]]:
        """For each node, the shares of its pie by column: the largest `MOST_SLICES`, and none that is empty."""
        columns, slices = list(style.pies), []
        for shares in self.nodes[columns].to_numpy(float):
            largest = np.argsort(-shares, kind="stable")[: min(MOST_SLICES, np.count_nonzero(shares))]
            slices.append({columns[place]: float(shares[place] / shares[largest].sum()) for place in largest})
        return slices

    def size(self) -> str:
        return f"{count(len(self.nodes), 'node')}, {count(len(self.edges), 'edge')}"

    def __repr__(self) -> str:
        return f"<View {self.title!r}: {self.size()}>"


def thinned(table: pd.DataFrame, rank: pd.Series, most: int, what: str, rule: str) -> tuple[pd.DataFrame, str]:
    """The `most` rows of highest rank, and a sentence that says so if any were left out."""
    if len(table) <= most:
        return table, ""
    kept = np.sort(np.argsort(-rank.to_numpy(float), kind="stable")[:most])
    return table.iloc[kept], f"Thinned to {most:,} of {len(table):,} {what}: {rule}."
