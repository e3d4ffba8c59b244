"""Heat maps of the modules' eigengenes, against samples and against traits."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from cybridge.modules.trait_tests import UNSIGNED
from cybridge.report.plots.canvas import (
    INK,
    WIDE,
    colour_bar,
    column_room,
    heat_map,
    label_columns,
    label_rows,
    new_axes,
    room,
    shorten,
)
from cybridge.views import module_colour

MOST_MODULES, MOST_SUBMODULES, MOST_TRAITS, MOST_COLUMNS = 60, 30, 16, 1500


def module_traits(study: Any) -> Axes:
    return _trait_map(study, study.traits.associations, "module", MOST_MODULES)


def submodule_traits(study: Any) -> Axes:
    return _trait_map(study, study.traits.submodule_associations, "submodule", MOST_SUBMODULES)


def _trait_map(study: Any, table: pd.DataFrame, key: str, most: int) -> Axes:
    traits = _with_least_p(table, "trait", MOST_TRAITS)
    chosen = _with_least_p(table, key, most)
    rows = pd.Index(sorted(chosen, key=lambda one: (int(str(one).partition(".")[0]), str(one))))
    effects, p = (
        table.pivot(index=key, columns="trait", values=column).loc[rows, traits].astype(float)
        for column in ("effect", "p_adjusted")
    )
    names = [shorten(trait, 28) for trait in traits]
    axes = _module_rows(study, rows, width=0.6 * len(traits), bottom=column_room(names))
    colour_bar(axes, heat_map(axes, effects, "RdBu_r", -1, 1), "Correlation")
    if (unsigned := traits.isin(table["trait"][table["test"].isin(UNSIGNED)])).any():
        heat_map(axes, np.where(unsigned, effects, np.nan), "Greys", 0, 1.1)
    stars = np.less.outer(p.to_numpy(), [0.05, 0.01, 0.001]).sum(axis=2)
    for row, column in np.argwhere(stars):
        effect = effects.iat[row, column]
        text, colour = f"{effect:.2f}{'*' * stars[row, column]}", "white" if abs(effect) > 0.6 else INK
        axes.text(column, row, text, ha="center", va="center", size=7.5, color=colour)
    label_columns(axes, names)
    return axes


def _with_least_p(table: pd.DataFrame, key: str, most: int) -> pd.Index:
    best = table.groupby(key, sort=False)["p"].min()
    return best.index[best.rank(method="first", na_option="bottom") <= most]


def eigengenes(study: Any) -> Axes:
    profiles = study.eigengenes.profiles.iloc[:, :MOST_MODULES]
    profiles = (profiles - profiles.mean()) / profiles.std()
    key = _sample_key(study)
    if key is not None:
        key = key.reindex(profiles.index).sort_values(kind="stable")
        profiles = profiles.loc[key.index]
    step = -(-len(profiles) // MOST_COLUMNS)
    axes = _module_rows(study, profiles.columns, width=min(6.5, 0.3 * len(profiles)), bottom=0.5)
    shades = heat_map(axes, profiles.iloc[::step].T, "RdBu_r", -3, 3)
    shades.set_extent((0, len(profiles), profiles.shape[1] - 0.5, -0.5))
    colour_bar(axes, shades, "Standard deviations")
    axes.set(xticks=[], xlim=(0, len(profiles)), xlabel=f"{len(profiles):,} samples")
    if key is not None:
        _mark_levels(axes, key)
    return axes


def _module_rows(study: Any, modules: pd.Index, *, width: float, bottom: float) -> Axes:
    """Axes of up to this width, with a named row for each module."""
    names = study.modules.table["name"].reindex(modules.astype(str)).fillna("")
    labels = [f"{shorten(name, 44)} · {module}" if name else str(module) for module, name in names.items()]
    left = room(labels) + 0.1
    height = max(1.3, 0.2 * len(labels)) + bottom + 0.1
    axes = new_axes(min(WIDE, left + width + 0.9), height, left=left, right=0.9, bottom=bottom, top=0.1)
    label_rows(axes, labels, [module_colour(int(module.partition(".")[0])) for module in names.index])
    return axes


def _sample_key(study: Any) -> pd.Series | None:
    """What to sort the samples by: their condition, or else the column of the sample sheet with the least p."""
    if study.comparison:
        return study.comparison.groups.rename("condition")
    if study.traits is None or study.samples is None or study.traits.associations.empty:
        return None
    trait = study.traits.associations.sort_values("p")["trait"].iloc[0]
    columns = [
        column
        for column in study.samples
        if trait == column or trait.startswith((f"{column}=", f"{column} x ", f"hazard ({column})"))
    ]
    return study.samples[max(columns, key=len)] if columns else None


def _mark_levels(axes: Axes, key: pd.Series) -> None:
    """Name the runs of equal values in `key` that are wide enough, and rule lines between them."""
    sizes = key.value_counts(sort=False).sort_index()
    ends = sizes.cumsum()
    if len(sizes) <= 24:
        axes.vlines(ends[ends < len(key)], 0, 1, color="white", linewidth=2, transform=axes.get_xaxis_transform())
        inches = axes.bbox.width / axes.figure.dpi / len(key)
        names = [shorten(f"{level:g}" if isinstance(level, float) else level, 24) for level in sizes.index]
        fits = [size * inches > room([name]) - 0.2 for name, size in zip(names, sizes, strict=True)]
        axes.set_xticks((ends - sizes / 2)[fits], np.array(names)[fits])
        axes.tick_params(length=0)
    axes.set_xlabel(f"{len(key):,} samples, by {shorten(key.name)}")
