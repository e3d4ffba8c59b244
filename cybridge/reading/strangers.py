"""Columns of numbers that may be no sample, or no gene, although their names do not say so.

A matrix's samples share a kind of values, rise and fall together from gene to gene, and mostly come in series of names.
A column that differs in all three ways is set aside. One that differs in fewer is a question for the user.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from cybridge.reading.ids import like_genes
from cybridge.reading.repeats import LEAST_ROWS, families, sameness, summarises
from cybridge.reading.tables import headings
from cybridge.reading.tables.header import shape_of
from cybridge.wording import listed

_ROWS_SEEN, _GROUPS_SEEN = 300, 40
_ENDS_SEEN = 500  # columns at either end of a wide matrix, where annotations stand
_ALIKE = 0.7  # samples whose levels correlate this well with the others' show up a column that does not
# Powers of ten between typical values: past what depth explains, between two measures, and among even samples.
_OTHER_SCALE, _OTHER_MEASURE, _OTHER_SIZE = 3, 2, 0.7
_WORD = re.compile(r"[a-z]{4}[a-z_. ]*")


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
    if len(values) < LEAST_ROWS or len(names) < 3:
        return Verdict([at for at in ambiguous if at not in insisted])
    seen = np.arange(len(names))
    seen = seen[(seen < _ENDS_SEEN) | (seen >= len(names) - _ENDS_SEEN)]
    columns = _Columns(values[:: max(1, len(values) // _ROWS_SEEN)][:, seen], [names[at] for at in seen.tolist()])
    free = ~np.isin(seen, insisted)
    aside = (columns.annotations() | (np.isin(seen, ambiguous) & ~columns.surely_samples())) & free
    free &= ~aside
    verdict = columns.second_measure(free) or columns.doubts(free, np.isin(seen, ambiguous))
    return Verdict(seen[aside].tolist(), seen[verdict.suspects].tolist(), verdict.hold, verdict.patterns)


class _Columns:
    """What some rows show of each column. The columns that are `usual` by their names stand for the samples."""

    def __init__(self, values: np.ndarray, names: list[str]) -> None:
        self.values, self.names = np.where(np.isfinite(values), values, np.nan), names
        table = pd.DataFrame(self.values)
        self.series = pd.factorize(np.array([shape_of(name)[:4] for name in names], object))[0]
        self.members = np.bincount(self.series)[self.series]
        shapes = pd.Series([shape_of(name) for name in names])
        self.numbered = shapes.duplicated(keep=False).to_numpy()
        self.usual = self.members > 1 if np.count_nonzero(self.members > 1) >= 3 else self.members > 0

        known, ordered = table.count().clip(1).to_numpy(), np.sort(self.values, axis=0)
        self.whole = _share_whole(self.values)
        self.fractions = (self.values % 1 > 0).sum(axis=0) > 0.8 * (np.abs(self.values) > 0).sum(axis=0)
        self.negative = (self.values < 0).sum(axis=0) / known
        self.distinct = (ordered[1:] > ordered[:-1]).sum(axis=0) / known
        self.least, self.middle = ordered[0], table.median().to_numpy()
        floor = (table == self.least) & (self.distinct > 0)  # In logs with a pseudocount it stands for zero.
        self.size = np.log10(table.abs().where((table != 0) & ~floor).median().to_numpy())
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
        self.other_sign = ((signed > 0.25) & (self.negative == 0) & ((self.middle > 0) | (self.distinct > 0))) | (
            (signed == 0) & (self.negative > 0.25)
        )
        # A failed sample is whole numbers too, but mostly zeros.
        whole = self._typical(self.whole)
        flags = (self.least == 0) & (self.distinct > 0) & (whole < 0.05)
        self.counting = (self.whole == 1) & (whole < 0.5) & ((self.middle > 0) | flags)
        # A tally of peptides or transcripts: no library is that shallow and yet detects as many genes as the others.
        high, detected = table.quantile(0.95).to_numpy(), (self.values > 0).mean(axis=0)
        as_many = (detected >= self._typical(detected)) & (detected > 0) & (20 * high < self._typical(high))
        most = (self.middle > 0) & (1000 * high < self._typical(high))
        self.tally = (self.whole == 1) & (high < 100) & (as_many | most)
        self.other_kind = self.counting | self.tally | self.other_scale | self.other_sign
        self.computed = self._computed(shapes.to_numpy())

    def _computed(self, shapes: np.ndarray) -> np.ndarray:
        """The means, sums and spreads of a larger series of columns, or of all that are usual."""
        found = np.zeros(len(shapes), bool)
        groups = [shapes == one for one in pd.unique(shapes[self.numbered])[:_GROUPS_SEEN]]
        if not self.numbered.any():  # Among names of no series, a summary stands first or last.
            groups = [np.arange(len(shapes)) != end for end in (0, len(shapes) - 1)]
        for group in [self.usual & (self.members >= self.members.max() / 2), self.numbered, *groups]:
            if (others := ~group & (self.members < group.sum())).any():
                found[others] |= summarises(self.values[:, others], self.values[:, group])
        return found

    def _typical(self, figures: np.ndarray) -> float:
        return float(pd.Series(figures[self.usual]).median())

    def _with_all_its_series(self, mask: np.ndarray) -> np.ndarray:
        return np.bincount(self.series, mask)[self.series] == self.members

    def annotations(self) -> np.ndarray:
        """What follows the genes' levels may be a sample on another scale, and so may what is numbered in a series."""
        apart = (self.members <= 2) & (self.members.max() > 1) & ~self.numbered
        found = apart & self._with_all_its_series(self.computed | self.tally | (self.other_kind & self.astray))
        return found & (found.mean() < 0.5)

    def surely_samples(self) -> np.ndarray:
        table = pd.DataFrame(self.values)
        usual = table.loc[:, self.usual]
        beyond = (table.ge(usual.max(axis=1), axis=0), table.le(usual.min(axis=1), axis=0))
        extreme = np.any([side.mean() > 0.98 for side in beyond], axis=0)  # as a total, a maximum or a minimum is
        among_counts = self.fractions & (self._typical(self.whole) == 1)
        return ~(self.other_kind | self.computed | extreme | among_counts) & (~self.astray | (self.negative > 0.25))

    def doubts(self, free: np.ndarray, ambiguous: np.ndarray) -> Verdict:
        whole = self._typical(self.whole)
        ids = (self.whole == 1) & (self.least >= 1) & ((self.distinct > 0.8) | (self.distinct == 0) | (whole < 0.05))
        unlike = (whole < 0.5) | (not self.varied) | (self.middle > 100 * (1 + self._typical(self.middle)))
        unrelated = (self.members == 1) & (self.follows < _ALIKE / 2) & (self.alike > _ALIKE) & (self.distinct > 0)
        unrelated &= self.varied | (self.follows < _ALIKE / 5)  # A failed library follows them a little.
        unrelated &= (self._typical(self.negative) < 0.25) | self.other_size  # Ratios have no levels.
        other_scale = self.other_scale | self._with_all_its_series(self.other_sign | self.far_off)
        unrelated |= self._with_all_its_series((self.other_size | self.counting) & self.astray)
        reasons = {
            "the mean, sum or spread of other columns": self.computed,
            "values like a sample's, under the name of a statistic": ambiguous
            & [name not in headings.AMBIGUOUS for name in self.names],
            "whole numbers unlike the other columns' values, as ids or lengths would": (
                self.tally & (self.members == 1)
            )
            | (ids & unlike & (ids.mean() <= 1 / 3)),
            "values on another scale than the other columns', as another measure would": other_scale,
            "values that do not follow the genes' levels, as an annotation or a blank would": unrelated,
        }
        suspects = np.any(list(reasons.values()), axis=0) & free
        # Estimated counts are fractions too, but then hardly a sample is free of them.
        if np.count_nonzero((self.whole == 1) & ~suspects & free) >= np.count_nonzero(~suspects & free) / 2:
            reasons["fractions among columns of counts, as a mean or a statistic would"] = self.fractions
            suspects |= self.fractions & free
        found = np.flatnonzero(suspects).tolist()
        return Verdict([], found, next((why for why, mask in reasons.items() if mask[found[:1]].any()), ""))

    def second_measure(self, free: np.ndarray) -> Verdict | None:
        """WT_1 and KO_1 are two samples, but S1_reads and S1_scaled are one. Only the values tell these apart."""
        for way in families({at: self.names[at] for at in np.flatnonzero(free).tolist()}):
            best = max(way, key=lambda one: round(np.linalg.norm(self.ranks[:, way[one]].mean(axis=1)), 1))
            # What differs only by a number, as liver_1 and liver_2 do, is a replicate.
            others = [one for one in way if shape_of(one) != shape_of(best) and self._differ(way[best], way[one])]
            if others:
                suspects = sorted(at for one in others for at in way[one])
                same = listed([self.names[way[best][0]]])
                hold = f"values that seem to be another measure of the samples in columns such as {same!r}"
                return Verdict([], suspects, hold, [] if "*" in others else others)
        return None

    def _differ(self, one: list[int], other: list[int]) -> bool:
        return sameness(self.values[:, one], self.values[:, other]) > 0.995 or any(
            ((self.whole[a] == 1).all() and self.fractions[b].all())
            or ((self.negative[a] == 0).all() and (self.middle[a] > 0).all() and (self.negative[b] > 0.25).all())
            or (self.size[a] - self.size[b] > (_OTHER_SIZE if self.astray[b].all() else _OTHER_MEASURE)).all()
            for a, b in ((one, other), (other, one))
        )


