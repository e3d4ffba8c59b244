"""Columns that only repeat what others hold: a second measure of the same samples, or a group's mean or sum."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

LEAST_ROWS = 20
_GAP = re.compile(r"[\W_]+")
_ROUNDING = 0.05  # of a gene's spread; no measurement comes this close to a mean


def families(names: dict[int, str]) -> list[dict[str, list[int]]]:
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


def sameness(one: np.ndarray, other: np.ndarray) -> float:
    """How well the median gene correlates between two sets of columns, pair by pair. NaN if there are too few values.

    Scaling a sample, or a gene by its length, leaves this at 1.
    """
    a, b = _logs(one), _logs(other)
    if np.count_nonzero(rows := np.isfinite(a + b).all(axis=1)) < LEAST_ROWS or a.shape[1] < 3:
        return np.nan
    a, b = (_centred(_centred(logs[rows].T).T) for logs in (a, b))
    return float(np.median((a * b).sum(axis=1) / np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1) + 1e-18)))


def _logs(values: np.ndarray) -> np.ndarray:
    """Values that lie evenly about their median are logs already."""
    low, middle, high = pd.Series(values[values != 0]).quantile([0.02, 0.5, 0.98])
    return np.log(np.where(values > 0, values, np.nan)) if low > 0 and high - middle > 3 * (middle - low) else values


def _centred(values: np.ndarray) -> np.ndarray:
    return values - values.mean(axis=1, keepdims=True)


def summarises(columns: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Which `columns` are computed from the `group`: a sum or mean, with weights or without, or a median or spread."""
    # The median deviation, which one column on another scale does not widen.
    spread = np.median(np.abs(group - np.median(group, axis=1, keepdims=True)), axis=1)
    rows = (spread > 0) & (group != 0).all(axis=1)
    if np.count_nonzero(rows) < LEAST_ROWS:
        return np.zeros(columns.shape[1], bool)
    rows &= spread >= np.median(spread[rows])  # Rounding hides least there.
    columns, group = (np.nan_to_num(some[rows]) / spread[rows, None] for some in (columns, group))
    size, middle = group.shape[1], np.median(group, axis=1)
    sd = group.std(axis=1, ddof=1)
    plain = [group.sum(axis=1), group.mean(axis=1), middle, sd, sd / np.sqrt(size), group.std(axis=1)]
    found = np.any([_close(columns, one[:, None]) for one in plain], axis=0)
    if len(group) >= 4 * size:
        weights = np.linalg.lstsq(group, columns)[0]
        found |= _close(columns, group @ weights) & (weights > 0.2 * weights.max(axis=0).clip(0)).all(axis=0)
    return found


def _close(columns: np.ndarray, computed: np.ndarray) -> np.ndarray:
    return np.quantile(np.abs(columns - computed), 0.8, axis=0) < _ROUNDING
