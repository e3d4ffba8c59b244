"""Two conditions: which samples belong to each, and how their labels may be exchanged."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model import Design
from cybridge.model.columns import is_categorical
from cybridge.stats.least_squares import Model
from cybridge.stats.linear import Tested
from cybridge.stats.repeated import Observations, two_conditions

FEWEST_SAMPLES = 6
REFERENCE_WORDS = re.compile(
    r"(?<![a-z])(control|ctrl|normal|healthy|untreated|mock|vehicle|placebo|baseline|pre|before|wt|wild.?type)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Contrast:
    """`second` is true for each sample of the second condition. `design` is that of the samples of both."""

    conditions: tuple[str, str]
    second: np.ndarray
    design: Design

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
            raise InputError(
                "A condition cannot be called 'shared' or 'both', which label edges. Rename it in the sheet."
            )
        labels = labels[labels.isin(chosen)]
        for name, size in labels.value_counts().items():
            if size < FEWEST_SAMPLES:
                raise InputError(
                    f"Condition {name!r} has {size} samples. With fewer than {FEWEST_SAMPLES}, unrelated genes often "
                    "correlate perfectly, so a network of its own would mean nothing."
                )
        second = (labels == chosen[1]).to_numpy()
        contrast = cls((chosen[0], chosen[1]), second, design.take(labels.index))
        contrast._check_design()
        return contrast

    def _check_design(self) -> None:
        design = self.design
        for name, side in zip(self.conditions, (~self.second, self.second), strict=True):
            if np.ptp(design.subjects[side]) == 0:
                raise InputError(
                    f"All samples of {name!r} come from one {design.subject!r}, so the condition cannot be told from "
                    "that individual. It takes at least two, or `independent=True` to compare just these samples."
                )
        if self.test(np.zeros((1, len(self.second)))) is None:
            raise InputError(
                f"The columns of `adjust` ({', '.join(design.covariates)}) determine {design.condition!r}, so its "
                "effect cannot be told from theirs. Adjust for fewer; `subject` allows for repeated samples."
            )

    @property
    def samples(self) -> pd.Index:
        return self.design.sheet.index

    def test(self, values: np.ndarray, genes: bool = False) -> Tested | None:
        """Each row's second condition against its first. The variances of `genes` are moderated."""
        make = Observations.of_genes if genes else Observations
        return two_conditions(make(values, self.design.predictors, self.design.subjects), self.second)

    def adjusted(self, values: np.ndarray) -> np.ndarray:
        """Without the covariates' part, as fitted together with the condition."""
        if not self.design.covariates:
            return values
        model = Model.of(self.second[:, None], np.column_stack([np.ones(len(self.second)), self.design.predictors]))
        shift = np.outer(model.fit(values).estimate, self.second - self.second.mean())
        return model.residuals(values) + values.mean(axis=1, keepdims=True) + shift

    @property
    def groups(self) -> pd.Series:
        return pd.Series(np.take(self.conditions, self.second.astype(int)), self.samples, name="condition")

    @cached_property
    def batches(self) -> np.ndarray:
        """A number for each subject's combination of the categorical covariates that are fixed within subjects."""
        sheet, subjects = self.design.sheet, self.design.subjects
        codes = {name: pd.factorize(sheet[name])[0] for name in self.design.covariates if is_categorical(sheet[name])}
        own = pd.DataFrame(codes | {None: np.zeros_like(subjects)}).groupby(subjects)
        return np.unique(own.first().loc[:, own.nunique().max() == 1].to_numpy(), axis=0, return_inverse=True)[1]

    def permuted(self, rng: np.random.Generator) -> np.ndarray:
        """New labels. Subjects of one condition trade theirs within a batch, and those of both may swap their own."""
        subjects = self.design.subjects
        share = np.bincount(subjects, self.second) / np.bincount(subjects)
        flip = rng.random(len(share)) < 0.5
        single = np.flatnonzero((share == 0) | (share == 1))
        takers, givers = (single[np.lexsort((key, self.batches[single]))] for key in (single, rng.random(len(single))))
        flip[takers] = share[givers] != share[takers]
        return self.second ^ flip[subjects]


def sides(second: np.ndarray, balance: np.random.Generator | None) -> list[np.ndarray]:
    """The samples of each condition. With `balance`, those of the larger are a random draw the size of the smaller."""
    both = [np.flatnonzero(~second), np.flatnonzero(second)]
    if balance is None:
        return both
    return [np.sort(balance.permutation(side)[: min(map(len, both))]) for side in both]
