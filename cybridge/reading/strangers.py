"""Columns of numbers that may be no sample, or no gene, although their names do not say so."""

from collections import Counter

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.reading.tables.header import shape_of
from cybridge.wording import setting, shown

_LEAST_ROWS = 20
_OTHER_MEASURE = 4  # powers of ten by which typical values cannot differ through depth alone
_ALIKE = 0.7  # samples whose levels correlate this well with the others' show up a column that does not


def not_samples(values: np.ndarray, names: list[str], insisted: np.ndarray, file: str) -> np.ndarray:
    """A mask of the columns that their name, their kind of values and their pattern over the genes all set apart.

    With less evidence than that, reading stops to ask.
    """
    seen = values[:: max(1, len(values) // 300)]
    if len(seen) < _LEAST_ROWS or len(names) < 3:
        return np.zeros(len(names), bool)
    table, whole, ordered = pd.DataFrame(seen), _share_whole(seen), np.sort(seen, axis=0)
    distinct = (ordered[1:] > ordered[:-1]).sum(axis=0) / table.count().clip(1).to_numpy()
    usual, varied = np.median(whole), np.median(distinct) > 0.5
    sizes, middle = table.abs().where(table != 0).median(), table.median()
    other_scale = varied & (np.abs(np.log10(sizes) - np.log10(sizes).median()) > _OTHER_MEASURE).to_numpy()
    apart, unrelated = _apart(table, names)
    # A failed sample is whole numbers too, but mostly zeros.
    counting = (whole == 1) & (middle > 0).to_numpy() & (usual < 0.5)
    aside = apart & (counting | other_scale) & ~insisted

    odd = (whole == 1) & (ordered[0] >= 1) & ((distinct > 0.8) | (distinct == 0) | (usual < 0.05))
    unlike = (usual < 0.5) | (not varied) | (middle > 100 * (1 + middle.median())).to_numpy()
    # Estimated counts are fractions too, but then hardly a sample is free of them.
    fractions = (((seen % 1) > 0).sum(axis=0) > 0.8 * (np.abs(seen) > 0).sum(axis=0)) & (usual == 1)
    doubts = {
        "whole numbers unlike the other columns' values, as ids or lengths": odd & unlike & (odd.mean() <= 1 / 3),
        "fractions among columns of counts, as a mean or a statistic": fractions,
        "values on another scale than the other columns', as another measure": other_scale,
        "values that do not follow the genes' levels, as an annotation or a blank": unrelated & varied,
    }
    for held, suspects in doubts.items():
        if found := [shown(names[at]) for at in np.flatnonzero(suspects & ~aside & ~insisted)]:
            raise InputError(
                f"The column {found[0]!r} of {file} holds {held} would. Pass "
                f"{setting('skip_columns', found[:12])} for what is no sample, or else `keep_columns`."
            )
    return aside


def not_genes(values: np.ndarray) -> np.ndarray:
    """With samples in rows: a mask of whole numbers at either end of the genes' fractions, such as survival times."""
    if len(values) < 6 or values.shape[1] < _LEAST_ROWS:
        return np.zeros(values.shape[1], bool)
    whole = (_share_whole(values) == 1) & (values > 0).any(axis=0)
    whole &= whole.mean() < 0.1
    return np.logical_and.accumulate(whole) | np.logical_and.accumulate(whole[::-1])[::-1]


def _share_whole(values: np.ndarray) -> np.ndarray:
    return (values == np.rint(values)).sum(axis=0) / np.maximum(np.isfinite(values).sum(axis=0), 1)


def _apart(table: pd.DataFrame, names: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Of the columns named unlike the rest: those that follow the genes' levels less than a sample, and not at all."""
    shapes = Counter(map(shape_of, names))
    alone = np.array([shapes[shape_of(name)] == 1 for name in names])
    if not 0 < alone.mean() <= 1 / 3:
        return alone & False, alone & False
    ranks = table.rank(pct=True).fillna(0.5).to_numpy() - 0.5
    ranks /= np.maximum(np.linalg.norm(ranks, axis=0), 1e-9)
    level = ranks[:, ~alone].mean(axis=1)
    follows = level @ ranks / max(np.linalg.norm(level), 1e-9)
    samples = np.quantile(follows[~alone], 0.1)
    return alone & (follows < max(0.8 * samples, _ALIKE / 2)), alone & (follows < _ALIKE / 2) & (samples > _ALIKE)
