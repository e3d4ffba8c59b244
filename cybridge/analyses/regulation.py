"""Which genes go up or down between two conditions."""

import numpy as np
import pandas as pd

from cybridge.analyses.contrast import Contrast
from cybridge.errors import InputError
from cybridge.pairs import standardise
from cybridge.progress import note, warn
from cybridge.stats import adjust
from cybridge.stats.t_tests import subject_means, two_sided_t

LEAST_AGREEMENT = 0.5  # Three quarters of the fold changes, weighted by their size, point one way.


def fold_changes(logged: pd.DataFrame, contrast: Contrast) -> pd.DataFrame:
    """The second condition's mean minus the first's, with a t-test on each subject's mean in each condition.

    It is the test for partly paired samples (Derrick, Toher and White 2017, doi:10.20982/tqmp.13.2.p120), which is
    Welch's test when no subject is in both conditions, and the paired test when all are.
    """
    values = logged.to_numpy(float)
    masks = (~contrast.second, contrast.second)
    a, b = (subject_means(values[:, mask], contrast.subjects[mask]) for mask in masks)
    in_a, in_b = (np.unique(contrast.subjects[mask]) for mask in masks)
    _, paired_a, paired_b = np.intersect1d(in_a, in_b, return_indices=True)
    n_a, n_b, pairs = len(in_a), len(in_b), len(paired_a)
    if min(n_a, n_b) < 2:
        raise InputError("One condition has a single subject, so nothing can be said of the condition itself.")
    change = b.mean(axis=1) - a.mean(axis=1)
    error_a, error_b = a.var(axis=1, ddof=1) / n_a, b.var(axis=1, ddof=1) / n_b
    variance = error_a + error_b
    with np.errstate(divide="ignore", invalid="ignore"):
        freedom = np.nan_to_num(variance**2 / (error_a**2 / (n_a - 1) + error_b**2 / (n_b - 1)), nan=n_a + n_b - 2)
        if pairs > 2 or pairs == n_a == n_b:
            r = np.einsum("ij,ij->i", standardise(a[:, paired_a]), standardise(b[:, paired_b]))
            variance = (variance - 2 * r * pairs * np.sqrt(error_a * error_b / (n_a * n_b))).clip(0)
            freedom = pairs - 1 + (freedom - pairs + 1) * (n_a + n_b - 2 * pairs) / (n_a + n_b)
        p = np.where(np.ptp(values, axis=1) > 0, two_sided_t(change / np.sqrt(variance), freedom), 1.0)
    return pd.DataFrame({"log2_fold_change": change, "p": p, "p_adjusted": adjust(p, "bh")}, logged.index)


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


def regulation(changes: pd.DataFrame, fdr: float, min_fold: float) -> pd.DataFrame:
    """The columns of the gene table."""
    fold = changes.log2_fold_change
    changed = (changes.p_adjusted < fdr) & (fold.abs() > min_fold)
    table = changes[["log2_fold_change", "p", "p_adjusted"]].rename(
        columns={"p": "fold_p", "p_adjusted": "fold_p_adjusted"}
    )
    return table.assign(regulation=np.where(changed, np.where(fold > 0, "up", "down"), "unchanged"))
