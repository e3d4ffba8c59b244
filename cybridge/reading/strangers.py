"""Columns of numbers that may be no sample, or no gene, although their names do not say so.

A matrix's samples share a kind of values, rise and fall together from gene to gene, and mostly come in series of names.
A column that differs in all three ways is set aside. One that differs in fewer is a question for the user.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from cybridge.reading.ids import like_genes
from cybridge.reading.tables.header import shape_of
from cybridge.wording import listed

_LEAST_ROWS, _ROWS_SEEN = 20, 300
_ENDS_SEEN = 500  # columns at either end of a wide matrix, where annotations stand
_ALIKE = 0.7  # samples whose levels correlate this well with the others' show up a column that does not
# Powers of ten between typical values: past what depth explains, between two measures, and among even samples.
_OTHER_SCALE, _OTHER_MEASURE, _OTHER_SIZE = 3, 2, 0.7
_GAP = re.compile(r"[\W_]+")


@dataclass
class Verdict:
    """Positions of the columns to set `aside`, and of the `suspects` that are in doubt because of what they `hold`.

    Suspects that are a second measure have `patterns`, which name them.
    """

    aside: list[int] = field(default_factory=list)
    suspects: list[int] = field(default_factory=list)
    hold: str = ""
    patterns: list[str] = field(default_factory=list)


def not_samples(
    values: np.ndarray, names: Sequence[str], insisted: Sequence[int] = (), ambiguous: Sequence[int] = ()
) -> Verdict:
    """The user has `insisted` on some columns. The `ambiguous` ones, such as GC, are samples only if they look it."""
    if len(values) < _LEAST_ROWS or len(names) < 3:
        return Verdict([at for at in ambiguous if at not in insisted])
    seen = np.arange(len(names))
    seen = seen[(seen < _ENDS_SEEN) | (seen >= len(names) - _ENDS_SEEN)]
    columns = _Columns(values[:: max(1, len(values) // _ROWS_SEEN)][:, seen], [names[at] for at in seen.tolist()])
    free = ~np.isin(seen, insisted)
    aside = (columns.annotations() | (np.isin(seen, ambiguous) & ~columns.surely_samples())) & free
    free &= ~aside
    verdict = columns.second_measure(free) or columns.doubts(free)
    return Verdict(seen[aside].tolist(), seen[verdict.suspects].tolist(), verdict.hold, verdict.patterns)


class _Columns:
    """What some rows show of each column. The columns that are `usual` by their names stand for the samples."""

    def __init__(self, values: np.ndarray, names: list[str]) -> None:
        self.values, self.names = np.where(np.isfinite(values), values, np.nan), names
        table = pd.DataFrame(self.values)
        self.series = pd.factorize(np.array([shape_of(name)[:4] for name in names], object))[0]
        self.members = np.bincount(self.series)[self.series]
        self.usual = self.members > 1 if np.count_nonzero(self.members > 1) >= 3 else self.members > 0

        known, ordered = table.count().clip(1).to_numpy(), np.sort(self.values, axis=0)
        self.whole = _share_whole(self.values)
        self.fractions = (self.values % 1 > 0).sum(axis=0) > 0.8 * (np.abs(self.values) > 0).sum(axis=0)
        self.negative = (self.values < 0).sum(axis=0) / known
        self.distinct = (ordered[1:] > ordered[:-1]).sum(axis=0) / known
        self.least, self.middle = ordered[0], table.median().to_numpy()
        self.size = np.log10(table.abs().where(table != 0).median().to_numpy())
        self.varied = self._typical(self.distinct) > 0.5

        self.ranks = table.rank(pct=True).fillna(0.5).to_numpy() - 0.5
        self.ranks /= np.maximum(np.linalg.norm(self.ranks, axis=0), 1e-9)
        level = self.ranks[:, self.usual].mean(axis=1)
        self.follows = level @ self.ranks / max(np.linalg.norm(level), 1e-9)
        self.alike = self._typical(self.follows)
        self.astray = self.follows < max(0.8 * self.alike, _ALIKE / 2)

        off = np.abs(self.size - self._typical(self.size))
        self.other_scale = self.varied & (off > _OTHER_SCALE)
        self.far_off = self.varied & (off > _OTHER_MEASURE)
        self.other_size = self.varied & (off > max(_OTHER_SIZE, 8 * self._typical(off)))
        signed = self._typical(self.negative)
        self.other_sign = ((signed > 0.25) & (self.negative == 0) & (self.middle > 0)) | (
            (signed == 0) & (self.negative > 0.25)
        )
        # A failed sample is whole numbers too, but mostly zeros.
        self.counting = (self.whole == 1) & (self.middle > 0) & (self._typical(self.whole) < 0.5)
        self.other_kind = self.counting | self.other_scale | self.other_sign

    def _typical(self, figures: np.ndarray) -> float:
        return float(pd.Series(figures[self.usual]).median())

    def _with_all_its_series(self, mask: np.ndarray) -> np.ndarray:
        return np.bincount(self.series, mask)[self.series] == self.members

    def annotations(self) -> np.ndarray:
        apart = (self.members <= 2) & (self.members.max() > 1)
        found = apart & self._with_all_its_series(self.other_kind & (self.astray | self.far_off))
        return found & (found.mean() < 0.5)

    def surely_samples(self) -> np.ndarray:
        return ~self.other_kind & (~self.astray | (self.negative > 0.25))

    def doubts(self, free: np.ndarray) -> Verdict:
        whole = self._typical(self.whole)
        ids = (self.whole == 1) & (self.least >= 1) & ((self.distinct > 0.8) | (self.distinct == 0) | (whole < 0.05))
        unlike = (whole < 0.5) | (not self.varied) | (self.middle > 100 * (1 + self._typical(self.middle)))
        unrelated = (self.members == 1) & (self.follows < _ALIKE / 2) & (self.alike > _ALIKE) & (self.distinct > 0)
        reasons = {
            "whole numbers unlike the other columns' values, as ids or lengths": ids & unlike & (ids.mean() <= 1 / 3),
            "values on another scale than the other columns', as another measure": self.other_scale
            | self._with_all_its_series(self.other_sign | self.far_off),
            "values that do not follow the genes' levels, as an annotation or a blank": (unrelated & self.varied)
            | self._with_all_its_series((self.other_size | self.counting) & self.astray),
        }
        suspects = np.any(list(reasons.values()), axis=0) & free
        # Estimated counts are fractions too, but then hardly a sample is free of them.
        if np.count_nonzero((self.whole == 1) & ~suspects & free) >= np.count_nonzero(~suspects & free) / 2:
            reasons["fractions among columns of counts, as a mean or a statistic"] = self.fractions
            suspects |= self.fractions & free
        found = np.flatnonzero(suspects).tolist()
        return Verdict([], found, next((f"{why} would" for why, mask in reasons.items() if mask[found[:1]].any()), ""))

    def second_measure(self, free: np.ndarray) -> Verdict | None:
        """WT_1 and KO_1 are two samples, but S1_reads and S1_scaled are one. Only the values tell these apart."""
        for families in _families({at: self.names[at] for at in np.flatnonzero(free).tolist()}):
            best = max(families, key=lambda one: round(np.linalg.norm(self.ranks[:, families[one]].mean(axis=1)), 1))
            others = [one for one in families if one != best and self._differ(families[best], families[one])]
            if others:
                suspects = sorted(at for one in others for at in families[one])
                same = listed([self.names[families[best][0]]])
                hold = f"values that seem to be another measure of the samples in columns such as {same!r}"
                return Verdict([], suspects, hold, [] if "*" in others else others)
        return None

    def _differ(self, one: list[int], other: list[int]) -> bool:
        if any(
            ((self.whole[a] == 1).all() and self.fractions[b].all())
            or ((self.negative[a] == 0).all() and (self.middle[a] > 0).all() and (self.negative[b] > 0.25).all())
            or (self.size[a] - self.size[b] > _OTHER_MEASURE).all()
            for a, b in ((one, other), (other, one))
        ):
            return True
        # Scaling a sample, or a gene by its length, leaves what is left of the logs as it was.
        a, b = (_logs(self.values[:, family]) for family in (one, other))
        if np.count_nonzero(rows := np.isfinite(a + b).all(axis=1)) < _LEAST_ROWS:
            return False
        a, b = (_centred(_centred(logs[rows].T).T) for logs in (a, b))
        return bool(np.median((a * b).sum(axis=1) / np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1) + 1e-18)) > 0.995)


def _logs(values: np.ndarray) -> np.ndarray:
    """Values that lie evenly about their median are logs already."""
    low, middle, high = pd.Series(values[values != 0]).quantile([0.02, 0.5, 0.98])
    return np.log(np.where(values > 0, values, np.nan)) if low > 0 and high - middle > 3 * (middle - low) else values


def _centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=1, keepdims=True)


def _families(names: dict[int, str]) -> list[dict[str, list[int]]]:
    """Each way in which the same three or more stems recur with other words before or after them.

    A way maps patterns such as "*_reads" to their columns, stem by stem. The bare stems have the pattern "*".
    """
    stems: dict[str, dict[str, int]] = defaultdict(dict)
    for at, name in names.items():
        for gap in _GAP.finditer(name[:300]):
            stems[f"{name[: gap.end()]}*"][name[gap.end() :]] = at
            stems[f"*{name[gap.start() :]}"][name[: gap.start()]] = at
    bare, ways = {name: at for at, name in names.items()}, dict[frozenset[str], dict[str, list[int]]]()
    for pattern, columns in stems.items():
        if len(columns) >= 3:
            way = ways.setdefault(frozenset(columns), {})
            if columns.keys() <= bare.keys():
                way["*"] = [bare[stem] for stem in sorted(columns)]
            way[pattern] = [columns[stem] for stem in sorted(columns)]
    # Of S1_reads, S1_scaled and S1_log, the samples are more often the many stems than the few.
    return sorted((way for way in ways.values() if len(way) > 1), key=lambda way: -len(next(iter(way.values()))))[:4]


def not_genes(values: np.ndarray, names: Sequence[str]) -> np.ndarray:
    """With samples in rows: a mask of the columns at either end that are unlike the genes, such as survival times."""
    if len(values) < 6 or values.shape[1] < _LEAST_ROWS:
        return np.zeros(values.shape[1], bool)
    seen = values[:: max(1, len(values) // _ROWS_SEEN)]
    whole = (_share_whole(seen) == 1) & (seen > 0).any(axis=0)
    largest = pd.DataFrame(np.abs(seen)).max()
    logs = largest.quantile(0.9)
    unlike = (whole & (whole.mean() < 0.1)) | ((logs < 20) & (largest > max(2 * logs, 25))).to_numpy()
    first = np.logical_and.accumulate(unlike | _unlike_gene_ids(names))
    return first | np.logical_and.accumulate(unlike[::-1])[::-1]


def _unlike_gene_ids(names: Sequence[str]) -> np.ndarray:
    """Which of the first names are words, where nearly all are ids such as ENSG00000141510."""
    ids = np.array([like_genes(name) for name in names[:1000]])
    words = np.array([not re.search(r"\d\d\d", name) for name in names[: len(ids)]])
    return np.pad(~ids & words & (ids.mean() > 0.8), (0, len(names) - len(ids)))


def _share_whole(values: np.ndarray) -> np.ndarray:
    return (values == np.rint(values)).sum(axis=0) / np.maximum(np.isfinite(values).sum(axis=0), 1)