def not_genes(values: np.ndarray, names: Sequence[str], in_rows: bool = False) -> np.ndarray:
    """Of samples x genes, a mask of the genes at either end that are traits, such as survival times.

    Either its name or its values give a trait away. Where the file has its genes `in_rows`, it takes both.
    """
    found = np.zeros(len(names), bool)
    if len(values) < 6 or len(names) < LEAST_ROWS:
        return found
    ends = np.unique(np.r_[:_ENDS_SEEN, -_ENDS_SEEN:0] % len(names))
    seen, names = values[:: max(1, len(values) // _ROWS_SEEN), ends], [names[at] for at in ends.tolist()]
    whole = _share_whole(seen) == 1
    largest = pd.DataFrame(np.abs(seen)).max()
    logs = largest.quantile(0.9)
    odd = (whole & (seen > 0).any(axis=0) & (whole.mean() < 0.1)) | (~whole & (whole.mean() > 0.95))
    odd |= ((logs < 20) & (largest > max(2 * logs, 25))).to_numpy()
    words = np.array([_WORD.fullmatch(name) is not None for name in names])
    words &= np.mean([name[:1].islower() for name in names]) < 0.1  # Genes of flies and bacteria are words too.
    if in_rows:
        first = last = odd & (words | [name in headings.TRAIT for name in names])
    else:
        first, last = odd | words | _unlike_gene_ids(names), odd | words  # Transgenes, such as EGFP, come last.
    found[ends] = np.logical_and.accumulate(first) | np.logical_and.accumulate(last[::-1])[::-1]
    return found


def _unlike_gene_ids(names: Sequence[str]) -> np.ndarray:
    """Which names are words, where nearly all are ids such as ENSG00000141510."""
    ids = np.array([like_genes(name) for name in names])
    return ~ids & [not re.search(r"\d\d\d", name) for name in names] & (ids.mean() > 0.8)


def _share_whole(values: np.ndarray) -> np.ndarray:
    return (values == np.rint(values)).sum(axis=0) / np.maximum(np.isfinite(values).sum(axis=0), 1)
