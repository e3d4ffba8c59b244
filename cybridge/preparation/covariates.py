"""Regress batches and covariates out of a matrix, and find samples that lie far from the rest."""

from collections.abc import Iterator, Sequence

import numpy as np

from cybridge.errors import InputError
from cybridge.model import Design
from cybridge.model.columns import is_categorical
from cybridge.progress import warn
from cybridge.wording import count, listed, shown

_LEAST_FREEDOM = 4


def row_blocks(values: np.ndarray) -> Iterator[np.ndarray]:
    """Views of about a million values each, so that no step needs a second copy of the matrix."""
    step = max(1, 2**20 // values.shape[1])
    return (values[start : start + step] for start in range(0, len(values), step))


def regress_out(values: np.ndarray, design: Design) -> str:
    """Subtract in place each gene's least-squares fit on the covariates, keeping its mean. Returns the step."""
    from scipy.linalg import orth

    sheet, columns = design.sheet, design.covariates
    described = []
    for name in dict.fromkeys(columns):
        column = sheet[name]
        if column.isna().all():
            raise InputError(f"The sample sheet's column {name!r} is empty, so it cannot be adjusted for.")
        if is_categorical(column):
            if column.nunique() > len(column) - _LEAST_FREEDOM:
                raise _nothing_left([name])
            described.append(f"{shown(name)} ({count(column.nunique(), 'level')})")
            stand_in = "a level of their own"
        else:
            described.append(f"{shown(name)} (linear)")
            stand_in = "the mean"
        if column.isna().any():
            warn(f"{shown(name)} is missing for {listed(column.index[column.isna()])}, which got {stand_in}.")
    predictors = design.predictors
    basis = orth(predictors - predictors.mean(axis=0), rcond=1e-9)
    samples, spent = basis.shape
    if samples - 1 - spent < _LEAST_FREEDOM:
        raise _nothing_left(columns)
    if spent > samples / 4:
        warn(
            f"Adjusting used up {spent} of {samples} samples' worth of information, so chance correlations are "
            f"as strong as among {samples - spent} samples."
        )
    for block in row_blocks(values):
        block -= ((block - block[:, :1]) @ basis) @ basis.T
    return f"Regressed out {', '.join(described)}."


def _nothing_left(columns: Sequence[str]) -> InputError:
    return InputError(
        f"Adjusting for {listed(columns)} would leave almost no variation, since there are nearly as many levels as "
        "samples. Adjust for fewer columns, or for one with fewer levels."
    )


def outlying(values: np.ndarray) -> np.ndarray:
    """Samples whose distance from the mean profile is twice the median distance, and 5 robust deviations above it."""
    distance = np.sqrt(
        sum(np.square(block - block.mean(axis=1, keepdims=True)).sum(axis=0) for block in row_blocks(values))
    )
    middle = np.median(distance)
    deviation = 1.4826 * np.median(np.abs(distance - middle))
    return distance > max(2 * middle, middle + 5 * deviation)
