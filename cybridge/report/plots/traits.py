"""Heat maps of the modules' eigengenes, against samples and against traits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cybridge.modules.result import lineage
from cybridge.modules.trait_tests import UNSIGNED
from cybridge.report.plots.canvas import WIDE, Place
from cybridge.report.plots.cells import heat_map, sample_heat_map
from cybridge.report.plots.keys import BLUE_TO_RED, GREYS, Group, Scale, draw_key
from cybridge.report.plots.labels import Rows, grid_axes
from cybridge.report.plots.lettering import (
    TINY,
    number,
    width_of,
)
from cybridge.report.plots.marks import (
    INK,
    WHITE,
)
from cybridge.report.profiles import FIGURE, Profiles
from cybridge.views import module_colour
from cybridge.wording import count

MOST_MODULES, MOST_SUBMODULES, MOST_TRAITS = 50, 30, 16
MOST_CELLS = 6000
STARS = (0.05, 0.01, 0.001)


def module_traits(study: Any) -> Place:
    return _trait_map(study, study.traits.associations, "module", MOST_MODULES)


def submodule_traits(study: Any) -> Place:
    return _trait_map(study, study.traits.submodule_associations, "submodule", MOST_SUBMODULES)


def _trait_map(study: Any, table: pd.DataFrame, key: str, most: int) -> Place:
    traits = _with_least_p(table, "trait", MOST_TRAITS)
    rows = sorted(_with_least_p(table, key, most), key=lambda one: (int(lineage(one)[0]), str(one)))
    effects, p = (
        table.pivot(index=key, columns="trait", values=column).loc[rows, traits].to_numpy(float)
        for column in ("effect", "p_adjusted")
    )
    names, colours = _row_names(study, rows)
    place, axes = grid_axes(names, list(traits), 0.7, row_colours=colours)
    unsigned = traits.isin(table["trait"][table["test"].isin(UNSIGNED)])
    scales = {
        "Correlation": (Scale(BLUE_TO_RED, -1, 1), ~unsigned),
        "Without a direction": (Scale(GREYS, 0, 1), unsigned),
    }
    keys: list[Group] = []
    for title, (scale, own) in scales.items():
        if own.any():
            heat_map(axes, np.where(own, effects, np.nan), scale)
            keys.append((title, scale))
    stars = np.less.outer(p, STARS).sum(axis=2)
    roomy = axes.x.length / len(traits) > width_of("\N{MINUS SIGN}0.00***", TINY)
    dark = np.abs(effects) > np.where(unsigned, 0.75, 0.6)
    for colour, own in ((WHITE, dark), (INK, ~dark)):
        row, column = np.nonzero(own & (stars > 0))
        texts = [number(effects[at], ".2f") * int(roomy) + "*" * stars[at] for at in zip(row, column, strict=True)]
        axes.write(column + 1j * (row + 0.15 * (not roomy)), texts, size=TINY, colour=colour)
    draw_key(place, *keys)
    thresholds = ", ".join(f"{'*' * many} under {level}" for many, level in enumerate(STARS, 1))
    parts = ((len(rows), table[key].nunique(), f"{key}s"), (len(traits), table["trait"].nunique(), "traits"))
    chosen = " and ".join(f"{shown} of {every:,} {noun}" for shown, every, noun in parts if shown < every)
    place.paragraph(f"Adjusted p: {thresholds}." + f" The {chosen} with the least p are drawn." * bool(chosen))
    return place


def _with_least_p(table: pd.DataFrame, key: str, most: int) -> pd.Index:
    best = table.groupby(key, sort=False)["p"].min()
    return best.index[best.rank(method="first", na_option="bottom") <= most]


def eigengenes(study: Any, by: Sequence[str] = ()) -> Place:
    every, place = study.eigengenes.profiles, Place.new(WIDE)
    drawn = every.loc[:, every.columns.isin(study.module_table["size"].nlargest(MOST_MODULES).index)]
    profiles = Profiles(study, replace(FIGURE, columns=min(MOST_CELLS // drawn.shape[1], FIGURE.columns)))
    columns, bars = profiles.layout(profiles.charts.chart(by) if by else profiles.charts.usual())
    names, colours = _row_names(study, drawn.columns)
    values = columns.means(drawn.to_numpy().T) * np.sqrt(len(drawn) - 1)
    some = f"the {len(values)} largest of " * (len(values) < every.shape[1])
    about = f"The eigengenes of {some}{count(every.shape[1], 'module')}"
    sample_heat_map(place, values, Rows(names, 3.2, colours), columns, bars, profiles.charts.samples, about)
    return place


def _row_names(study: Any, modules: Sequence[int | str]) -> tuple[list[str], list[str]]:
    """For the rows of a plot: each one's name before its id, and the colour of its module."""
    names = study.modules.table["name"].reindex([str(one) for one in modules]).fillna("")
    texts = [f"{name} · {one}" if name else str(one) for one, name in names.items()]
    return texts, [module_colour(int(lineage(one)[0])) for one in modules]
