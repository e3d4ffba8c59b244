"""Regress batches and covariates out of a matrix, and find samples that lie far from the rest."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from cybridge.errors import InputError
from cybridge.model import Design
from cybridge.model.columns import is_categorical
from cybridge.model.dependence import Adjustment
from cybridge.progress import warn
from cybridge.wording import count, listed, shown

_LEAST_FREEDOM = 4


def row_blocks(values: np.ndarray) -> Iterator[np.ndarray]:
    """Views of about a million values each, so that no step needs a second copy of the matrix."""
    step = max(1, 2**20 // values.shape[1])
    return (values[start : start + step] for start in range(0, len(values), step))


def regress_out(values: np.ndarray, design: Design) -> tuple[Adjustment, str]:
    """Subtract in place the covariates' part of each gene's least-squares fit. Returns that part, and the step.

    The condition is fitted along with them, so that its effect stays where batches hold unequal shares of its levels.
    """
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
    basis = _basis(design.predictors)
    if len(basis) - 1 - basis.shape[1] < _LEAST_FREEDOM:
        raise _nothing_left(columns)
    kept = _condition_basis(design, basis)
    model = np.hstack([basis, kept, np.full((len(basis), 1), len(basis) ** -0.5)])
    weights = np.linalg.pinv(model)[: basis.shape[1]].T
    effects = []
    for block in row_blocks(values):
        # Measured from one of its own values, a constant gene has no effects, and stays constant.
        shifted = block - np.fmin.reduce(block, axis=1)[:, None]
        effects.append(shifted @ weights)
        if (gappy := np.isnan(shifted).any(axis=1)).any():
            effects[-1][gappy] = _fit_observed(shifted[gappy], model, basis.shape[1])
        block -= effects[-1] @ basis.T
    adjustment = Adjustment(np.concatenate(effects), pd.DataFrame(basis, sheet.index), weights)
    keeping = f", keeping the effect of {shown(design.condition)}" if kept.size else ""
    return adjustment, f"Regressed out {', '.join(described)}{keeping}."


def _basis(predictors: np.ndarray) -> np.ndarray:
    """Orthonormal columns that span the centred predictors."""
    from scipy.linalg import orth

    return orth(predictors - predictors.mean(axis=0), rcond=1e-9)


def _condition_basis(design: Design, covariates: np.ndarray) -> np.ndarray:
    """The directions of the condition, which must be told apart from those of the `covariates`."""
    if design.condition is None or design.condition in design.covariates:  # `compare` refuses the latter
        return covariates[:, :0]
    basis = _basis(pd.get_dummies(design.sheet[design.condition].astype(object), dummy_na=True).to_numpy(float))
    if basis.size and np.linalg.norm(basis - covariates @ (covariates.T @ basis), 2) < 1e-6:
        raise InputError(
            f"{shown(design.condition)} follows from {listed(design.covariates)}, so their effects cannot be told "
            "apart, and adjusting would remove the difference between the conditions. Adjust for other columns."
        )
    return basis


def _fit_observed(rows: np.ndarray, model: np.ndarray, covariates: int) -> np.ndarray:
    """The effects of the first columns of `model`, from each row's observed values.

    What those leave undecided goes to the other columns, so that a gene seen in one batch only keeps its level.
    """
    ridge = np.diag(np.where(np.arange(model.shape[1]) < covariates, 1e-8, 1e-13))
    effects = []
    for part in np.array_split(rows, min(len(rows), 1 + len(rows) * model.size // 2**22)):
        seen = model.T * ~np.isnan(part)[:, None]
        effects.append(np.linalg.solve(seen @ model + ridge, (np.nan_to_num(part) @ model)[..., None]))
    return np.concatenate(effects)[:, :covariates, 0]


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
