"""Which genes go up or down between two conditions."""

import numpy as np
import pandas as pd

from cybridge.analyses.contrast import Contrast
from cybridge.errors import InputError
from cybridge.progress import note, warn
from cybridge.stats import adjust

LEAST_AGREEMENT = 0.5  # Three quarters of the fold changes, weighted by their size, point one way.


def fold_changes(measured: pd.DataFrame, contrast: Contrast) -> pd.DataFrame:
    """The second condition over the first, from log2 values with NaN for gaps, and its moderated t-test."""
    found = contrast.test(measured.to_numpy(float), genes=True)
    assert found
    figures = {"log2_fold_change": found.estimate, "p": found.p, "p_adjusted": adjust(found.p)}
    return pd.DataFrame(figures, measured.index)


def align_table(theirs: pd.DataFrame, ours: pd.DataFrame, conditions: tuple[str, str]) -> pd.DataFrame:
    """The user's table of changes for our genes, in our direction. Such tables do not say their own."""
    table = theirs.reindex(ours.index)
    if (found := table.log2_fold_change.notna().sum()) == 0:
        raise InputError(
            f"No gene of the differential expression table is in the matrix. Its ids look like {theirs.index[0]!r}, "
            f"and the matrix's like {ours.index[0]!r}. Use the same ids in both."
        )
    note(f"The differential expression table covers {found:,} of the {len(ours):,} genes analysed.")
    votes = np.sign(table.log2_fold_change) * ours.log2_fold_change
    if abs(votes.sum()) < LEAST_AGREEMENT * votes.abs().sum():
        warn(
            "The differential expression table agrees poorly with the matrix in either direction, and was used as it "
            f"is. Check that it compares {conditions[1]} against {conditions[0]}."
        )
    elif votes.sum() < 0:
        note(f"That table compares {conditions[0]} against {conditions[1]}, so its fold changes were reversed.")
        table["log2_fold_change"] *= -1
    return table


def direction(fold: np.ndarray, p_adjusted: np.ndarray, fdr: float, min_fold: float) -> np.ndarray:
    return np.where((p_adjusted < fdr) & (np.abs(fold) > min_fold), np.where(fold > 0, "up", "down"), "unchanged")


def regulation(changes: pd.DataFrame, fdr: float, min_fold: float) -> pd.DataFrame:
    """The columns of the gene table."""
    table = changes[["log2_fold_change", "p", "p_adjusted"]].rename(
        columns={"p": "fold_p", "p_adjusted": "fold_p_adjusted"}
    )
    return table.assign(regulation=direction(changes.log2_fold_change, changes.p_adjusted, fdr, min_fold))
