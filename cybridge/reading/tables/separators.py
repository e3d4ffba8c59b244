"""Tell which character separates a table's cells."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from cybridge.reading.tables.cells import SPACES, split
from cybridge.reading.tables.files import Lines
from cybridge.reading.tables.numbers import MISSING, NUMBER, classify

# In order of preference: a comma or a space is more often part of a cell than a tab or a semicolon is.
SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", SPACES: "space", " ": "space"}


class _Trial(NamedTuple):
    width: int  # the commonest
    steady: float  # the share of rows that have it
    numbers: float  # per row, after its first cell


def choose_separator(lines: Lines, numeric: bool) -> str:
    """The separator that gives rows of one width and, if `numeric`, the numbers. Titles are passed over."""
    lines = [one for one in lines[:400] if not one[1].startswith(("#", "```"))] or lines[:400]
    rows = lines[len(lines) // 2 :]
    rows = rows[: max(3, min(40, 50_000 // max(len(line) for _, line in rows)))]
    trials = {}
    for separator in SEPARATORS:
        if (separator != "|" or numeric) and (trial := _try(rows, separator)):
            if separator == "\t" and (not numeric or trial.numbers > 0.25):
                return separator
            trials[separator] = trial
    if numeric:
        trials = {separator: trial for separator, trial in trials.items() if trial.numbers > 0.25} or trials
    if ";" in trials and "," in trials:
        # Decimal commas, and featureCounts' semicolons between exons, can be steady, but they are not in the header.
        fit = {one: sum(line.count(one) >= max(1, trials[one].width - 2) for _, line in lines[:40]) for one in ";,"}
        del trials[";" if fit[";"] < fit[","] or trials[";"].steady < trials[","].steady - 0.3 else ","]
    steadiest = max((trial.steady for trial in trials.values()), default=0)
    # Spaces are in so many cells that they must give the steadiest rows of all.
    trials = {one: trial for one, trial in trials.items() if trial.steady >= steadiest - (0.5 if one.strip() else 0)}
    most = max((trial.numbers for trial in trials.values()), default=0) * numeric
    return next((one for one, trial in trials.items() if not most or trial.numbers > most / 2), "\t")


def _try(rows: Lines, separator: str) -> _Trial | None:
    if sum(separator[0] in line for _, line in rows) < len(rows) / 2:
        return None
    widths, numbers = [], 0
    for block in split(iter([rows]), separator):
        widths += block.widths.tolist()
        kinds = classify(pc.utf8_trim_whitespace(block.cells))
        numbers += int(np.isin(np.delete(kinds, block.starts), [NUMBER, MISSING]).sum())
    sizes, times = np.unique(widths, return_counts=True)
    return (
        _Trial(sizes[times.argmax()], times.max() / len(widths), numbers / len(widths))
        if np.median(widths) > 1
        else None
    )
