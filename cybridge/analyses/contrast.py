"""Two conditions: which samples belong to each, and how their labels may be exchanged."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model import Design

FEWEST_SAMPLES = 6
REFERENCE_WORDS = re.compile(
    r"(?<![a-z])(control|ctrl|normal|healthy|untreated|mock|vehicle|placebo|baseline|pre|before|wt|wild.?type)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Contrast:
    """`second` is true for each sample of the second condition, and `subjects` numbers the subjects from 0."""

    conditions: tuple[str, str]
    samples: pd.Index
    second: np.ndarray
    subjects: np.ndarray

    @classmethod
    def of(cls, design: Design, conditions: tuple[str, ...] = ()) -> "Contrast":
        """The two `conditions`, or else the only two levels of the design's condition, a control first."""
        if (by := design.condition) is None:
            raise InputError("Name the column of the sample sheet that holds the conditions, with `by`.")
        column = design.sheet[by].dropna()
        labels = column.map("{:.15g}".format if column.dtype.kind == "f" else str)
        levels = list(labels[column.sort_values().index].unique())
        listed = ", ".join(levels[:12]) + (", ..." if len(levels) > 12 else "")
        chosen = list(conditions) or sorted(levels, key=lambda level: not REFERENCE_WORDS.search(level))
        if len(chosen) != 2 or len(set(chosen) & set(levels)) != 2:
            raise InputError(f"Column {by!r} holds {listed}. Name two of them with `conditions`, the reference first.")
        if {"shared", "both"} & set(chosen):
            raise InputError("'shared' and 'both' mark edges, so they cannot name a condition. Rename it in the sheet.")
        labels = labels[labels.isin(chosen)]
        for name, size in labels.value_counts().items():
            if size < FEWEST_SAMPLES:
                raise InputError(
                    f"Condition {name!r} has {size} samples. With fewer than {FEWEST_SAMPLES}, unrelated genes often "
                    "correlate perfectly, so a network of its own would mean nothing."
                )
        second = (labels == chosen[1]).to_numpy()
        return cls((chosen[0], chosen[1]), labels.index, second, design.take(labels.index).subjects)

    @property
    def groups(self) -> pd.Series:
        return pd.Series(np.take(self.conditions, self.second.astype(int)), self.samples, name="condition")

    def permuted(self, rng: np.random.Generator) -> np.ndarray:
        """New labels: subjects of one condition trade theirs, and subjects of both swap their own or keep them."""
        share = np.bincount(self.subjects, self.second) / np.bincount(self.subjects)
        single = (share == 0) | (share == 1)
        flip = rng.random(len(share)) < 0.5
        flip[single] = rng.permutation(share[single]) != share[single]
        return self.second ^ flip[self.subjects]


def sides(second: np.ndarray, balance: np.random.Generator | None) -> list[np.ndarray]:
    """The samples of each condition. With `balance`, those of the larger are a random draw the size of the smaller."""
    both = [np.flatnonzero(~second), np.flatnonzero(second)]
    if balance is None:
        return both
    return [np.sort(balance.permutation(side)[: min(map(len, both))]) for side in both]
