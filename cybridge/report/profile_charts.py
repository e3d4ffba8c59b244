"""The ways to arrange a study's samples: by group, over time or along a measurement."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from cybridge.analyses import Study
from cybridge.errors import InputError
from cybridge.model import columns, id_text
from cybridge.views.colours import CONDITIONS, PALETTE, module_colour
from cybridge.wording import listed

MOST_GROUPS = 40
MOST_TIME_POINTS = 60


@dataclass(frozen=True, eq=False)
class Variable:
    """A column of the sample sheet, with a value for each sample, or NaN.

    If it has `levels`, each with one of the `colours`, a value is the place of the sample's level.
    """

    name: str
    values: np.ndarray
    levels: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    is_time: bool = False

    @property
    def places(self) -> np.ndarray:
        """The values of one with levels, as whole numbers, and -1 for none."""
        return np.nan_to_num(self.values, nan=-1).astype(int)

    def in_columns(self, cut: "Columns") -> "Variable":
        """With a value for each column of a heat map. A column of several levels has none."""
        means = cut.means(self.values)
        if self.levels:
            means[cut.means(self.values**2) != means**2] = np.nan
        return replace(self, values=means)


@dataclass(frozen=True, eq=False)
class Means:
    """A row for each `x` and level of `colour` that has samples, in the order of colour and then of x.

    The samples of one subject are averaged first, so `n` counts subjects. The standard `error` of one is NaN.
    """

    x: np.ndarray
    colour: np.ndarray
    mean: np.ndarray
    error: np.ndarray
    n: np.ndarray


@dataclass(frozen=True, eq=False)
class Columns:
    """The columns of a heat map: the samples in `order`, cut before each of `starts`. A column shows their mean."""

    order: np.ndarray
    starts: np.ndarray

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts, append=len(self.order))

    def means(self, values: np.ndarray) -> np.ndarray:
        """From values by sample, along the last axis."""
        return np.add.reduceat(values[..., self.order], self.starts, axis=-1) / self.sizes


@dataclass(frozen=True, eq=False)
class Chart:
    """What values are drawn against: `x` along the axis, and a colour for each level of `colour`.

    Without an `x`, the samples are in the order of the matrix. `subjects` numbers each sample's subject.
    """

    subjects: np.ndarray
    x: Variable | None = None
    colour: Variable | None = None

    @cached_property
    def kind(self) -> Literal["samples", "groups", "course", "scatter"]:
        if self.x is None:
            return "samples"
        if self.x.is_time and pd.Series(self.x.values).nunique() <= MOST_TIME_POINTS:
            return "course"
        return "groups" if self.x.levels else "scatter"

    @property
    def variables(self) -> tuple[Variable, ...]:
        """In the order by which they sort the samples."""
        both = (self.x, self.colour) if self.kind == "groups" else (self.colour, self.x)
        return tuple(one for one in both if one)

    @property
    def by(self) -> tuple[str, ...]:
        """The names of its columns, which tell it from the study's other charts."""
        return tuple(one.name for one in (self.x, self.colour) if one)

    @cached_property
    def known(self) -> np.ndarray:
        """A mask of the samples that have a place in it."""
        return ~np.isnan(sum((one.values for one in self.variables), np.zeros(len(self.subjects))))

    @cached_property
    def order(self) -> np.ndarray:
        """The samples from left to right in a heat map. Those that lack a value come last."""
        if self.x is None:
            return np.arange(len(self.subjects))
        return np.lexsort([self.subjects, *(one.values for one in reversed(self.variables))])

    def columns(self, most: int) -> Columns:
        """One for each sample or, past `most`, about that many. Samples of different groups never share one."""
        count = len(self.order)
        if count <= most:
            return Columns(self.order, np.arange(count))
        cuts = np.zeros(1, int)
        for one in self.variables:
            finer = np.union1d(cuts, 1 + np.flatnonzero(np.diff(np.nan_to_num(one.values[self.order], nan=-1e300))))
            if (one.levels or self.kind == "course") and (len(finer) <= most or len(cuts) == 1):
                cuts = finer
        sizes = np.diff(cuts, append=count)
        due = sizes * most / count
        parts = np.maximum(due, 1).astype(int)
        parts[np.argsort(parts - due, kind="stable")[: max(most - parts.sum(), 0)]] += 1
        starts = [cut + np.arange(part) * size // part for cut, size, part in zip(cuts, sizes, parts, strict=True)]
        return Columns(self.order, np.concatenate(starts))

    def means(self, values: np.ndarray) -> Means | None:
        """The mean of `values`, which are by sample, in each group or at each time. None for the other kinds."""
        if self.kind not in ("groups", "course"):
            return None
        cells, cell, unit = self._cells
        of_subjects = np.bincount(unit, values[self.known]) / np.bincount(unit)
        n = np.bincount(cell)
        mean = np.bincount(cell, of_subjects) / n
        variance = np.bincount(cell, (of_subjects - mean[cell]) ** 2) / np.where(n > 1, n - 1, np.nan)
        return Means(cells[:, 1], cells[:, 0].astype(int), mean, np.sqrt(variance / n), n)

    @cached_property
    def _cells(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The pairs of colour and x, the pair of each subject within one, and that subject for each known sample."""
        assert self.x
        colour = self.colour.values if self.colour else np.zeros(len(self.subjects))
        units, unit = np.unique(np.c_[colour, self.x.values, self.subjects][self.known], axis=0, return_inverse=True)
        cells, cell = np.unique(units[:, :2], axis=0, return_inverse=True)
        return cells, cell.ravel(), unit.ravel()


class Charts:
    """The charts of a study, each made once. `variables` has the columns of the sample sheet that can be drawn."""

    def __init__(self, study: Study) -> None:
        design = study.expression.design if study.expression else None
        sheet = design.sheet if design else pd.DataFrame(index=study.modules.samples if study.modules else [])
        self.samples = sheet.index
        self._subjects = design.subjects if design else np.arange(len(sheet))
        self._sheet_columns, self._made = list(sheet), dict[tuple[str, ...], Chart]()
        used = study.traits.params if study.traits else {}
        survival = used.get("survival") or ()
        time = used.get("time") or (design and design.time) or columns.find_time(sheet.drop(columns=list(survival)))
        compared = study.comparison.conditions if study.comparison else ()
        self.condition = design.condition if design else None
        found = (
            _variable(sheet[name], name == time, compared if name == self.condition else ()) for name in sheet.columns
        )
        self.variables = {one.name: one for one in found if one}
        self.time = time if time in self.variables else None
        # A censored time is no measurement, so nothing is drawn against it unasked.
        self.traits = [name for name in used.get("traits", ()) if name in self.variables and name not in survival[::2]]
        self._main = self.condition or self._most_telling(study)

    def column_of(self, trait: str) -> str | None:
        """The column behind a trait of the tables, such as `stage=II` or `stage x hours`."""
        own = (name for name in self.traits if trait == name or trait.startswith((f"{name}=", f"{name} x ")))
        return max(own, key=len, default=None)

    def usual(self, column: str | None = None) -> Chart:
        """The chart for a column, or for the study's main one. In a time course, groups are drawn over time."""
        column = column if column and not self.condition else self._main
        if column is None or column not in self.variables:
            return self.chart([self.time] if self.time else [])
        if self.time and column == self.time:
            column = self._main if self._main and self._makes_lines(self._main) else column
        return self.chart([self.time, column] if self.time and self._makes_lines(column) else [column])

    def chart(self, by: Sequence[str]) -> Chart:
        """The chart of up to two columns. Of two, a time or a measurement is on the axis, or else the first."""
        if (by := tuple(dict.fromkeys(by))) not in self._made:
            chosen = sorted(map(self.variable, by), key=lambda one: (bool(one.levels), not one.is_time))
            if len(chosen) > 2 or (len(chosen) == 2 and not chosen[1].levels):
                raise InputError(f"`by` takes one column, or two of which one makes groups, not {listed(by)}.")
            chart = Chart(self._subjects, *chosen)
            if by and not chart.known.any():
                raise InputError(f"No sample has a value in both {by[0]!r} and {by[-1]!r}.")
            self._made[by] = self._made.setdefault(chart.by, chart)
        return self._made[by]

    def variable(self, name: str) -> Variable:
        """The column that `by` names."""
        if name in self.variables:
            return self.variables[name]
        if not self._sheet_columns:
            raise InputError("`by` names a column of the sample sheet, and this result has none.")
        cause = (
            f"The column {name!r} is constant, or has more than {MOST_GROUPS} different texts"
            if name in self._sheet_columns
            else f"The sample sheet has no column {name!r}"
        )
        raise InputError(f"{cause}. For `by`, choose from: {listed(self.variables, 20) or 'none'}.")

    def _makes_lines(self, name: str) -> bool:
        """Whether a column's groups are few enough, and were sampled at several times."""
        if not self.time or name == self.time or name not in self.variables:
            return False
        groups, time = self.variables[name], self.variables[self.time]
        times = pd.Series(time.values).groupby(groups.values).nunique()
        return 0 < len(groups.levels) <= columns.MOST_LEVELS and times.max() > 1

    def _most_telling(self, study: Study) -> str | None:
        """The trait that most modules are related to. Groups go before the time that they are drawn over."""
        if not (study.traits and len(table := study.traits.associations)):
            return None
        column = table["trait"].map({trait: self.column_of(trait) for trait in table["trait"].unique()})
        related = table["module"].where(table["p_adjusted"] < 0.05).groupby(column).nunique()
        ranked = sorted(related.index, key=lambda name: (name == self.time, -related[name], self.traits.index(name)))
        return next(iter(ranked), None)


def told_apart(variables: Sequence[Variable], keeping: Variable | None = None) -> list[Variable]:
    """For bars side by side: no two share a colour. The first with levels, or the one named, is `keeping` its own."""
    keeping = keeping or next((one for one in variables if one.levels), None)
    taken = keeping.colours if keeping else ()
    free = itertools.cycle([colour for colour in PALETTE if colour not in taken] or PALETTE)
    return [
        one if one is keeping else replace(one, colours=tuple(itertools.islice(free, len(one.levels))))
        for one in variables
    ]


def _variable(column: pd.Series, is_time: bool, compared: tuple[str, ...]) -> Variable | None:
    name, known = column.name, column.dropna()
    assert isinstance(name, str)
    if known.nunique() < 2:
        return None
    if is_time and not compared and (points := columns.time_points(column)) is not None:
        return Variable(name, points.to_numpy(float), is_time=True)
    numeric = pd.api.types.is_numeric_dtype(column)
    grouping = compared or known.nunique() == 2 or (columns.is_categorical(column) and known.nunique() <= MOST_GROUPS)
    if not grouping:
        values = column.to_numpy(float, na_value=np.nan) if numeric else None
        return None if values is None else Variable(name, np.where(np.isfinite(values), values, np.nan))
    if compared:
        levels = list(compared)
    elif is_time:  # Times in words are in the order of the sheet, as in the tests of traits.
        levels = [id_text(level) for level in known.unique().tolist()]
    elif numeric or isinstance(column.dtype, pd.CategoricalDtype):
        levels = [id_text(level) for level in known.sort_values().unique().tolist()]
    else:
        levels = sorted(map(id_text, known.unique().tolist()), key=_natural)
    places = {level: place for place, level in enumerate(dict.fromkeys(levels))}
    values = np.array([places.get(id_text(level), np.nan) for level in column.tolist()], float)
    colours = CONDITIONS if compared else tuple(module_colour(place + 1) for place in places.values())
    return Variable(name, values, tuple(places), colours, is_time and not compared)


def _natural(text: str) -> list[tuple[float, str]]:
    """Sorts `day 2` before `day 10`."""
    return [(float(digits or "inf"), rest) for digits, rest in re.findall(r"(\d+)|(\D+)", text.casefold())]
